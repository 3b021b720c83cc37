"""One labelled text, and how much it counts."""

from __future__ import annotations

import csv
import re
import zlib
from collections.abc import Iterable
from typing import NamedTuple

from poj.corpus.catalogue import bundled_folder

SIDES = "negative", "positive"
NEUTRAL = "neutral"
# How much a row counts, where it is less than 1. There are many rated reviews, all in Mandarin.
WEIGHTS = {"rated": 0.3, "three-stars": 0.1, "ntusd": 0.05}
WEIGHTS |= dict.fromkeys(["plain", "guessed", "words", "swapped", "contrasts", "toneless"], 0.5)


class Row(NamedTuple):
    """Rows with one `origin` are the same text, or made from it, and are held out together."""

    text: str
    label: str
    source: str
    origin: str

    @property
    def weight(self) -> float:
        return WEIGHTS.get(self.source, 1.0)

    @property
    def lot(self) -> float:
        """A fixed number from 0 to 1, by which rows are dealt into splits."""
        return zlib.crc32(self.origin.encode()) / 2**32


def bundled(name: str) -> list[dict[str, str]]:
    with (bundled_folder() / "sentiment" / f"{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def without_checks(rows: Iterable[Row]) -> list[Row]:
    """Drop each row that holds one of the bundled checks, so that they test what was learned."""
    checks = re.compile("|".join(re.escape(one["text"].strip(".")) for one in bundled("checks")))
    return [row for row in rows if not checks.search(row.text)]
