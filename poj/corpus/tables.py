"""Tables with a text column."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from poj.corpus.columns import Row, Wanted, is_blank, text_index
from poj.corpus.decoding import File, format_suffix
from poj.corpus.sheets import TABLE_SUFFIXES, open_sheet


class Table(NamedTuple):
    """A table's rows, each as long as `columns`. The cells at `text_index` are strings."""

    columns: list[str]
    rows: list[Row]
    text_index: int

    @property
    def texts(self) -> list[str]:
        return [row[self.text_index] for row in self.rows]


def is_table(file: File, text_column: str | None) -> bool:
    """Asking for a column makes a table of anything, such as standard input."""
    return text_column is not None or format_suffix(file.path) in TABLE_SUFFIXES


def load_table(file: File, wanted: Wanted) -> Table:
    columns, numbered = open_sheet(file, wanted)
    text = text_index(columns, wanted, str(file))
    rows = []
    for line, row in numbered:
        row[text] = _cell_text(file, line, row[text])
        rows.append(row)
    for row in rows:
        row += [None] * (len(columns) - len(row))
    # Spreadsheets save margins as columns with no name and no content.
    kept = [
        index
        for index, name in enumerate(columns)
        if name or index == text or not all(is_blank(row[index]) for row in rows)
    ]
    if len(kept) < len(columns):
        rows = [[row[index] for index in kept] for row in rows]
    return Table([columns[index] for index in kept], rows, kept.index(text))


def table_texts(file: File, text_column: str | None) -> Iterator[str]:
    """Stream the text column, each cell as one line."""
    wanted = Wanted(text_column)
    columns, numbered = open_sheet(file, wanted)
    text = text_index(columns, wanted, str(file))
    return (_cell_text(file, line, row[text]).replace("\n", " ") for line, row in numbered)


def _cell_text(file: File, line: int, cell: object) -> str:
    if isinstance(cell, str):
        return cell.replace("\r\n", "\n").replace("\r", "\n")
    if isinstance(cell, list | dict):
        raise file.error(line, f"the text is a {type(cell).__name__}. Write it as one string.")
    return "" if is_missing(cell) else str(cell)


def is_missing(value: object) -> bool:
    """Recognise None, NaN and pandas' NA and NaT without importing pandas."""
    return value is None or (not isinstance(value, str) and str(value) in ("nan", "<NA>", "NaT"))
