"""Hash n-grams of symbols, and find them in a perfect hash table."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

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
# NumPy takes twice as long over a small array if it has to convert a Python number first.
_FINGERPRINT_SHIFT = np.array(29, np.uint64)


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
    count, size = len(symbols) - LONGEST_NGRAM + 1, MULTIPLIERS.itemsize
    # Row n is the symbols from the nth on. `sliding_window_view` takes ten times as long to say so.
    shifted = np.ndarray(
        (LONGEST_NGRAM, count), np.uint64, symbols.astype(np.uint64), 0, (size, size)
    )
    hashes: Array = shifted * MULTIPLIERS
    for length in range(1, LONGEST_NGRAM):
        hashes[length] += hashes[length - 1]
    hashes += SALTS  # Or an n-gram ending in symbol 0 would equal its prefix.
    return hashes


@cache
def _shift(buckets: int) -> Array:
    return np.array(65 - buckets.bit_length(), np.uint64)


def split_hashes(hashes: Array, buckets: int) -> tuple[Array, Array, Array]:
    """Return each hash's bucket, key and fingerprint. The number of buckets is a power of two.

    The fingerprint has bits of its own, or unknown hashes that found a slot would often match it.
    """
    chosen = (hashes >> _shift(buckets)).view(np.int64)  # The top bits.
    return chosen, hashes.astype(np.uint32), (hashes >> _FINGERPRINT_SHIFT).astype(np.uint16)


class HashTable:
    """Every stored hash has a slot of its own. Slot 0 stands for all others, and weighs nothing."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._displacements = arrays["displacements"]
        self._fingerprints = arrays["fingerprints"]
        self._size = np.array(len(self._fingerprints), np.uint32)

    def slots(self, hashes: Array) -> Array:
        buckets, keys, fingerprints = split_hashes(hashes, len(self._displacements))
        keys ^= self._displacements[buckets]
        keys %= self._size
        slots: Array = keys.astype(np.intp)
        slots *= self._fingerprints[slots] == fingerprints
        return slots
