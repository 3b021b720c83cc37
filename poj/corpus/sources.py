"""`Source`: several files, sheets or corpora, read as one."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from poj._utils.batches import batched
from poj._utils.progress import progress_bar
from poj._utils.storage import StrPath
from poj._utils.texts import each_value
from poj.corpus.columns import LABEL, TEXT
from poj.corpus.files import STDIN, File
from poj.corpus.formats import TABLE_SUFFIXES, WORKBOOK_SUFFIXES
from poj.corpus.lines import BLOCK_BYTES
from poj.corpus.locations import folder_files, locate
from poj.corpus.parts import (
    BATCH_CHARACTERS,
    Batch,
    Part,
    Table,
    load_table,
    running_text,
    stacked,
    table_part,
)
from poj.corpus.public import corpus_texts
from poj.corpus.reviews import REVIEWS_NAME, reviews_table
from poj.corpus.tables import open_part
from poj.corpus.workbooks import ALL_SHEETS, sheet_names
from poj.corpus.wrapping import unwrapped
from poj.errors import InputError

Locations = StrPath | Sequence[StrPath]

_SMALLEST_WITH_PROGRESS = 2 * BLOCK_BYTES


class Source:
    """Files, folders, corpora or standard input ("-"). Iterating streams their texts.

    Args:
        locations: One path or corpus name, or several.
        text_column: The name or number of the column to read in tables.
        label_column: The label's column, which helps to find a header.
        sheet: The name or number of the sheet to read in workbooks, or "*" for all.
        encoding: The encoding of text files, if it is not UTF-8, UTF-16 or Big5.
        unwrap: Move a word hyphenated across two lines of running text to where it starts.
        progress: Show a bar on a terminal while large files are read.
    """

    def __init__(
        self,
        locations: Locations,
        *,
        text_column: str | None = None,
        label_column: str | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
        unwrap: bool = False,
        progress: bool = False,
    ) -> None:
        several: Iterable[Any] = (
            [locations] if is_location(locations) else each_value(locations, "paths")
        )
        self.locations = [locate(one) for one in several]
        self._named = set(self.locations)
        self.text, self.label = TEXT.asking(text_column), LABEL.asking(label_column)
        self.unwrap, self.progress = unwrap, progress
        template = File(STDIN, encoding, sheet)
        self.files = [one for found in self.locations for one in self._files(found, template)]
        if sheet is not None and not any(map(_is_workbook, self.files)):
            raise InputError("--sheet chooses a sheet of an xlsx workbook, and there is none.")

    def _files(self, found: Path | str, template: File) -> Iterator[File | str]:
        if isinstance(found, str):
            yield found
            return
        file = replace(template, path=found)
        for one in folder_files(file, self.text, self.label) if found.is_dir() else [file]:
            if not _is_workbook(one):
                yield replace(one, sheet=None)
            elif one.sheet == ALL_SHEETS:
                yield from (replace(one, sheet=name) for name in sheet_names(one))
            else:
                yield one

    @property
    def paths(self) -> list[Path]:
        """Each file and folder that is read."""
        files = [one.path for one in self.files if isinstance(one, File)]
        return [*files, *(one for one in self.locations if isinstance(one, Path))]

    def leave_out(self, is_unwanted: Callable[[Path], bool]) -> None:
        """Drop each file found in a folder whose path `is_unwanted`."""
        self.files = [
            one
            for one in self.files
            if isinstance(one, str) or one.path in self._named or not is_unwanted(one.path)
        ]

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self.batches())

    def batches(self) -> Iterator[list[str]]:
        """Stream the texts in lists of about 1 MB, or as they arrive from a pipe."""
        return (texts for texts, _ in self._gathered(one.batches for one in self.parts()))

    def parts(self, tables: bool = False) -> Iterator[Part]:
        """Open each file, sheet or corpus in turn. `tables` takes any text file for a table."""
        files = [one for one in self.files if isinstance(one, File) and one.is_on_disk]
        total = sum(file.path.stat().st_size for file in files)
        shown = self.progress and total >= _SMALLEST_WITH_PROGRESS
        with progress_bar("Reading", total, shown) as advance:
            for one in self.files:
                file = one if isinstance(one, str) else replace(one, advance=advance)
                yield self._open(file, tables)

    def _open(self, file: File | str, as_table: bool = False) -> Part:
        if file == REVIEWS_NAME:
            return table_part(REVIEWS_NAME, reviews_table(self.text))
        if isinstance(file, str):
            return running_text(
                file, batched(corpus_texts(file, self.text.given), BATCH_CHARACTERS)
            )
        # In a folder, a column is asked of its tables and not of the text files beside them.
        may_be_table = file.suffix in TABLE_SUFFIXES or file.path in self._named
        part = open_part(file, self.text if may_be_table else TEXT, self.label, as_table)
        if self.unwrap and not part.columns:
            return running_text(part.name, unwrapped(batch.texts for batch in part.batches))
        return part

    def _gathered(self, streams: Iterable[Iterable[Batch]]) -> Iterator[Batch]:
        """Let small files share a batch, so that a folder is as fast to process as one file."""
        batches = chain.from_iterable(streams)
        if len(self.files) == 1:
            yield from batches
            return
        for group in batched(batches, BATCH_CHARACTERS, lambda batch: sum(map(len, batch.texts))):
            texts, rows = (list(chain.from_iterable(side)) for side in zip(*group, strict=True))
            yield Batch(texts, rows)

    def whole(self) -> tuple[Part, bool]:
        """Return everything as one part with rows, and whether any of it came from a table.

        Running text stands in a column `text`. With several files, a last column names each row's.
        """
        parts = self.parts()
        if len(self.files) != 1:
            if any(map(self._is_table, self.files)):
                return table_part("", stacked(parts)), True
            streams = (_as_rows(part.batches, part.name) for part in parts)
            return Part("", self._gathered(streams), ["text", "file"]), False
        first = next(parts)
        if not first.settled:
            return table_part(first.name, load_table(first)), True
        batches = chain(first.batches, (batch for part in parts for batch in part.batches))
        if first.columns:
            return first._replace(batches=batches), True
        return Part(first.name, _as_rows(batches), ["text"]), False

    def table(self, numbered: bool = False) -> Table:
        """Read all of `whole` into memory.

        With several files or sheets, `numbered` adds a column `row`: the place in its own, from 1.
        """
        if numbered and len(self.files) > 1:
            return stacked(self.parts(), numbered)
        return load_table(self.whole()[0])

    def _is_table(self, file: File | str) -> bool:
        if isinstance(file, str) or not file.is_on_disk:  # A pipe cannot be read twice.
            return file == REVIEWS_NAME or (isinstance(file, File) and self.text.given is not None)
        return file.suffix in TABLE_SUFFIXES or bool(self._open(file).columns)


def is_location(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def _is_workbook(file: File | str) -> bool:
    return isinstance(file, File) and file.suffix in WORKBOOK_SUFFIXES


def _as_rows(batches: Iterable[Batch], *cells: str) -> Iterator[Batch]:
    return (Batch(texts, [[text, *cells] for text in texts]) for texts, _ in batches)
