"""TF-IDF over hashed n-grams, in NumPy alone so that predicting starts quickly.

A feature's key is 40 bits: two for its block and 38 of hash. Each block is scaled to unit length.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from poj.classifier.clauses import BLAME, INSIDE, PRAISE, clause_states
from poj.classifier.spans import Array, Spans
from poj.orthography.scan import HAN
from poj.unicode import normalize

CANONICAL, CHARACTERS, LAYOUT = range(3)
_BLOCKS = 4
_HASH_BITS = 38
_ROW_BITS = 24
_ROW_MASK = (1 << _ROW_BITS) - 1
_MULTIPLIER = 0x9E3779B97F4A7C15

# Offsets of an n-gram's members. The gapped pairs tie `bô` to the verb in `bô siánn hó-khuànn`.
_SYLLABLE_PATTERNS = ((0,), (0, 1), (0, 1, 2), (0, 2), (0, 3))
_CHARACTER_PATTERNS = tuple(tuple(range(length)) for length in range(1, 5))
_LAYOUT_PATTERNS = tuple(tuple(range(length)) for length in range(1, 7))


class Counts(NamedTuple):
    """How often each key occurs in each row, sorted by key."""

    keys: Array
    rows: Array
    counts: Array


class Bags(NamedTuple):
    """Each row's feature ids, which start at 1, and their TF-IDF values."""

    ids: Array
    values: Array
    spans: Spans


def count_ngrams(records: Array, spans: Spans, written: Sequence[str] | None) -> Counts:
    """Count the n-grams of syllable records, and of the texts as written if they are given."""
    rows, syllables = spans.owners(), records["syllable"]
    begins = records["word"].nonzero()[0]
    negated, is_last = clause_states(records["role"], spans)
    in_context = syllables.astype(np.uint64) << 2 | (negated + 2 * is_last).astype(np.uint64)
    found = [
        *_ngrams(syllables, rows, _SYLLABLE_PATTERNS, CANONICAL),
        *_ngrams(records["word"][begins], rows[begins], [(0,)], CANONICAL, salt=2),
        *_ngrams(in_context, rows, [(0,)], CANONICAL, salt=3),
        *_polar_ngrams(records, rows, spans, negated),
    ]
    if written is not None:
        texts = [f" {' '.join(normalize('NFC', text).split())} " for text in written]
        found += _ngrams(*_code_points(map(str.lower, texts)), _CHARACTER_PATTERNS, CHARACTERS)
        found += _ngrams(*_code_points(map(layout_of, texts)), _LAYOUT_PATTERNS, LAYOUT)
    packed, counts = np.unique(np.concatenate(found), return_counts=True)
    return Counts(packed >> _ROW_BITS, (packed & _ROW_MASK).astype(np.int32), counts)


def _polar_ngrams(records: Array, rows: Array, spans: Spans, negated: Array) -> Iterator[Array]:
    """N-grams in which any word of praise, or of blame, stands for all the others."""
    roles = records["role"]
    is_polar = (roles == PRAISE) | (roles == BLAME)
    polar = is_polar.nonzero()[0]
    thirds = 3 * (polar - spans.starts[rows[polar]]) // spans.lengths[rows[polar]]
    placed = (roles[polar] * 2 + negated[polar]) * 3 + thirds
    yield from _ngrams(placed, rows[polar], [(0,)], CANONICAL, salt=4)
    kept = (roles != INSIDE).nonzero()[0]
    items = np.where(is_polar, roles, records["syllable"])[kept]
    yield from _ngrams(items, rows[kept], _SYLLABLE_PATTERNS[1:], CANONICAL, 5, is_polar[kept])


def _ngrams(
    items: Array,
    rows: Array,
    patterns: Sequence[Sequence[int]],
    block: int,
    salt: int = 1,
    needed: Array | None = None,
) -> Iterator[Array]:
    """Yield each pattern's keys, with the row in the low bits so that one sort counts them.

    With `needed`, only the n-grams that hold such an item count.
    """
    items = items.astype(np.uint64) + 1
    tags = rows.astype(np.uint64) | block << (_HASH_BITS + _ROW_BITS)
    for pattern in patterns:
        size = max(0, len(items) - pattern[-1])
        hashes = np.full(size, pow(_MULTIPLIER, 16 * salt, 1 << 64), np.uint64)
        for offset in pattern:
            hashes += items[offset : offset + size] * pow(_MULTIPLIER, offset + 1, 1 << 64)
        hashes >>= 64 - _HASH_BITS
        hashes <<= _ROW_BITS
        hashes |= tags[:size]
        counts = rows[:size] == rows[pattern[-1] :]
        if needed is not None:
            counts &= np.any([needed[offset : offset + size] for offset in pattern], axis=0)
        yield hashes[counts]


def _code_points(texts: Iterable[str]) -> tuple[Array, Array]:
    listed = list(texts)
    points = np.frombuffer("".join(listed).encode("utf-32-le", "surrogatepass"), "<u4")
    return points, Spans.from_lengths(list(map(len, listed))).owners()


def layout_of(text: str) -> str:
    """Keep what tells verse from prose: script, capitals, hyphens, spaces and punctuation.

    >>> layout_of("A珠：Kam2 án-ni？ 20 歲")
    'AH：A a-a？ 0 H'
    """
    classes = {ord(character): _class_of(character) for character in set(text)}
    return re.sub("(?<=[Aa0])[a0]+", "", text.translate(classes))


@cache
def _class_of(character: str) -> str:
    if re.match(f"[{HAN}]", character):
        return "H"
    category = unicodedata.category(character)
    return "A" if category == "Lu" else {"L": "a", "M": "a", "N": "0"}.get(category[0], character)


@dataclass(frozen=True)
class NgramTable:
    """The sorted keys that a model has weights for, and their inverse document frequencies."""

    keys: Array
    idf: Array

    @classmethod
    def fit(cls, batches: Iterable[Counts], texts: int, limit: int) -> NgramTable:
        """Keep the `limit` keys of each block that occur in most texts."""
        keys: Array = np.empty(0, np.uint64)
        frequencies: Array = np.empty(0)
        for batch in batches:
            new_keys, new_frequencies = np.unique(batch.keys, return_counts=True)
            keys, places = np.unique(np.append(keys, new_keys), return_inverse=True)
            frequencies = np.bincount(places, np.append(frequencies, new_frequencies))
            # Pruning on the way bounds the cost of each batch, however large the file.
            keys, frequencies = _commonest(keys, frequencies, 10 * limit)
        keys, frequencies = _commonest(keys, frequencies, limit)
        return cls(keys, (np.log((1 + texts) / (1 + frequencies)) + 1).astype(np.float32))

    def canonical_part(self) -> NgramTable:
        """The features that are the same in every spelling. They come first, so keep their ids."""
        kept = _block_of(self.keys) == CANONICAL
        return NgramTable(self.keys[kept], self.idf[kept])

    @property
    def reads_spelling(self) -> bool:
        return bool(self.keys[-1] >> _HASH_BITS != CANONICAL)

    def weigh(self, found: Counts, texts: int) -> Bags:
        """Unknown n-grams count towards a text's length, so that strange text scores near zero."""
        places = self.keys.searchsorted(found.keys).clip(max=len(self.keys) - 1)
        is_known = self.keys[places] == found.keys
        values = np.where(is_known, self.idf[places], self.idf.max())
        values *= 1 + np.log(found.counts, dtype=np.float32)
        groups = found.rows * _BLOCKS + _block_of(found.keys)
        values /= np.sqrt(np.bincount(groups, values * values))[groups]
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
