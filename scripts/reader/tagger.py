"""Train a tagger. Counts choose each feature's vote, and a log-linear model weighs the votes.

It learns on modern text alone, each example left out of the counts that it sees. Older text and
dictionaries thus get as much say as they earn.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from poj.reader.learned import tagger
from poj.reader.learned.hashing import BOUNDARY, Alphabet
from poj.reader.learned.tagger import DECISIVE, PLACES, TEMPLATES, Context
from poj.reader.units import Array
from scripts.reader.linear import Voting
from scripts.reader.packing import hash_table, rounded
from scripts.reader.tallies import (
    CLASS_COUNTS,
    DICTIONARY,
    MINISTRY,
    MODERN,
    MOST_CANDIDATES,
    TRUST,
    Tally,
    Votes,
)

_PRIOR_TRUST = np.array([1.0, 0.05, 0.02, 0.1, 0.5])
_LEARNED_PRIORS = 4  # The other candidates keep their counted priors.
_FEWEST_FOR_OWN_WEIGHT = 4
_UNSEEN_WORD_SHARE = 0.15
_FORGETFUL_SHARE = 0.35
_EPOCHS, _BATCH, _RATE, _DROPOUT = 3, 256, 0.1, 0.1


class TrainingSet(NamedTuple):
    """For each unit its symbol, its link, the code point to choose (or 0) and its kind of source.

    `width` candidates of a symbol compete; rarer ones come only from known words. With
    `obeys_ministry`, a headword is never given another answer than the Ministry's.
    """

    alphabet: dict[str, Array]
    points: Array
    links: Array
    neutral: Array
    targets: Array
    sources: Array
    width: int
    obeys_ministry: bool
    most_features: int


class _Trainer:
    def __init__(self, data: TrainingSet) -> None:
        self.data = data
        symbols = Alphabet(data.alphabet)(data.points)
        self.context = Context(symbols, data.links)
        self.candidates, answers = _candidates(symbols, data)
        (self.positions,) = ((answers >= 0) & (self.candidates[symbols, 1] > 0)).nonzero()
        self.symbols = symbols[self.positions].astype(np.int64)
        self.answers, self.sources = answers[self.positions], data.sources[self.positions]
        self.places = (self.context.places + 4 * data.neutral)[self.positions]
        self.priors = self._counted_priors()
        self.cell_count = len(self.candidates) * data.width
        self.block = sum(CLASS_COUNTS) + self.cell_count
        self.size = 1 + 2 * len(TEMPLATES) * self.block + 3 * self.cell_count

    def _counted_priors(self) -> Array:
        shape = len(self.candidates), 4, self.data.width
        cells = (self.symbols * 4 + self.places % 4) * shape[2] + self.answers.clip(
            max=shape[2] - 1
        )
        weights = _PRIOR_TRUST[self.sources] * (self.answers < shape[2])
        counts = np.bincount(cells, weights, np.prod(shape)).reshape(shape)
        overall = counts.sum(1, keepdims=True) + 0.01
        counts += 0.5 * overall / overall.sum(2, keepdims=True)
        priors = np.log(counts / counts.sum(2, keepdims=True))
        allowed = self.candidates[:, None, : shape[2]] > 0
        return np.tile(np.where(allowed, priors, -1e9), (1, PLACES // 4, 1))

    def tallies(self) -> Iterator[tuple[Tally, Array]]:
        """Yield each template's tally, and which examples it counts."""
        parts = np.array_split(self.positions, len(self.positions) // 8192 + 1)
        hashes = np.empty((len(TEMPLATES), len(self.positions)), np.uint64)
        for part, target in zip(parts, np.array_split(hashes, len(parts), 1), strict=True):
            target[:] = self.context.hashes(part)
        is_entry, in_word = self.sources >= DICTIONARY, self.places % 4 > 0
        for template, own in zip(TEMPLATES, hashes, strict=True):
            # What lies beside a dictionary's entry is no context.
            beyond = np.full(len(own), tagger.WORD in template and len(template) > 1)
            units = [part for part in template if part < tagger.WORD]
            for place in range(min(units), max(units) + 1) if units else ():
                near = self.context.symbols.take(self.positions + place - tagger.UNIT, mode="clip")
                beyond |= near == BOUNDARY
            is_word = template == (tagger.WORD,)
            (used,) = (~(is_entry & beyond)).nonzero()
            overruling = (self.sources == MINISTRY) & in_word & is_word
            columns = own, self.answers, self.sources, in_word, overruling
            yield Tally(*(column[used] for column in columns)), used

    def features(self, number: int, votes: Votes, symbols: Array) -> Array:
        """Index the weights that add up to each vote's, but for a common feature's own."""
        # A longer word's vote must overcome priors that know nothing of the word.
        is_apart = votes.in_longer_word & (max(TEMPLATES[number]) >= tagger.WORD)
        start, columns = 1 + (2 * number + is_apart) * self.block, []
        for classes, count in zip(votes.classes(), CLASS_COUNTS, strict=True):
            columns.append(start + classes)
            start = start + count
        cells = symbols * self.data.width + votes.candidates
        kind = np.where(is_apart, 2, votes.uses[:, MODERN] > 0)
        shared = 1 + 2 * len(TEMPLATES) * self.block + 3 * cells + kind
        counts = (votes.strengths > 1e-3) & (votes.candidates < self.data.width)
        indexes: Array = np.stack([*columns, start + cells, shared], 1) * counts[:, None]
        return indexes.astype(np.int32)

    def is_decisive(self, votes: Votes, tally: Tally) -> Array:
        is_sure = (votes.shares > 0.95) & (votes.strengths >= 0.5)
        obeys = tally.overruled[votes.features] & self.data.obeys_ministry
        return votes.in_longer_word & (is_sure | obeys | (votes.candidates >= self.data.width))

    def train(self) -> dict[str, Array]:
        rng = np.random.default_rng(0)
        (examples,) = ((self.sources == MODERN) & (self.answers < self.data.width)).nonzero()
        doubts = 1 - np.exp(
            self.priors[self.symbols, 0, self.answers.clip(max=self.data.width - 1)]
        )
        forgets = rng.random(len(self.answers)) < _FORGETFUL_SHARE
        features, cast, stored = [], [], []
        for number, (tally, used) in enumerate(self.tallies()):
            final = tally.votes()
            decisive = self.is_decisive(final, tally) & (number == 0)
            if number == 0:
                # The context must also learn to stand in for a word that has not been seen.
                unseen = self.is_decisive(
                    tally.votes_without(used.searchsorted(examples), forgets[examples]), tally
                )
                kept = ~unseen | (rng.random(len(unseen)) < _UNSEEN_WORD_SHARE)
                examples, unseen = examples[kept], unseen[kept]
                is_settled = decisive[tally.features] & (self.sources < DICTIONARY)
            votes = tally.votes_without(used.searchsorted(examples), forgets[examples])
            is_common = final.uses[:, MODERN] >= _FEWEST_FOR_OWN_WEIGHT
            own = (self.size + is_common.cumsum() - 1) * is_common
            self.size += int(is_common.sum())
            agrees = votes.candidates == final.candidates[votes.features]
            indices = self.features(number, votes, self.symbols[examples])
            indices = np.column_stack([indices, own[votes.features] * agrees * (indices[:, 0] > 0)])
            features.append(indices * ~(unseen & (tagger.WORD in TEMPLATES[number]))[:, None])
            cast.append(votes.candidates.clip(max=self.data.width - 1))
            needs = (
                TRUST[self.sources] * (doubts + 0.02) * np.where(is_settled & (number > 0), 0.1, 1)
            )
            symbols = np.zeros(len(own), np.int64)
            symbols[tally.features] = self.symbols[used]
            indices = np.column_stack([self.features(number, final, symbols), own])
            need = np.bincount(tally.features, needs[used]) + 1e6 * tally.overruled
            stored.append((tally.hashes, final.candidates, indices, need, decisive))
        model = self._fit(examples, np.stack(features, 1), np.stack(cast, 1), rng)
        return self._pack(model, *map(np.concatenate, zip(*stored, strict=True)))

    def _fit(
        self, examples: Array, features: Array, cast: Array, rng: np.random.Generator
    ) -> Array:
        model = Voting(self.size + len(self.candidates) * PLACES * _LEARNED_PRIORS, _RATE)
        learned = np.arange(_LEARNED_PRIORS)
        for _ in range(_EPOCHS):
            for rows in np.array_split(rng.permutation(len(examples)), len(examples) // _BATCH):
                symbols, places = self.symbols[examples[rows]], self.places[examples[rows]]
                present = features[rows] * (rng.random((len(rows), len(TEMPLATES), 1)) > _DROPOUT)
                priors = self.size + (symbols * PLACES + places)[:, None] * len(learned) + learned
                votes = (
                    cast[rows].repeat(features.shape[2], 1),
                    np.broadcast_to(learned, priors.shape),
                )
                model.learn(
                    np.hstack([present.reshape(len(rows), -1), priors]),
                    np.hstack(votes),
                    self.answers[examples[rows]],
                    self.priors[symbols, places],
                )
        return model.weights

    def _pack(
        self,
        model: Array,
        hashes: Array,
        votes: Array,
        indices: Array,
        need: Array,
        decisive: Array,
    ) -> dict[str, Array]:
        weights = rounded(model[indices].sum(1) * (1 - _DROPOUT)) * (indices[:, 0] > 0)
        weights[decisive] = DECISIVE
        worth = need * np.abs(weights).clip(max=40)
        kept = np.argsort(-worth, kind="stable")[: self.data.most_features]
        kept = kept[worth[kept] > 0]
        priors = self.priors.copy()
        priors[..., :_LEARNED_PRIORS] += model[self.size :].reshape(len(priors), PLACES, -1)
        priors = np.where(
            priors < -1e6, tagger.IMPOSSIBLE, rounded(priors - priors.max(2)[..., None])
        )
        table = hash_table(hashes[kept], votes=votes[kept].astype(np.uint8), weights=weights[kept])
        own = {"candidates": self.candidates, "priors": priors.astype(np.int8)}
        return self.data.alphabet | table | own


def _candidates(symbols: Array, data: TrainingSet) -> tuple[Array, Array]:
    """List each symbol's targets, commonest first, and say which each unit has: -1 for none."""
    (places,) = ((data.targets > 0) & (symbols > BOUNDARY)).nonzero()
    keys = symbols[places].astype(np.int64) << 32 | data.targets[places]
    pairs, numbers = np.unique(keys, return_inverse=True)
    weights = np.bincount(numbers, _PRIOR_TRUST[data.sources[places]])
    order = np.lexsort((-weights, pairs >> 32))
    owners, ranks = pairs >> 32, np.empty(len(pairs), np.int64)
    ranks[order] = np.arange(len(pairs)) - owners.searchsorted(owners)
    kept = (ranks == 0) | ((weights >= 0.1) & (ranks < MOST_CANDIDATES))
    width = max(data.width, ranks[kept].max() + 1)
    candidates = np.zeros((data.alphabet["symbols"].max() + 1, width), np.uint32)
    candidates[owners[kept], ranks[kept]] = pairs[kept] & 0xFFFFFFFF
    answers = np.full(len(symbols), -1)
    answers[places] = np.where(kept, ranks, -1)[numbers]
    return candidates, answers


def train_tagger(data: TrainingSet) -> dict[str, Array]:
    return _Trainer(data).train()
