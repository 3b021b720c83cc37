"""TF-IDF over hashed n-grams, in NumPy alone so that predicting starts quickly.

A feature's key is 40 bits: two for its block and 38 of hash. Each block is scaled to unit length.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from poj.features.hashing import MULTIPLIER, NGRAM_HASH_BITS, Keys
from poj.features.spans import Array, Spans
from poj.features.terms import Terms, find_keys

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
    powers, lasts, start = _hash_terms(patterns, salt)
    # Row `k` of these is the items, and their rows, `k` places further on.
    ahead = np.arange(len(items)) + np.arange(powers.shape[1])[:, None]
    members = (items.astype(np.uint64) + 1).take(ahead, mode="clip")
    kept = np.append(rows, -1).take(ahead[lasts], mode="clip") == rows
    if needed is not None:
        kept &= (powers > 0) @ needed.take(ahead, mode="clip")
    hashes = (powers @ members)[kept] + start
    yield hashes >> 64 - NGRAM_HASH_BITS | block << NGRAM_HASH_BITS, rows[kept.nonzero()[1]]


@cache
def _hash_terms(patterns: Patterns, salt: int) -> tuple[Keys, Array, np.uint64]:
    """A polynomial hash: each member is multiplied by the power that goes with its offset."""
    lasts = np.array([pattern[-1] for pattern in patterns])
    is_member = [[at in pattern for at in range(lasts.max() + 1)] for pattern in patterns]
    start = np.uint64(pow(MULTIPLIER, 16 * salt, 1 << 64))
    return _POWERS[: lasts.max() + 1] * is_member, lasts, start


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

    def weigh(self, found: Terms) -> tuple[Array, Array, Array]:
        """Return each known key's id, its TF-IDF value and its text, in the order of the keys.

        A value is idf * (1 + log count), and each block of each text is L2-normalised.
        Out-of-vocabulary keys count towards the norm, so that strange text scores near zero.
        """
        places, is_known = find_keys(self.keys, found.keys)
        values = np.where(is_known, self.idf.take(places, mode="clip"), self.oov_idf)
        values *= 1 + np.log(found.counts, dtype=np.float32)
        groups = found.owners * _BLOCKS + block_of(found.keys)
        values /= np.maximum(np.sqrt(np.bincount(groups, values * values)), 1e-9)[groups]
        return places[is_known] + 1, values[is_known], found.owners[is_known]

    def tfidf(self, found: Terms) -> Bags:
        """Return what `weigh` does, text by text."""
        ids, values, owners = self.weigh(found)
        # NumPy sorts 16-bit numbers by radix, in linear time.
        order = owners.astype(np.min_scalar_type(found.text_count)).argsort(kind="stable")
        spans = Spans.from_lengths(np.bincount(owners, minlength=found.text_count))
        return Bags(ids[order].astype(np.int32), values[order], spans)


def block_of(keys: Array) -> Array:
    return (keys >> NGRAM_HASH_BITS).astype(np.int32)


def _commonest(keys: Array, frequencies: Array, limit: int) -> tuple[Array, Array]:
    """Keep each block's `limit` most frequent keys. They are sorted, so a block is one run."""
    blocks = block_of(keys)
    order = np.lexsort((-frequencies, blocks))
    ranks = np.arange(len(keys)) - blocks.searchsorted(blocks)
    kept = np.sort(order[ranks < limit])
    return keys[kept], frequencies[kept]
