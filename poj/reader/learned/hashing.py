"""Hash n-grams of symbols, and find them in a perfect hash table."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from poj.reader import codes
from poj.reader.units import Array

LONGEST_NGRAM = 4
UNKNOWN, BOUNDARY = 0, 1  # The first two symbols of every alphabet.

MULTIPLIERS = np.array(
    [[0x9E3779B97F4A7C15], [0xC2B2AE3D27D4EB4F], [0xD6E8FEB86659FD93], [0xA0761D6478BD642F]],
    np.uint64,
)
SALTS = MULTIPLIERS >> 1
_FINGERPRINT_SHIFT = 29


class Alphabet:
    """Gives each unit that a stage knows a small number, its symbol. Variants share one."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._symbols = np.zeros(codes.END_OF_CODES + 1, np.uint16)
        self._symbols[arrays["points"]] = arrays["symbols"]

    def __len__(self) -> int:
        return int(self._symbols.max()) + 1

    def __call__(self, points: Array) -> Array:
        return self._symbols.take(points, mode="clip")


def ngram_hashes(symbols: Array) -> Array:
    """Hash the n-grams that start at each position but the last three: row n - 1 for length n."""
    count = len(symbols) - LONGEST_NGRAM + 1
    hashes: Array = np.array([symbols[n : n + count] for n in range(LONGEST_NGRAM)]) * MULTIPLIERS
    for shorter, longer in pairwise(hashes):
        longer += shorter
    hashes += SALTS  # Or an n-gram ending in symbol 0 would equal its prefix.
    return hashes


def split_hashes(hashes: Array, buckets: int) -> tuple[Array, Array, Array]:
    """Return each hash's bucket, key and fingerprint. The number of buckets is a power of two.

    The fingerprint has bits of its own, or unknown hashes that found a slot would often match it.
    """
    chosen = (hashes >> (65 - buckets.bit_length())).view(np.int64)  # The top bits.
    return chosen, hashes.astype(np.uint32), (hashes >> _FINGERPRINT_SHIFT).astype(np.uint16)


class HashTable:
    """Every stored hash has a slot of its own. Slot 0 stands for all others, and weighs nothing."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._displacements = arrays["displacements"]
        self._fingerprints = arrays["fingerprints"]

    def slots(self, hashes: Array) -> Array:
        buckets, keys, fingerprints = split_hashes(hashes, len(self._displacements))
        keys ^= self._displacements.take(buckets)
        keys %= len(self._fingerprints)
        slots: Array = keys.astype(np.intp)
        slots *= self._fingerprints.take(slots) == fingerprints
        return slots
