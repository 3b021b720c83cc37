"""Open any file as batches of texts, each with the row that it stands in."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from poj._utils.batches import batched
from poj._utils.texts import is_missing
from poj.corpus.columns import (
    Names,
    Numbered,
    Row,
    UnclearColumnsError,
    filled,
    find_header,
    is_blank,
    listed,
    text_indexes,
)
from poj.corpus.documents import document_lines
from poj.corpus.empty_rows import every_delimited_row, every_sheet_row, first_rows
from poj.corpus.files import File
from poj.corpus.formats import DOCUMENT_SUFFIXES, JSON_SUFFIXES, TABLE_SUFFIXES, WORKBOOK_SUFFIXES
from poj.corpus.grids import json_rows, starts_a_table
from poj.corpus.lines import file_batches, file_lines
from poj.corpus.parts import BATCH_CHARACTERS, Batch, Part, running_text
from poj.corpus.workbooks import Formula, workbook_rows
from poj.errors import InputError

_CHARACTERS_A_ROW = 50  # Rows without text fill a batch too.
# What a spreadsheet writes in CSV for a formula that failed.
ERROR_CELLS = frozenset(
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!"]
)


def open_part(file: File, text: Names, label: Names, as_table: bool = False) -> Part:
    """Open a file by its suffix. Asking for a column makes a table of any text file."""
    if file.suffix in DOCUMENT_SUFFIXES:
        return running_text(str(file.path), batched(document_lines(file), BATCH_CHARACTERS))
    if as_table or file.suffix in TABLE_SUFFIXES or text.given is not None:
        return _open_table(file, file_lines(file), text, label)
    batches = file_batches(file)
    first = list(islice(batches, 1))
    if first and starts_a_table(file, first[0], (text, label)):
        return _open_table(file, chain.from_iterable(chain(first, batches)), text, label)
    return running_text(str(file.path), chain(first, batches))


def _open_table(file: File, lines: Iterator[str], text: Names, label: Names) -> Part:
    columns: list[str] = []
    is_json = file.suffix in JSON_SUFFIXES
    if is_json:
        rows = json_rows(file, lines, columns)
    else:
        columns, rows = _under_header(file, _grid(file, lines, (text, label)), text, label)
    head = first_rows(rows)
    columns += ["text"] * (not columns)
    sample = [row for _, row in head if row]
    for row in sample:
        row += [None] * (len(columns) - len(row))
    try:
        indexes = text_indexes(columns, sample, text, label)
    except UnclearColumnsError as error:
        raise UnclearColumnsError(f"{file}: {error}") from None
    if not text.choose(columns):
        file.note("took the text from the column {!r}. --text-column chooses.", columns[indexes[0]])
    # Empty rows share their cells, as a sheet can have a million of them.
    empty = [None if is_json or file.suffix in WORKBOOK_SUFFIXES else ""] * len(columns)
    batches = _batches(file, ((line, row or empty) for line, row in chain(head, rows)), indexes)
    return Part(
        str(file.path), batches, columns, indexes[0], all(columns) and not is_json, file.sheet
    )


def _grid(file: File, lines: Iterator[str], roles: Sequence[Names]) -> Iterator[Numbered]:
    if file.suffix in WORKBOOK_SUFFIXES:
        return every_sheet_row(workbook_rows(file, roles))
    return every_delimited_row(file, lines, roles)


def _under_header(
    file: File, rows: Iterator[Numbered], text: Names, label: Names
) -> tuple[list[str], Iterator[Numbered]]:
    first = first_rows(rows)
    head = [(line, row) for line, row in first if row]
    if not (header := find_header(head, (text, label))):
        columns = _columns_without_header(file, [row for _, row in head], text)
        return columns, _fitted(file, columns, chain(first, rows), None)
    line, cells = head[header.index]
    if header.index:
        count = f"{header.index} row{'s' * (header.index > 1)}"
        title = listed([cell for cell in head[0][1] if not is_blank(cell)][:1])
        file.note("left out {} above the header on line {}, from {} on.", count, line, title)
    if not header.sure:
        message = "took line {} for the header: {}. If it is data, add a header with `text` in it."
        file.note(message, line, listed(header.names))
    repeated = cells if header.sure or filled(cells) > 1 else None
    body = chain(first[first.index((line, cells)) + 1 :], rows)
    return header.names, _fitted(file, header.names, body, repeated)


def _columns_without_header(file: File, head: list[Row], text: Names) -> list[str]:
    width = max(map(len, head), default=1)
    used = {index for row in head for index, cell in enumerate(row) if not is_blank(cell)}
    if len(used) <= 1 and text.given is None:
        return ["text" if index == max(used, default=0) else "" for index in range(width)]
    if text.by_number:
        return [f"column {number}" for number in range(1, width + 1)]
    cause = f"there is no column {text.given!r}" if text.given else "no column is named text"
    raise UnclearColumnsError(
        f"{file}: {cause}. The columns are {listed(max(head, key=filled, default=[]))}. "
        "Choose one with --text-column: by name, or by number if there is no header. "
        "A file of plain lines needs a name that ends in .txt."
    )


def _fitted(
    file: File, columns: list[str], rows: Iterable[Numbered], header: Row | None
) -> Iterator[Numbered]:
    width = len(columns)
    for line, row in rows:
        if row == header:  # Joined files repeat it.
            file.note("left out line {}, which repeats the header. Its row is empty.", line)
            yield line, []
        elif len(row) in (0, width):
            yield line, row
        elif filled(row[width:]):
            raise file.error(
                line,
                f"this row has {len(row)} cells and the header has {width}. "
                "Name every column, and put quotes around text that holds the separator.",
            )
        else:
            yield line, [*row, *[""] * width][:width]


def _batches(file: File, rows: Iterable[Numbered], indexes: Sequence[int]) -> Iterator[Batch]:
    texts = ((_row_text(file, line, row, indexes), row) for line, row in rows)
    for batch in batched(texts, BATCH_CHARACTERS, lambda one: len(one[0]) + _CHARACTERS_A_ROW):
        yield Batch([text for text, _ in batch], [row for _, row in batch])


def _row_text(file: File, line: int, row: Row, indexes: Sequence[int]) -> str:
    """Take the first of these cells that is not blank, with its lines ending in LF."""
    for index in indexes:
        if (text := _checked_text(file, line, row[index])).strip():
            break
    return text


def _checked_text(file: File, line: int, cell: object) -> str:
    if type(cell) is str and cell not in ERROR_CELLS:
        return cell.replace("\r\n", "\n").replace("\r", "\n") if "\r" in cell else cell
    if isinstance(cell, Formula):
        raise file.error(line, str(uncomputed(cell)))
    if isinstance(cell, list | dict):
        raise file.error(line, f"the text is a {type(cell).__name__}. Write it as one string.")
    return cell_text(cell)


def cell_text(cell: object) -> str:
    """A missing value, or a formula that failed, is no text."""
    text = "" if is_missing(cell) else str(cell)
    return "" if text in ERROR_CELLS else text


def uncomputed(formula: Formula) -> InputError:
    return InputError(
        f"the formula {formula[:40]} has no stored value. "
        "Open the workbook in a spreadsheet program and save it again."
    )
