"""The hashes behind features' keys. Saved models and indexes pin each, so none may change."""

from __future__ import annotations

import zlib
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]

MULTIPLIER = 0x9E3779B97F4A7C15  # 2**64 over the golden ratio, as in Fibonacci hashing.
NGRAM_HASH_BITS = 38


def crc32_hash(text: str) -> int:
    """32 bits, for the words and syllables in a classifier's n-grams."""
    return zlib.crc32(text.encode(errors="surrogatepass"))


def blake2_hash(text: str) -> int:
    """40 bits, for the words among the terms of an index or a sentence model."""
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=5).digest())


def mixed(values: Keys) -> Keys:
    """Scramble numbers one to one, so that near ones end up far apart."""
    products: Keys = (values + 1) * np.uint64(MULTIPLIER)
    products ^= products >> 29
    return products


def as_ngram_keys(keys: Keys) -> Keys:
    """Hash longer keys down to the size of an n-gram's."""
    products: Keys = keys * np.uint64(MULTIPLIER)
    products >>= 64 - NGRAM_HASH_BITS
    return products
