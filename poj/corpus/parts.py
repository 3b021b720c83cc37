"""What an opened input is, whether streamed or in memory, and how one becomes the other."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from poj._utils.batches import batched
from poj.corpus.columns import Row, is_blank
from poj.corpus.lines import BLOCK_BYTES

BATCH_CHARACTERS = BLOCK_BYTES // 2


class Batch(NamedTuple):
    """Texts, and the row of each. Running text has no rows, and empty rows share a list."""

    texts: list[str]
    rows: list[Row]


class Part(NamedTuple):
    """One file, sheet or corpus. Running text has no `columns`.

    Unless the part is `settled`, a later row may lengthen `columns` or fill a nameless one.
    """

    name: str
    batches: Iterator[Batch]
    columns: list[str]
    text_index: int = 0
    settled: bool = True
    sheet: str | None = None

    @property
    def place(self) -> str:
        """The name to report a row under, with the sheet if one was asked for."""
        return self.name if self.sheet is None else f"{self.name}[{self.sheet}]"

    def texts(self) -> Iterator[str]:
        return chain.from_iterable(batch.texts for batch in self.batches)


class Table(NamedTuple):
    """A table's rows, each as long as `columns`, and the text of each.

    `texts` come from the column at `text_index` or, where that is empty, from another script's.
    """

    columns: list[str]
    rows: list[Row]
    text_index: int
    texts: list[str]


def running_text(name: str, batches: Iterable[list[str]]) -> Part:
    return Part(name, (Batch(lines, []) for lines in batches), [])


def load_table(part: Part) -> Table:
    """Read a part into memory. Running text gives one column, `text`."""
    batches = list(part.batches)
    texts = [text for batch in batches for text in batch.texts]
    if not part.columns:
        return Table(["text"], [[text] for text in texts], 0, texts)
    rows = [row for batch in batches for row in batch.rows]
    if part.settled:
        rows = [row if text else row.copy() for row, text in zip(rows, texts, strict=True)]
        return Table(part.columns, rows, part.text_index, texts)
    unshared = {id(row): row for row in rows}.values()
    for row in unshared:
        row += [None] * (len(part.columns) - len(row))
    # Spreadsheets save margins as columns with no name and no content.
    kept = [
        index
        for index, name in enumerate(part.columns)
        if name or index == part.text_index or not all(is_blank(row[index]) for row in unshared)
    ]
    rows = [[row[index] for index in kept] for row in rows]
    return Table([part.columns[index] for index in kept], rows, kept.index(part.text_index), texts)


def table_part(name: str, table: Table) -> Part:
    spans = batched(range(len(table.rows)), BATCH_CHARACTERS, lambda row: len(table.texts[row]))
    slices = (slice(span[0], span[-1] + 1) for span in spans)
    batches = (Batch(table.texts[rows], table.rows[rows]) for rows in slices)
    return Part(name, batches, table.columns, table.text_index)


def distinct(columns: Iterable[str]) -> list[str]:
    """Number repeated names: `label`, `label_2`."""
    names: dict[str, None] = {}
    for column in columns:
        name, number = column, 1
        while name in names:
            number += 1
            name = f"{column}_{number}"
        names[name] = None
    return list(names)


def stacked(parts: Iterable[Part], numbered: bool = False) -> Table:
    """Put tables below one another, matching their columns by name.

    If `numbered`, a last column gives each row's place in its own table, from 1.
    """
    tables = [(part, load_table(part)) for part in parts]
    columns = list(dict.fromkeys(name for _, one in tables for name in distinct(one.columns)))
    origins: dict[str, list[str | None]] = {
        "file": [part.name for part, _ in tables],
        "sheet": [part.sheet for part, _ in tables],
    }
    origins = {name: values for name, values in origins.items() if len(set(values)) > 1}
    rows = []
    for number, (_, table) in enumerate(tables):
        names, origin = distinct(table.columns), [values[number] for values in origins.values()]
        records = (dict(zip(names, row, strict=True)) for row in table.rows)
        rows += [
            [*map(record.get, columns), *origin, *[place] * numbered]
            for place, record in enumerate(records, 1)
        ]
    texts = [text for _, table in tables for text in table.texts]
    header = distinct([*columns, *origins, *["row"] * numbered])
    return Table(header, rows, tables[0][1].text_index, texts)
