"""TF-IDF over hashed n-grams, in NumPy alone so that predicting starts quickly.

A feature's key is 40 bits: two for its block and 38 of hash. Each block is scaled to unit length.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from poj.features.hashing import MULTIPLIER, NGRAM_HASH_BITS, Keys
from poj.features.spans import Array, Spans
from poj.features.terms import Terms

CANONICAL, LETTERS, LAYOUT = range(3)
_BLOCKS = 4
_POWERS = np.array([pow(MULTIPLIER, power, 1 << 64) for power in range(1, 7)], np.uint64)

# The keys of n-grams and the text that each is in, as `count_terms` takes them.
Occurrences = Iterator[tuple[Keys, Array]]
Patterns = tuple[tuple[int, ...], ...]


class Bags(NamedTuple):
    """Each row's feature ids, which start at 1, and their TF-IDF values."""

    ids: Array
    values: Array
    spans: Spans


def ngrams(
    items: Array,
    rows: Array,
    patterns: Patterns,
    block: int = CANONICAL,
    salt: int = 1,
    needed: Array | None = None,
) -> Occurrences:
    """Hash the n-grams of `items` that lie within one row. `salt` keeps kinds of item apart.

    A pattern lists its members' offsets: over `a b c d`, (0, 1) gives `ab bc cd` and the skip-gram
    (0, 2) gives `ac bd`. With `needed`, only the n-grams that hold such an item count.
    """
    powers, constants, offsets, lasts = _polynomial(patterns, salt)
    if len(offsets) == 1:  # Single items cross no row's end.
        hashes, owners = items.astype(np.uint64) * powers[0] + constants[0], rows
    else:
        ahead = np.arange(len(items)) + offsets  # Row `k` indexes the items `k` places further on.
        owners = np.concatenate((rows, [-1])).take(ahead.take(lasts, axis=0), mode="clip")
        kept = owners == rows
        if needed is not None:
            kept &= (powers > 0) @ needed.take(ahead, mode="clip")
        hashes = powers @ items.astype(np.uint64).take(ahead, mode="clip")
        hashes += constants
        hashes, owners = hashes[kept], owners[kept]
    hashes >>= 64 - NGRAM_HASH_BITS
    yield hashes | block << NGRAM_HASH_BITS if block else hashes, owners


class _Polynomial(NamedTuple):
    """A pattern's hash is its constant, plus each member times the power for its offset.

    All but `offsets` have a row for each pattern. `lasts` are the offsets of the last members.
    """

    powers: Keys
    constants: Keys
    offsets: Array
    lasts: Array


@cache
def _polynomial(patterns: Patterns, salt: int) -> _Polynomial:
    lasts = np.array([pattern[-1] for pattern in patterns])
    offsets = np.arange(lasts.max() + 1)
    powers = _POWERS[offsets] * [np.isin(offsets, pattern) for pattern in patterns]
    # The sum of the powers adds 1 to every member, so that an item of 0 counts too.
    constants = powers.sum(axis=1, keepdims=True) + np.uint64(pow(MULTIPLIER, 16 * salt, 1 << 64))
    return _Polynomial(powers, constants, offsets[:, None], lasts)


@dataclass(frozen=True)
class NgramTable:
    """The sorted keys that a model has weights for, and their inverse document frequencies.

    `oov_idf` is that of any out-of-vocabulary key.
    """

    keys: Array
    idf: Array
    oov_idf: float

    @classmethod
    def fit(cls, batches: Iterable[Terms], texts: int, limit: int) -> NgramTable:
        """Keep the `limit` keys of each block that occur in most texts."""
        every = np.concatenate([batch.keys for batch in batches])
        keys, frequencies = _commonest(*np.unique(every, return_counts=True), limit)
        idf = (np.log((1 + texts) / (1 + frequencies)) + 1).astype(np.float16)
        return cls(keys, idf.astype(np.float32), float(idf.max()))

    def arrays(self) -> dict[str, Array]:
        # Delta encoding halves the bytes that sorted keys take. The format fixes these names.
        deltas = np.diff(self.keys, prepend=np.uint64(0))
        return {
            "gaps": deltas.astype(np.min_scalar_type(deltas.max())),
            "idf": self.idf.astype(np.float16),
            "unknown": np.array(self.oov_idf),
        }

    @classmethod
    def of(cls, arrays: Mapping[str, Array]) -> NgramTable | None:
        """Read what `arrays` gave, if a file holds it."""
        if "gaps" not in arrays:
            return None
        keys = arrays["gaps"].cumsum(dtype=np.uint64)
        return cls(keys, arrays["idf"].astype(np.float32), float(arrays["unknown"]))

    def weigh(self, found: Terms) -> tuple[Array, Array]:
        """Return each term's id, or 0 if it is out of vocabulary, and its TF-IDF value.

        A value is idf * (1 + log count), and each block of each text is L2-normalised.
        Out-of-vocabulary keys count towards the norm, so that strange text scores near zero.
        """
        ids, is_known = found.find_in(self.keys)
        ids += 1
        ids *= is_known
        values = self._idf_by_id.take(ids)
        values *= 1 + np.log(found.counts, dtype=np.float32)
        groups = found.owners.astype(np.intp)
        if self.reads_spelling:
            groups = groups * _BLOCKS + block_of(found.keys)
        norms = np.sqrt(np.bincount(groups, values * values), dtype=np.float32)
        values /= np.maximum(norms, 1e-9).take(groups)
        return ids, values

    def tfidf(self, found: Terms) -> Bags:
        """Return what `weigh` does for the known terms, text by text."""
        ids, values = self.weigh(found)
        order, sizes = found.by_text(ids > 0)
        return Bags(ids[order].astype(np.int32), values[order], Spans.from_lengths(sizes))

    @cached_property
    def reads_spelling(self) -> bool:
        return bool(block_of(self.keys[-1]) != CANONICAL)

    @cached_property
    def _idf_by_id(self) -> Array:
        return np.concatenate(([self.oov_idf], self.idf), dtype=np.float32)


def block_of(keys: Array) -> Array:
    return (keys >> NGRAM_HASH_BITS).astype(np.int32)


def _commonest(keys: Array, frequencies: Array, limit: int) -> tuple[Array, Array]:
    """Keep each block's `limit` most frequent keys. They are sorted, so a block is one run."""
    blocks = block_of(keys)
    order = np.lexsort((-frequencies, blocks))
    ranks = np.arange(len(keys)) - blocks.searchsorted(blocks)
    kept = np.sort(order[ranks < limit])
    return keys[kept], frequencies[kept]
