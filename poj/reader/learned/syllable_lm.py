"""Settle a tagger's close calls with a 4-gram model of toned syllables, and counts of words.

Back-off is folded into the stored values, so a text's score is the plain sum over its n-grams.
Whole words lie in the same table.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from poj.reader import codes
from poj.reader.learned.hashing import LONGEST_NGRAM, MULTIPLIERS, SALTS
from poj.reader.learned.syllable_network import SyllableNetwork
from poj.reader.units import BREAK, KINDS, NUMBER, SYLLABLE, Array

REACH = LONGEST_NGRAM - 1
LM_STEPS_PER_NAT = 2
FIRST_SYMBOL = 2  # of the syllables

_OFFSETS = np.arange(-REACH, REACH + 1)[:, None]
_BY_OFFSET = np.array([pow(0xD1342543DE82EF95, 3**n, 1 << 64) for n in range(12)], np.uint64)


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
    return np.where(
        kinds >= SYLLABLE, codes.number_of(read) + FIRST_SYMBOL, kinds >= NUMBER
    ).astype(np.uint16)


def word_hashes(read: Array, links: Array) -> tuple[Array, Array]:
    """Return the hash of each unit's word, and what the unit's code is multiplied by in it."""
    begins = links == BREAK
    firsts, numbers = begins.nonzero()[0], begins.cumsum() - 1
    multipliers = _BY_OFFSET.take(np.arange(len(links)) - firsts[numbers], mode="clip")
    return np.add.reduceat(read * multipliers, firsts)[numbers], multipliers


def ngram_keys(hashes: Array, key_range: int) -> Array:
    return ((hashes >> np.uint64(32)) * np.uint64(key_range) >> np.uint64(32)).astype(np.uint32)


class SyllableLM:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._keys = arrays["ngram_gaps"].cumsum(dtype=np.uint32)
        self._values = arrays["ngram_values"]
        self.network = SyllableNetwork(arrays)

    def score(self, read: Array, positions: Array, candidates: Array) -> Array:
        """Score each candidate, in nats, at its position among the units that are `read`."""
        points = read.take(positions + _OFFSETS, mode="clip")
        points[REACH] = candidates
        near = ngram_symbols(points)
        for step in range(1, REACH):  # Nothing is seen past a boundary, on either side.
            near[REACH - step - 1] *= near[REACH - step] > 0
            near[REACH + step + 1] *= near[REACH + step] > 0
        fit: Array = self.look_up(_WEIGHTS.dot(near) + _SALTS).sum(0)
        return fit

    def look_up(self, hashes: Array) -> Array:
        """Return the nats of each n-gram or word, or 0."""
        keys = ngram_keys(hashes, int(self._keys[-1])).ravel()
        order = keys.argsort()  # In order, the searches stay in the CPU's cache.
        keys, steps = keys[order], np.empty(len(keys), self._values.dtype)
        found = self._keys.searchsorted(keys)
        steps[order] = self._values[found] * (self._keys[found] == keys)
        nats: Array = steps.reshape(hashes.shape) / LM_STEPS_PER_NAT
        return nats
