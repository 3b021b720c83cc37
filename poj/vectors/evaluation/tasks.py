"""Tell which test of vectors a file holds, if any."""

from __future__ import annotations

from itertools import islice
from typing import Literal

from poj.corpus.columns import HEAD_ROWS
from poj.corpus.files import File
from poj.corpus.word_lists import SYNONYM_NAMES, has_column
from poj.vectors.evaluation.tables import (
    ANALOGY_COLUMNS,
    RATED_COLUMNS,
    has_columns,
    is_number,
    read_records,
)

_LONGEST_WORD = 24


def task_of(file: File) -> Literal["synonyms", "pairs", "analogies"] | None:
    """Go by the header, or else by the shape of gensim's two formats.

    Four bare words could be a word and its synonyms, so analogies need a `: relation` line.
    """
    if has_column(file, SYNONYM_NAMES):
        return "synonyms"
    if has_columns(file, RATED_COLUMNS):
        return "pairs"
    if has_columns(file, ANALOGY_COLUMNS):
        return "analogies"
    head = list(islice(read_records(file, ANALOGY_COLUMNS), HEAD_ROWS))
    if head and head[0].section and len(head[0].cells) == len(ANALOGY_COLUMNS):
        return "analogies"
    return "pairs" if head and _are_rated([one.cells for one in head]) else None


def _are_rated(rows: list[list[str]]) -> bool:
    """Reviews may end in their stars too, but after a number, a sentence or a recurring label."""
    if not all(len(row) == len(RATED_COLUMNS) and is_number(row[-1]) for row in rows):
        return False
    words = [word for row in rows for word in row[:2]]
    are_words = all(len(word) <= _LONGEST_WORD and not is_number(word) for word in words)
    return are_words and 2 * len({row[1] for row in rows}) > len(rows)
