"""The model-written list of folk spellings, which is evidence beside the learned channels."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from poj.corpus import read_table
from scripts.reader.variants import mandarin_entries


class Spelling(NamedTuple):
    """`habit` is `borrowed` or `by-ear`. A word `in_mandarin` is Hokkien even inside Mandarin."""

    typed: str
    standard: str
    habit: str
    in_mandarin: bool


@cache
def listed_spellings() -> list[Spelling]:
    rows = read_table(Path(__file__).with_name("spellings.csv"), text_column="typed").rows
    return [Spelling(row[0], row[1], row[2], row[3] == "yes") for row in rows]


def without_hokkien_words(clauses: Iterable[str]) -> Iterator[str]:
    """Drop the Mandarin clauses that hold a listed word, unless it is cut from Mandarin ones."""
    listed = re.compile("|".join(one.typed for one in listed_spellings() if one.in_mandarin))
    words = {entry["traditional"] for entry in mandarin_entries()}
    for clause in clauses:
        found = listed.search(clause)
        edges = [edge for edge in found.span() if 0 < edge < len(clause)] if found else []
        if not found or any(clause[edge - 1 : edge + 1] in words for edge in edges):
            yield clause
