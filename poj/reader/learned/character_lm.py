"""A back-off n-gram model of characters, for a search that extends a text one at a time."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from poj.reader.learned.hashing import BOUNDARY, LONGEST_NGRAM, MULTIPLIERS, SALTS, HashTable
from poj.reader.units import Array

STEPS_PER_NAT = 3


def context_hashes(histories: Array) -> Array:
    """Hash each column's latest one, two and three symbols, as the starts of longer n-grams."""
    hashes: Array = (histories * MULTIPLIERS[1:]).cumsum(0) + SALTS[1:]
    return hashes


class CharacterLM:
    """An n-gram's gain is what it adds to its suffix's log-probability, after backing off."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._table = HashTable(arrays)
        self._unigrams, self._longer = arrays["unigrams"], arrays["ngrams"]

    def start(self) -> float:
        """Return the back-off weight of a clause's start."""
        return float(self._unigrams[BOUNDARY, 1] / STEPS_PER_NAT)

    def extend(self, contexts: Array, symbols: Array) -> tuple[Array, Array]:
        """Return each symbol's log-probability, and the back-off weight that the next one pays.

        The caller adds the weight that the symbol before left.
        """
        last, values = symbols * MULTIPLIERS[0], self._unigrams.take(symbols, 0)
        known = np.arange(len(symbols))
        for hashes in contexts:  # An n-gram is stored only if its suffix is.
            slots = self._table.slots(hashes[known] + last[known])
            known, slots = known[slots > 0], slots[slots > 0]
            values[known] += self._longer.take(slots, 0)
        return values[:, 0] / STEPS_PER_NAT, values[:, 1] / STEPS_PER_NAT

    def log_probabilities(self, symbols: Array) -> Array:
        """Score each symbol of a text that ends with a boundary."""
        histories = np.array([np.roll(symbols, back) for back in range(1, LONGEST_NGRAM)])
        for back in range(1, LONGEST_NGRAM - 1):  # Nothing is seen past a boundary.
            histories[back, histories[back - 1] == BOUNDARY] = BOUNDARY
        gains, backoffs = self.extend(context_hashes(histories), symbols)
        backoffs[symbols == BOUNDARY] = self.start()
        scores: Array = gains + np.roll(backoffs, 1)
        return scores
