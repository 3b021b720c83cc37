"""Word matching: which passages hold each term, and BM25 over them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from poj._utils.arrays import Floats, Integers
from poj.features.terms import PAIR_KINDS, Keys, Terms, find_keys, kinds_of, owners_of, run_starts

_SATURATION = 1.5
_LENGTH_EFFECT = 0.6
_RARITY_POWER = 1.5
_OPENING_WEIGHT = 2.5  # An article's first passage tends to say what it is about.
_KIND_WEIGHTS = np.array(
    [0.75, 2, 1, 0.75, 1, 1, 1], np.float32
)  # In the order of the terms' kinds.


class Postings(NamedTuple):
    """The term with the nth key is in `passages[bounds[n]:bounds[n + 1]]`, `counts` times each."""

    keys: Keys
    bounds: Integers
    passages: Integers
    counts: Integers
    lengths: Integers


class BatchPostings(NamedTuple):
    """The postings of some passages, in a third of the memory that their `Terms` take."""

    keys: Keys
    sizes: Integers
    passages: Integers
    counts: Integers
    lengths: Integers

    @classmethod
    def of(cls, terms: Terms) -> BatchPostings:
        starts = run_starts(terms.keys)
        return cls(
            terms.keys[starts],
            np.diff(starts, append=len(terms.keys)).astype(np.int32),
            terms.owners,
            terms.counts.clip(max=255).astype(np.uint8),
            np.bincount(terms.owners, terms.counts, terms.text_count).astype(np.int32),
        )


def merged(batches: Sequence[BatchPostings]) -> Postings:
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
        shifts = filled[own] - (batch.sizes.cumsum() - batch.sizes)
        targets = shifts.repeat(batch.sizes) + np.arange(len(batch.passages))
        passages[targets], counts[targets] = batch.passages.astype(np.int32) + earlier, batch.counts
        filled[own] += batch.sizes
        earlier += len(batch.lengths)
    lengths = np.concatenate([batch.lengths for batch in batches])
    return Postings(keys, bounds, passages, counts, lengths)


class WordScores(NamedTuple):
    """BM25 scores as shares of the most that the query could score.

    `coverage` is the share of the query's words and characters that the collection has.
    """

    by_text: Floats
    by_passage: Floats
    coverage: float


class WordScorer:
    """Scores texts and their passages. A text's passages start at its entry in `bounds`."""

    def __init__(self, postings: Postings, bounds: Integers) -> None:
        owners = owners_of(bounds)
        self._postings, self._owners = postings, owners
        self._text_damping = _damping(np.bincount(owners, postings.lengths))
        self._has_long_texts = len(self._text_damping) < len(owners)
        self._passage_damping = _damping(postings.lengths)
        self._worths = np.ones(len(owners), np.float32)
        self._worths[bounds[:-1]] = _OPENING_WEIGHT

    def score(self, query: Terms) -> WordScores:
        by_text, by_passage = map(np.zeros_like, (self._text_damping, self._passage_damping))
        places, known = find_keys(self._postings.keys, query.keys)
        kinds = kinds_of(query.keys)
        weights = _KIND_WEIGHTS[kinds] * self._rarity(0)
        for term in np.flatnonzero(known):
            run = slice(*self._postings.bounds[places[term] : places[term] + 2])
            texts = passages = self._postings.passages[run]
            totals = counts = self._postings.counts[run].astype(np.float32)
            if self._has_long_texts:
                texts = self._owners[passages]
                starts = run_starts(texts)
                texts, totals = (
                    texts[starts],
                    np.add.reduceat(counts * self._worths[passages], starts),
                )
            weights[term] = weight = _KIND_WEIGHTS[kinds[term]] * self._rarity(len(texts))
            by_text[texts] += weight * totals / (totals + self._text_damping[texts])
            if self._has_long_texts:
                by_passage[passages] += weight * counts / (counts + self._passage_damping[passages])
        by_text /= weights.sum()
        by_passage = by_passage / weights.sum() if self._has_long_texts else by_text
        is_single = [kind not in PAIR_KINDS for kind in kinds.tolist()]
        return WordScores(by_text, by_passage, float(known[is_single].mean()))

    def _rarity(self, holders: int) -> float:
        return float(np.log((len(self._text_damping) + 1) / (holders + 0.5)) ** _RARITY_POWER)


def _damping(lengths: Integers) -> Floats:
    relative = lengths / max(1.0, float(lengths.mean()))
    return (_SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * relative)).astype(np.float32)
