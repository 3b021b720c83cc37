"""Tell cheaply which clauses may be folk-spelt, by their characters and pairs of characters."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from poj.reader.learned.hashing import MULTIPLIERS, HashTable
from poj.reader.units import Array

STEPS_PER_NAT = 16
# The log-odds that a clause is folk-spelt and not standard, or not another language, or by ear.
NOT_STANDARD, NOT_OTHER, BY_EAR = range(3)
_LATER, _EARLIER = MULTIPLIERS[0, 0, ...], MULTIPLIERS[1, 0, ...]


def pair_hashes(symbols: Array) -> Array:
    """Hash each symbol with the one before it, from the second on."""
    wide = symbols.astype(np.uint64, copy=False)
    hashes: Array = wide[1:] * _LATER + wide[:-1] * _EARLIER
    return hashes


class FolkGate:
    """Three logistic regressions. The boundary that ends a clause carries their biases."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._table = HashTable(arrays)
        self._singles, self._pairs = arrays["singles"], arrays["pairs"]

    def log_odds(self, symbols: Array, firsts: Array) -> Array:
        """Return a row for each clause, of clauses that lie between single boundaries."""
        weights = self._singles.take(symbols[1:], 0)
        weights += self._pairs.take(self._table.slots(pair_hashes(symbols)), 0)
        log_odds: Array = np.add.reduceat(weights, firsts - 1, dtype=np.int32) / STEPS_PER_NAT
        return log_odds
