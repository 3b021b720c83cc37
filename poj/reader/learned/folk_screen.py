"""Find the characters that a search for folk spelling might change. Most sentences have none."""

from __future__ import annotations

import re

import numpy as np

from poj.reader.learned.archive import Archive
from poj.reader.learned.folk_gate import STEPS_PER_NAT, pair_hashes
from poj.reader.learned.hashing import BOUNDARY, Alphabet, HashTable
from poj.reader.units import Array, text_of

# The least log-odds of a suspect, which keep 98% of the search's changes in held-out text.
_LEAST = round(-1.75 * STEPS_PER_NAT)
_BOUNDARY = np.array(BOUNDARY, np.uint64)  # This widens the symbols once, to hash and to index.


def screened_symbols(alphabet: Alphabet, points: Array) -> Array:
    """Whatever is no known character ends a clause."""
    symbols: Array = np.maximum(alphabet(points), _BOUNDARY)
    return symbols


class FolkScreen:
    """A logistic regression on a character and its two pairs, distilled from the search."""

    def __init__(self, arrays: Archive, alphabet: Alphabet) -> None:
        self._alphabet, self._table = alphabet, HashTable(arrays)
        self._needed = _LEAST - arrays["singles"]
        self._before, self._after = arrays["pairs"].T.astype(np.int16, order="C")
        headwords = "|".join(arrays.lines("headwords"))
        self._lone_headwords = re.compile(f"\n(?:{headwords})(?=\n)").finditer

    def suspects(self, points: Array) -> Array:
        """Flag the units, less the line breaks that are first and last."""
        symbols = screened_symbols(self._alphabet, points)
        slots = self._table.slots(pair_hashes(symbols))
        of_pairs = self._before[slots[:-1]] + self._after[slots[1:]]
        is_suspect: Array = of_pairs > self._needed[symbols[1:-1].view(np.intp)]
        if np.count_nonzero(is_suspect):
            # A headword alone on its line is being looked up, so 八斗子 stays.
            for found in self._lone_headwords(text_of(points)):
                is_suspect[found.start() : found.end() - 1] = False
        return is_suspect
