"""Settle a tagger's close calls with a 4-gram model of toned syllables.

Back-off is folded into the stored values, so a text's score is the plain sum over its n-grams.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from poj.reader import codes
from poj.reader.learned.hashing import LONGEST_NGRAM, MULTIPLIERS, SALTS
from poj.reader.units import KINDS, NUMBER, SYLLABLE, Array

REACH = LONGEST_NGRAM - 1
LM_STEPS_PER_NAT = 2

_OFFSETS = np.arange(-REACH, REACH + 1)[:, None]


def _ngram_weights() -> tuple[Array, Array]:
    """Weights that hash each n-gram round a position, latest symbol first, and their salts."""
    ngrams = [(n, REACH + after) for n in range(LONGEST_NGRAM) for after in range(n + 1)]
    weights = np.zeros((len(ngrams), len(_OFFSETS)), np.uint64)
    for row, (n, last) in enumerate(ngrams):
        weights[row, last - n : last + 1] = MULTIPLIERS[n::-1, 0]
    return weights, SALTS[[n for n, _ in ngrams]]


_WEIGHTS, _SALTS = _ngram_weights()


def ngram_symbols(read: Array) -> Array:
    """Number units for this model: 0 for a boundary, 1 for any other word, then the syllables."""
    kinds = KINDS.take(read)
    return np.where(kinds >= SYLLABLE, codes.number_of(read) + 2, kinds >= NUMBER).astype(np.uint16)


def ngram_keys(hashes: Array, key_range: int) -> Array:
    return ((hashes >> np.uint64(32)) * np.uint64(key_range) >> np.uint64(32)).astype(np.uint32)


class SyllableLM:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._keys = arrays["ngram_gaps"].cumsum(dtype=np.uint32)
        self._values = arrays["ngram_values"]

    def score(self, read: Array, positions: Array, candidates: Array) -> Array:
        """Score each candidate, in nats, at its position among the units that are `read`."""
        points = read.take(positions + _OFFSETS, mode="clip")
        points[REACH] = candidates
        near = ngram_symbols(points)
        for step in range(1, REACH):  # Nothing is seen past a boundary, on either side.
            near[REACH - step - 1] *= near[REACH - step] > 0
            near[REACH + step + 1] *= near[REACH + step] > 0
        hashes = _WEIGHTS.dot(near) + _SALTS
        keys = ngram_keys(hashes, int(self._keys[-1]))
        found = self._keys.searchsorted(keys)
        fit: Array = (self._values[found] * (self._keys[found] == keys)).sum(0) / LM_STEPS_PER_NAT
        return fit
