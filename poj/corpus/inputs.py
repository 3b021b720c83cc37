"""Read lines, texts or a table in one call, from files or from memory."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from poj._utils.batches import batched
from poj._utils.texts import each_text, each_value, is_missing
from poj.corpus.parts import BATCH_CHARACTERS, Part, Table, load_table, running_text
from poj.corpus.sources import Locations, Source, is_location
from poj.errors import InputError


def as_source(source: Any, **reading: Any) -> Source | Iterator[str]:
    """Open a location (a str, a Path or several Paths), or check texts that are in memory.

    A list, generator or pandas column holds the texts themselves. `reading` is as for `Source`.
    """
    if isinstance(source, Source):
        return source
    if not is_location(source):
        values = each_value(source, "texts")
        first = list(islice(values, 1))
        if not (first and isinstance(first[0], os.PathLike)):
            return each_text(chain(first, values))
        source = [*first, *values]
    return Source(source, **reading)


def as_table(source: Any, text_column: str | None = None) -> Table:
    """Take a `Table`, a data frame, or anything that `as_source` takes."""
    if isinstance(source, Table):
        return source
    if hasattr(source, "columns"):
        return _frame_table(source, text_column or "text")
    opened = as_source(source, text_column=text_column)
    if isinstance(opened, Source):
        return opened.table(numbered=True)
    return load_table(running_text("", [list(opened)]))


def _frame_table(frame: Any, text_column: str) -> Table:
    names = list(frame.columns)
    if text_column not in names:
        raise InputError(
            f"The table has no column {text_column!r}. "
            f"Give `text_column`, one of: {', '.join(map(str, names))}."
        )
    if len(set(names)) < len(names):
        repeated = next(name for name in names if names.count(name) > 1)
        raise InputError(f"The table has several columns named {repeated!r}. Rename them.")
    cells = zip(*(frame[name] for name in names), strict=True)
    rows = [[None if is_missing(cell) else cell for cell in row] for row in cells]
    texts = list(each_text(frame[text_column]))
    return Table(list(map(str, names)), rows, names.index(text_column), texts)


def read_parts(source: Any, **reading: Any) -> Iterator[Part]:
    """Open `source` file by file. It and `reading` are as for `read_texts`."""
    opened = as_source(source, **reading)
    if isinstance(opened, Source):
        return opened.parts()
    return iter([running_text("", batched(opened, BATCH_CHARACTERS))])


def read_texts(source: Any, **reading: Any) -> Iterator[str]:
    """Stream texts, with words unbroken at the ends of lines and a missing text as "".

    Args:
        source: A path or corpus name, several `Path`s, or the texts themselves in a list,
            generator or pandas column.
        reading: `text_column`, `sheet`, `encoding` and `progress`, as for `poj.corpus.Source`.
    """
    return iter(as_source(source, **{"unwrap": True, **reading}))


def read_batches(source: Locations, **reading: Any) -> Iterator[list[str]]:
    """Stream lines in lists of about 1 MB, or as they arrive from a pipe.

    `source` and `reading` are as for `read_lines`.
    """
    batches = Source(source, **reading).batches()
    return ([text.replace("\n", " ") for text in texts] for texts in batches)


def read_lines(source: Locations, **reading: Any) -> Iterator[str]:
    """Stream the lines of files, folders, corpora or standard input ("-").

    Empty lines are kept. A table gives one line for each row, from its text column.

    Args:
        source: One path or corpus name, or several.
        reading: `text_column`, `sheet`, `encoding` and `progress`, as for `poj.corpus.Source`.
    """
    return chain.from_iterable(read_batches(source, **reading))


def read_table(path: Locations, **reading: Any) -> Table:
    """Read the whole table at `path`. Running text gives a column `text`.

    `reading` is as for `read_lines`.
    """
    return Source(path, **reading).table()
