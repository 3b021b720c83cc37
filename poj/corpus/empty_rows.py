"""Put back the empty rows that the readers skip, so that every row keeps its place."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, tee

from poj.corpus.columns import HEAD_ROWS, Names, Numbered
from poj.corpus.files import File
from poj.corpus.grids import delimited_rows


def every_sheet_row(rows: Iterable[Numbered]) -> Iterator[Numbered]:
    """Yield a sheet's rows up to its last filled one. An empty row has no cells."""
    last = 0
    for number, row in rows:
        yield from ((empty, []) for empty in range(last + 1, number))
        yield number, row
        last = number


def every_delimited_row(
    file: File, lines: Iterator[str], roles: Sequence[Names]
) -> Iterator[Numbered]:
    """Do likewise for CSV, where `,,` is a row even at the end, and a blank line only before."""
    parsed, raw = tee(lines)
    numbered, last = enumerate(raw, 1), 0
    for number, row in delimited_rows(file, parsed, roles):
        if number > last + 1:
            yield from _empty_rows(islice(numbered, number - last - 1))
        yield number, row
        last, _ = next(islice(numbered, "".join(row).count("\n"), None))
    rest = list(numbered)
    while rest and not rest[-1][1].strip(" "):
        rest.pop()
    yield from _empty_rows(rest)


def _empty_rows(lines: Iterable[tuple[int, str]]) -> Iterator[Numbered]:
    """A quoted cell of nothing but line breaks makes one row of several lines."""
    quotes = 0
    for number, line in lines:
        if quotes % 2 == 0:
            yield number, []
        quotes += line.count('"')


def first_rows(rows: Iterator[Numbered]) -> list[Numbered]:
    """Take rows until there are enough to judge a table by, not counting empty ones."""
    head, wanted = [], HEAD_ROWS
    for line, row in rows:
        head.append((line, row))
        wanted -= bool(row)
        if not wanted:
            break
    return head
