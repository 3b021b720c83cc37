"""Tell Hokkien from Mandarin by runs of one to three characters."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from poj.reader.learned.hashing import BOUNDARY, LONGEST_NGRAM, Alphabet, HashTable, ngram_hashes
from poj.reader.learned.segmenter import STEPS_PER_NAT
from poj.reader.units import Array

FINE_STEPS = 4  # Most of these weights are too small for the usual steps.


def run_hashes(symbols: Array) -> Array:
    """Hash the runs that start at each unit, or give 0. A pair may include a clause's edge."""
    padded = np.zeros(len(symbols) + LONGEST_NGRAM - 1, symbols.dtype)
    np.maximum(symbols, BOUNDARY, out=padded[: len(symbols)])
    hashes, is_edge = ngram_hashes(padded)[:3], padded[:-1] <= BOUNDARY
    first, second, third = is_edge[:-2], is_edge[1:-1], is_edge[2:]
    hashes *= ~np.array([first, first & second, first | second | third])
    return hashes


class LanguageModel:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._alphabet, self._table = Alphabet(arrays), HashTable(arrays)
        self._weights = arrays["weights"]

    def evidence(self, characters: Array) -> Array:
        """Return what each unit adds to the log-odds of Hokkien against Mandarin."""
        slots = self._table.slots(run_hashes(self._alphabet(characters)))
        nats: Array = self._weights.take(slots).sum(0) / (FINE_STEPS * STEPS_PER_NAT)
        return nats
