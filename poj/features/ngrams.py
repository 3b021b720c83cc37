"""TF-IDF over hashed n-grams, in NumPy alone so that predicting starts quickly.

A feature's key is 40 bits: two for its block and 38 of hash. Each block is scaled to unit length.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from poj.features.spans import Array, Spans

CANONICAL, LETTERS, LAYOUT = range(3)
_BLOCKS = 4
_HASH_BITS = 38
_ROW_BITS = 24
_ROW_MASK = (1 << _ROW_BITS) - 1
_MULTIPLIER = 0x9E3779B97F4A7C15
_POWERS = np.array([pow(_MULTIPLIER, power, 1 << 64) for power in range(1, 7)], np.uint64)


class Counts(NamedTuple):
    """How often each key occurs in each row."""

    keys: Array
    rows: Array
    counts: Array


class Bags(NamedTuple):
    """Each row's feature ids, which start at 1, and their TF-IDF values."""

    ids: Array
    values: Array
    spans: Spans


def counted(found: Iterable[Array]) -> Counts:
    """Count what `ngrams` yielded."""
    packed, counts = np.unique(np.concatenate(list(found)), return_counts=True)
    rows = (packed & _ROW_MASK).astype(np.int32)
    return Counts(packed >> _ROW_BITS, rows, counts.astype(np.int32))


def key_of(numbers: Array) -> Array:
    """Hash keys that were made elsewhere, and may be longer, to the size of these."""
    keys: Array = numbers * np.uint64(_MULTIPLIER) >> 64 - _HASH_BITS
    return keys


def ngrams(
    items: Array,
    rows: Array,
    patterns: Sequence[Sequence[int]],
    block: int = CANONICAL,
    salt: int = 1,
    needed: Array | None = None,
) -> Iterator[Array]:
    """Yield each pattern's keys, with the row in the low bits so that one sort counts them.

    A pattern lists the offsets of its members, from 0. With `needed`, only the n-grams that
    hold such an item count.
    """
    items = items.astype(np.uint64) + 1
    tags = rows.astype(np.uint64) | block << (_HASH_BITS + _ROW_BITS)
    start = np.uint64(pow(_MULTIPLIER, 16 * salt, 1 << 64))
    terms = items * _POWERS[: max(pattern[-1] for pattern in patterns) + 1, None]
    terms[0] += start
    for _, *later in patterns:
        span = later[-1] if later else 0
        size = max(0, len(items) - span)
        hashes = sum((terms[offset, offset : offset + size] for offset in later), terms[0, :size])
        packed = hashes >> 64 - _HASH_BITS << _ROW_BITS | tags[:size]
        counts = rows[:size] == rows[span:]
        if needed is not None:
            counts &= reduce(or_, (needed[at : at + size] for at in later), needed[:size])
        yield packed[counts]


@dataclass(frozen=True)
class NgramTable:
    """The sorted keys that a model has weights for, and their inverse document frequencies.

    `unknown` stands for the inverse document frequency of any other key.
    """

    keys: Array
    idf: Array
    unknown: float

    @classmethod
    def fit(cls, batches: Iterable[Counts], texts: int, limit: int) -> NgramTable:
        """Keep the `limit` keys of each block that occur in most texts."""
        every = np.concatenate([batch.keys for batch in batches])
        keys, frequencies = _commonest(*np.unique(every, return_counts=True), limit)
        idf = (np.log((1 + texts) / (1 + frequencies)) + 1).astype(np.float16)
        return cls(keys, idf.astype(np.float32), float(idf.max()))

    def arrays(self) -> dict[str, Array]:
        # Gaps between sorted keys take half the bytes of the keys.
        gaps = np.diff(self.keys, prepend=np.uint64(0))
        gaps = gaps.astype(np.min_scalar_type(gaps.max()))
        return {"gaps": gaps, "idf": self.idf.astype(np.float16), "unknown": np.array(self.unknown)}

    @classmethod
    def of(cls, arrays: Mapping[str, Array]) -> NgramTable | None:
        """Read what `arrays` gave, if a file holds it."""
        if "gaps" not in arrays:
            return None
        idf = arrays["idf"].astype(np.float32)
        keys = arrays["gaps"].cumsum(dtype=np.uint64)
        return cls(keys, idf, float(arrays["unknown"] if "unknown" in arrays else idf.max()))

    @property
    def reads_spelling(self) -> bool:
        return bool(self.keys[-1] >> _HASH_BITS != CANONICAL)

    def weigh(self, found: Counts, texts: int) -> Bags:
        """Unknown n-grams count towards a text's length, so that strange text scores near zero."""
        places = self.keys.searchsorted(found.keys).clip(max=len(self.keys) - 1)
        is_known = self.keys[places] == found.keys
        values = np.where(is_known, self.idf[places], self.unknown)
        values *= 1 + np.log(found.counts, dtype=np.float32)
        groups = found.rows * _BLOCKS + _block_of(found.keys)
        values /= np.sqrt(np.bincount(groups, values * values)).clip(min=1e-9)[groups]
        hits = is_known.nonzero()[0]
        # NumPy sorts 16-bit numbers by radix, in linear time.
        rows = found.rows[hits].astype(np.min_scalar_type(texts))
        hits = hits[rows.argsort(kind="stable")]
        spans = Spans.from_lengths(np.bincount(rows, minlength=texts))
        return Bags(places[hits].astype(np.int32) + 1, values[hits], spans)


def _block_of(keys: Array) -> Array:
    return (keys >> _HASH_BITS).astype(np.int32)


def _commonest(keys: Array, frequencies: Array, limit: int) -> tuple[Array, Array]:
    blocks = _block_of(keys)
    order = np.lexsort((-frequencies, blocks))
    ranks = np.arange(len(keys)) - blocks.searchsorted(blocks)
    kept = np.sort(order[ranks < limit])
    return keys[kept], frequencies[kept]
