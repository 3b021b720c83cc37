"""An inverted index, which says which passages hold each term, and BM25 over it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from poj._utils.arrays import Floats, Integers
from poj.features.hashing import Keys
from poj.features.terms import PAIR_KINDS, Terms, find_keys, kinds_of, owners_of, run_starts, runs

_K1 = 1.5  # How soon more uses of a term stop counting.
_B = 0.6  # How far a long text's counts are discounted.
_IDF_POWER = 1.5
_OPENING_WEIGHT = 2.5  # An article's first passage tends to say what it is about.
# In the order of the terms' kinds.
_KIND_WEIGHTS = np.array([0.75, 2, 1, 0.75, 1, 1, 1], np.float32)


class InvertedIndex(NamedTuple):
    """The term with the nth key is in `passages[bounds[n]:bounds[n + 1]]`, `counts` times each."""

    keys: Keys
    bounds: Integers
    passages: Integers
    counts: Integers
    lengths: Integers

    def write(self, folder: Path) -> None:
        for name, array in self._asdict().items():
            np.save(folder / f"postings-{name}.npy", array)

    @classmethod
    def read(cls, folder: Path) -> InvertedIndex:
        return cls(*(np.load(folder / f"postings-{name}.npy") for name in cls._fields))


class BatchPostings(NamedTuple):
    """The postings of some passages, in a third of the memory that their `Terms` take."""

    keys: Keys
    sizes: Integers
    passages: Integers
    counts: Integers
    lengths: Integers

    @classmethod
    def of(cls, terms: Terms) -> BatchPostings:
        starts, sizes = runs(terms.keys)
        return cls(
            terms.keys[starts],
            sizes.astype(np.int32),
            terms.owners,
            terms.counts.clip(max=255).astype(np.uint8),
            np.bincount(terms.owners, terms.counts, terms.text_count).astype(np.int32),
        )


def merged(batches: Sequence[BatchPostings]) -> InvertedIndex:
    """Copy each batch's runs straight to their places, so that nothing large is sorted."""
    keys = np.sort(np.concatenate([batch.keys for batch in batches]))
    keys = keys[run_starts(keys)]
    places = [keys.searchsorted(batch.keys) for batch in batches]
    bounds = np.zeros(len(keys) + 1, np.int64)
    for batch, own in zip(batches, places, strict=True):
        bounds[own + 1] += batch.sizes
    bounds = bounds.cumsum()
    passages, counts = np.empty(bounds[-1], np.int32), np.empty(bounds[-1], np.uint8)
    filled, earlier = bounds[:-1].copy(), 0
    for batch, own in zip(batches, places, strict=True):
        # A term's run moves from its start in the batch to the first free place in its postings.
        shifts = filled[own] - (batch.sizes.cumsum() - batch.sizes)
        targets = shifts.repeat(batch.sizes) + np.arange(len(batch.passages))
        passages[targets], counts[targets] = batch.passages.astype(np.int32) + earlier, batch.counts
        filled[own] += batch.sizes
        earlier += len(batch.lengths)
    lengths = np.concatenate([batch.lengths for batch in batches])
    return InvertedIndex(keys, bounds, passages, counts, lengths)


class BM25Scores(NamedTuple):
    """BM25 scores as shares of the most that the query could score.

    `coverage` is the share of the query's words and characters that the collection has.
    """

    by_text: Floats
    by_passage: Floats
    coverage: float


class BM25:
    """Scores texts and their passages. A text's passages start at its entry in `bounds`."""

    def __init__(self, postings: InvertedIndex, bounds: Integers) -> None:
        owners = owners_of(bounds)
        self._postings, self._owners = postings, owners
        self._text_norms = _length_norms(np.bincount(owners, postings.lengths))
        self._has_long_texts = len(self._text_norms) < len(owners)
        self._passage_norms = _length_norms(postings.lengths)
        self._passage_weights = np.ones(len(owners), np.float32)
        self._passage_weights[bounds[:-1]] = _OPENING_WEIGHT

    def score(self, query: Terms) -> BM25Scores:
        by_text, by_passage = map(np.zeros_like, (self._text_norms, self._passage_norms))
        places, known = find_keys(self._postings.keys, query.keys)
        kinds = kinds_of(query.keys)
        weights = _KIND_WEIGHTS[kinds] * self._idf(0)
        for term in np.flatnonzero(known):
            run = slice(*self._postings.bounds[places[term] : places[term] + 2])
            texts = passages = self._postings.passages[run]
            text_tf = counts = self._postings.counts[run].astype(np.float32)
            if self._has_long_texts:
                # A text's frequency of the term is the weighted sum of its passages'.
                starts = run_starts(self._owners[passages])
                texts = self._owners[passages[starts]]
                text_tf = np.add.reduceat(counts * self._passage_weights[passages], starts)
            weights[term] = weight = _KIND_WEIGHTS[kinds[term]] * self._idf(len(texts))
            by_text[texts] += weight * text_tf / (text_tf + self._text_norms[texts])
            if self._has_long_texts:
                by_passage[passages] += weight * counts / (counts + self._passage_norms[passages])
        by_text /= weights.sum()
        by_passage = by_passage / weights.sum() if self._has_long_texts else by_text
        is_single = [kind not in PAIR_KINDS for kind in kinds.tolist()]
        return BM25Scores(by_text, by_passage, float(known[is_single].mean()))

    def _idf(self, document_frequency: int) -> float:
        return float(np.log((len(self._text_norms) + 1) / (document_frequency + 0.5)) ** _IDF_POWER)


def _length_norms(lengths: Integers) -> Floats:
    """What BM25 adds to a frequency in its denominator: k1 (1 - b + b length / mean length)."""
    relative = lengths / max(1.0, float(lengths.mean()))
    return (_K1 * (1 - _B + _B * relative)).astype(np.float32)
