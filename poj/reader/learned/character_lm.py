"""A back-off n-gram model of characters, for a search that extends a text one at a time."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from poj.reader.learned.hashing import BOUNDARY, LONGEST_NGRAM, MULTIPLIERS, SALTS, HashTable
from poj.reader.units import Array, previous

STEPS_PER_NAT = 3
_MULTIPLIERS, _SALTS = MULTIPLIERS[1:], SALTS[1:]
_BACK = np.arange(1, LONGEST_NGRAM)[:, None]


def context_hashes(histories: Array) -> Array:
    """Hash each column's latest one, two and three symbols, as the starts of longer n-grams."""
    hashes: Array = histories * _MULTIPLIERS
    for longer in range(1, len(hashes)):
        hashes[longer] += hashes[longer - 1]
    hashes += _SALTS
    return hashes


def histories_of(symbols: Array) -> Array:
    """Return a column of what comes before each symbol of a text that ends with a boundary."""
    histories = symbols.take(np.arange(len(symbols)) - _BACK, mode="wrap")
    for back in range(1, LONGEST_NGRAM - 1):  # Nothing is seen past a boundary.
        histories[back, histories[back - 1] == BOUNDARY] = BOUNDARY
    return histories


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
        slots = self._table.slots(contexts + symbols * MULTIPLIERS[0])
        for longer in range(1, len(slots)):  # An n-gram is stored only if its suffix is.
            slots[longer] *= slots[longer - 1].astype(bool)
        steps = np.add.reduce(self._longer.take(slots, 0), 0, self._unigrams.dtype)
        nats = (steps + self._unigrams.take(symbols, 0)) / STEPS_PER_NAT
        return nats[:, 0], nats[:, 1]

    def log_probabilities(self, symbols: Array) -> Array:
        """Score each symbol of a text that ends with a boundary."""
        gains, backoffs = self.extend(context_hashes(histories_of(symbols)), symbols)
        backoffs[symbols == BOUNDARY] = self.start()
        scores: Array = gains + previous(backoffs)
        return scores
