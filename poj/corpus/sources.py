"""Read lines, texts or a table from wherever the user keeps them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from poj.batches import batched
from poj.corpus.columns import Wanted
from poj.corpus.decoding import BLOCK_BYTES, File, file_batches
from poj.corpus.locations import Location, folder_files, locate
from poj.corpus.progress import byte_progress
from poj.corpus.public import Passage, read_corpus
from poj.corpus.reviews import REVIEWS_NAME, reviews_table
from poj.corpus.tables import Table, is_missing, is_table, load_table, table_texts
from poj.errors import InputError

Source = Location | Sequence[Location]

_SMALLEST_WITH_PROGRESS = 2 * BLOCK_BYTES


def read_lines(
    source: Source,
    *,
    text_column: str | None = None,
    encoding: str | None = None,
    progress: bool = False,
) -> Iterator[str]:
    """Stream the lines of files, folders, corpora or standard input ("-").

    Empty lines are kept. A table gives one line for each row, from its text column.
    """
    return chain.from_iterable(
        read_batches(source, text_column=text_column, encoding=encoding, progress=progress)
    )


def read_batches(
    source: Source,
    *,
    text_column: str | None = None,
    encoding: str | None = None,
    progress: bool = False,
) -> Iterator[list[str]]:
    """Stream the lines of `read_lines` in lists of about 1 MB, or as they arrive from a pipe."""
    return _batches(_parts(source, text_column, encoding), encoding, progress)


def read_named_lines(
    source: Source, *, text_column: str | None = None, encoding: str | None = None
) -> Iterator[tuple[str, Iterator[str]]]:
    """Stream the lines of `read_lines` file by file, each file with its name."""
    for part in _parts(source, text_column, encoding):
        yield str(part[0]), chain.from_iterable(_batches([part], encoding, progress=False))


def _parts(
    source: Source, text_column: str | None, encoding: str | None
) -> list[tuple[Path | str, str | None]]:
    parts: list[tuple[Path | str, str | None]] = []
    several = [source] if isinstance(source, str | os.PathLike) else each_value(source, "source")
    for found in [locate(one) for one in several]:
        if isinstance(found, Path) and found.is_dir():
            for path in folder_files(found, encoding, text_column):
                parts.append((path, text_column if is_table(File(path), None) else None))
        else:
            parts.append((found, text_column))
    return parts


def read_texts(
    source: Location | Iterable[Any],
    *,
    text_column: str | None = None,
    encoding: str | None = None,
    progress: bool = False,
) -> Iterator[str]:
    """Read a location (a str, a Path or several Paths), or check texts that are in memory.

    A list, generator or pandas column holds the texts themselves; a missing one becomes "".
    """
    if isinstance(source, str | os.PathLike):
        return read_lines(source, text_column=text_column, encoding=encoding, progress=progress)
    values = each_value(source, "texts")
    first = list(islice(values, 1))
    if first and isinstance(first[0], os.PathLike):
        paths = [*first, *values]
        return read_lines(paths, text_column=text_column, encoding=encoding, progress=progress)
    return checked_texts(chain(first, values))


def read_table(
    path: Location, *, text_column: str | None = None, encoding: str | None = None
) -> Table:
    """Read a whole table. Anything else that `read_lines` takes gives one column, `text`."""
    found = locate(path)
    if found == REVIEWS_NAME:
        return reviews_table(Wanted(text_column))
    if isinstance(found, Path) and not found.is_dir() and is_table(File(found), text_column):
        return load_table(File(found, encoding), Wanted(text_column))
    lines = read_lines(found, text_column=text_column, encoding=encoding)
    return Table(["text"], [[line] for line in lines], 0)


def each_value(values: Any, what: str) -> Iterator[Any]:
    """Iterate over a column, refusing what would give letters, keys or column names instead."""
    if isinstance(values, str | bytes | Mapping) or hasattr(values, "columns"):
        remedy = 'Pass a list, or one column such as frame["text"].'
    elif not isinstance(values, Iterable):
        remedy = "Pass a list."
    else:
        return iter(values)
    raise InputError(f"The {what} cannot be a {type(values).__name__}. {remedy}")


def checked_texts(values: Iterable[Any]) -> Iterator[str]:
    for index, value in enumerate(values):
        if isinstance(value, str):
            yield value
        elif is_missing(value):
            yield ""
        else:
            raise InputError(
                f"The text at index {index} is {repr(value)[:60]}, of type {type(value).__name__}. "
                "Every text must be a string."
            )


def _batches(
    parts: Sequence[tuple[Path | str, str | None]], encoding: str | None, progress: bool
) -> Iterator[list[str]]:
    sizes = {
        part: part.stat().st_size for part, _ in parts if isinstance(part, Path) and part.is_file()
    }
    total = sum(sizes.values())
    pending: list[str] = []
    pending_size = 0
    with byte_progress("Reading", total, progress and total >= _SMALLEST_WITH_PROGRESS) as advance:
        for part, text_column in parts:
            if isinstance(part, str):
                batches = batched(_corpus_lines(part, text_column), BLOCK_BYTES // 2)
            elif is_table(file := File(part, encoding, advance), text_column):
                batches = batched(table_texts(file, text_column), BLOCK_BYTES // 2)
            else:
                batches = file_batches(file)
            if part not in sizes or sizes[part] >= BLOCK_BYTES:
                yield from filter(None, chain([pending], batches))
                pending, pending_size = [], 0
                continue
            # Small files share a batch, so that a folder is as fast to process as one file.
            for batch in batches:
                pending += batch
                pending_size += sum(map(len, batch)) + len(batch)
                if pending_size >= BLOCK_BYTES // 2:
                    yield pending
                    pending, pending_size = [], 0
    if pending:
        yield pending


def _corpus_lines(name: str, text_column: str | None) -> Iterable[str]:
    if name == REVIEWS_NAME:
        return reviews_table(Wanted(text_column)).texts
    passages = read_corpus(name)
    if text_column is None:
        return (roman or han or mandarin for roman, han, mandarin in passages)
    if text_column not in Passage._fields:
        choices = ", ".join(Passage._fields)
        raise InputError(f"{name} has no column {text_column!r}. Choose from {choices}.")
    return filter(None, (getattr(passage, text_column) for passage in passages))
