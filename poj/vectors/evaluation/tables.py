"""Read the files that vectors are scored on, as tables or in gensim's formats."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from math import isfinite
from typing import NamedTuple

from poj.corpus.columns import HEAD_ROWS, Names
from poj.corpus.files import File
from poj.corpus.word_lists import list_rows

RATED_COLUMNS = (
    Names("first", plain="first word1 worda w1 a 詞1 詞一"),
    Names("second", plain="second word2 wordb w2 b 詞2 詞二"),
    Names("score", plain="score similarity rating sim human human(mean) simlex999 分數 相似度"),
)
ANALOGY_COLUMNS = (
    Names("a", plain="a word1 worda"),
    Names("b", plain="b word2 wordb"),
    Names("c", plain="c word3 wordc"),
    Names("d", plain="d word4 wordd answer expected"),
)
_SECTION_NAMES = Names("relation", plain="relation section category type group 關係 類別")


class Record(NamedTuple):
    line: int
    section: str
    cells: list[str]
    is_named: bool = False  # Whether a header chose the cells.


def read_records(file: File, columns: Sequence[Names]) -> Iterator[Record]:
    """Yield the cells of some `columns`.

    Without a header that has them all, every cell is yielded. A line `: name` opens a section.
    """
    rows = _rows(file, columns)
    head = list(islice(rows, HEAD_ROWS))
    places: list[int] = []
    section = ""
    if header := _header(head, columns):
        start, places, named = header
        del head[: start + 1]
    for line, row in chain(head, rows):
        if row[0].startswith(":"):
            section = " ".join(row).removeprefix(":").strip()
        elif places:
            cells = dict(enumerate(row))
            own = cells.get(named[0], "") if named else section
            yield Record(line, own, [cells.get(place, "") for place in places], True)
        else:
            yield Record(line, section, row)


def has_columns(file: File, columns: Sequence[Names]) -> bool:
    return _header(list(islice(_rows(file, columns), HEAD_ROWS)), columns) is not None


def is_number(cell: str) -> bool:
    try:
        return isfinite(float(cell))
    except ValueError:
        return False


def _rows(file: File, columns: Sequence[Names]) -> Iterator[tuple[int, list[str]]]:
    for line, row in list_rows(file, columns[0]):
        cells = list(map(str, row))
        while cells and not cells[-1]:
            cells.pop()
        # With only spaces between its words, a line comes cut at the first.
        if cells := " ".join(cells).split() if len(cells) <= 2 else cells:
            yield line, cells


def _header(
    head: Sequence[tuple[int, list[str]]], columns: Sequence[Names]
) -> tuple[int, list[int], list[int]] | None:
    """Return the header's place, its places for `columns`, and those that name a section."""
    for index, (_, row) in enumerate(head):
        found = [names.find(row) for names in columns]
        if all(found):
            return index, [places[0] for places in found], _SECTION_NAMES.find(row)
    return None
