"""Two trigram models of toned syllables, of which one also sees each syllable's place in its word.

Back-off is folded into the stored values, so a text's score is the plain sum over its n-grams.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from poj.reader import codes
from poj.reader.learned.hashing import MULTIPLIERS, SALTS, HashTable
from poj.reader.units import KINDS, NUMBER, Array

REACH = 2
LM_STEPS_PER_NAT = 2
FIRST_SYMBOL = 2  # of the syllables
SYMBOL_COUNT = FIRST_SYMBOL + codes.TONE_COUNT * codes.BASE_COUNT

_SYMBOLS = (KINDS >= NUMBER).astype(np.uint16)
_SYMBOLS[codes.FIRST_SYLLABLE : codes.END_OF_SYLLABLES] = np.arange(FIRST_SYMBOL, SYMBOL_COUNT)
_BY_PLACE = np.arange(1, 5, dtype=np.uint64) << np.uint64(16)


def _ngram_weights() -> tuple[Array, Array]:
    """Weights that hash each n-gram round a position, latest symbol first, and their salts."""
    ngrams = [(n, REACH + after) for n in range(REACH + 1) for after in range(n + 1)]
    weights = np.zeros((len(ngrams), 2 * REACH + 1), np.uint64)
    for row, (n, last) in enumerate(ngrams):
        weights[row, last - n : last + 1] = MULTIPLIERS[n::-1, 0]
    return weights, SALTS[[n for n, _ in ngrams]]


_WEIGHTS, _SALTS = _ngram_weights()


def ngram_symbols(read: Array) -> Array:
    """Number units for this model: 0 for a boundary, 1 for any other word, then the syllables."""
    return _SYMBOLS.take(read)


def with_places(symbols: Array, places: Array) -> Array:
    """Return the symbols of the second model, given their `word_positions`."""
    placed: Array = symbols + _BY_PLACE.take(places)
    return placed


def windows(symbols: Array, positions: Array, reach: int) -> Array:
    """Index a column of the units round each position. Its clause's boundaries fill the rest."""
    (boundaries,) = (symbols == 0).nonzero()
    after = boundaries.searchsorted(positions)
    around = positions + np.arange(-reach, reach + 1)[:, None]
    indices: Array = np.minimum(np.maximum(around, boundaries[after - 1]), boundaries[after])
    return indices


class SyllableLM:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._table, self._values = HashTable(arrays), arrays["values"]

    def score(self, read: Array, positions: Array, candidates: Array) -> Array:
        """Score each candidate, in nats, at its position among the units that are `read`."""
        symbols = ngram_symbols(read)
        near = symbols.take(windows(symbols, positions, REACH))
        near[REACH] = ngram_symbols(candidates)
        return self.score_windows(near)

    def score_windows(self, near: Array) -> Array:
        """Score the middle symbol of each column, by the n-grams of either model that hold it."""
        slots = self._table.slots(_WEIGHTS.dot(near) + _SALTS)
        nats: Array = self._values.take(slots).sum(0) / LM_STEPS_PER_NAT
        return nats
