"""Settle a tagger's close calls with a 4-gram model of toned syllables.

Back-off is folded into the stored values, so a text's score is the plain sum over its n-grams.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from poj.tokenizer import codes
from poj.tokenizer.reader.hashing import LONGEST_NGRAM, MULTIPLIERS, SALTS
from poj.tokenizer.units import KINDS, NUMBER, SYLLABLE, Array

REACH = LONGEST_NGRAM - 1
PHRASE_STEPS_PER_NAT = 2

_OFFSETS = np.arange(-REACH, REACH + 1)[:, None]
# Each n-gram that holds a position, as its length less one and the offset of its last unit.
_ROWS, _ENDS = np.array([(n, end) for n in range(LONGEST_NGRAM) for end in range(n + 1)]).T


def ngram_symbols(read: Array) -> Array:
    """Number units for this model: 0 for a boundary, 1 for any other word, then the syllables."""
    kinds = KINDS.take(read)
    return np.where(kinds >= SYLLABLE, codes.number_of(read) + 2, kinds >= NUMBER).astype(np.uint16)


def ngram_keys(hashes: Array, key_range: int) -> Array:
    return ((hashes >> np.uint64(32)) * np.uint64(key_range) >> np.uint64(32)).astype(np.uint32)


class Phrases:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._keys = arrays["ngram_gaps"].cumsum(dtype=np.uint32)
        self._values = arrays["ngram_values"]

    def fit(self, read: Array, positions: Array, candidates: Array) -> Array:
        """Score each candidate, in nats, at its position among the units that are `read`."""
        near = ngram_symbols(read.take(positions + _OFFSETS, mode="clip"))
        near[REACH] = ngram_symbols(candidates)
        for step in range(1, REACH):  # Nothing is seen past a boundary.
            near[REACH - step - 1] *= near[REACH - step] > 0
            near[REACH + step + 1] *= near[REACH + step] > 0
        # N-grams are hashed latest symbol first.
        terms = (near[REACH - back : len(near) - back] * by for back, by in enumerate(MULTIPLIERS))
        hashes = np.cumsum([*terms], axis=0)[_ROWS, _ENDS] + SALTS[_ROWS]
        keys = ngram_keys(hashes, int(self._keys[-1])).ravel()
        order = keys.argsort()  # A sorted search stays in the cache.
        found, values = self._keys.searchsorted(keys[order]), np.empty(len(keys), np.int16)
        values[order] = self._values.take(found) * (self._keys.take(found) == keys[order])
        fit: Array = values.reshape(hashes.shape).sum(0) / PHRASE_STEPS_PER_NAT
        return fit
