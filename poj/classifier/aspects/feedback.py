"""Widen a topic that has no word list, by pseudo-relevance feedback from the texts.

A word joins a topic on three kinds of evidence, added up: it means something like the topic's
words, it shares clauses with them, and the same things are said of it. So 服務 gains 態度 by
the second, and 氣氛 gains 空間 by the third, though neither is a synonym.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from itertools import chain

import numpy as np

from poj._utils.arrays import Floats, Mask, unit_rows
from poj._utils.numbering import factorize
from poj.classifier.aspects.reading import Clause
from poj.vectors.sentences.embedder import load_embedder

_ROUNDS = 2  # With more, a topic drifts.
# The weights of the evidence beside the cosine of meanings, and the least sum.
_SHARED_CLAUSES, _SAME_CONTEXT, _LEAST_SCORE = 0.5, 0.45, 0.46
# A lone character is close to every word that holds it.
_LONE_CHARACTER = 0.15
_LEAST_CONTEXT = 0.1  # The cosine of a word's context with that of the user's own words.
_LEAST_USES, _PRIOR_USES = 2, 4


class _Usage:
    """The words of some clauses. The word `ids[n]` stands in the clause `clauses[n]`."""

    def __init__(self, clauses: Sequence[Clause]) -> None:
        distinct = [dict.fromkeys(clause.words) for clause in clauses]
        self.ids, self.words = factorize(chain.from_iterable(distinct))
        self.clauses = np.arange(len(clauses)).repeat(list(map(len, distinct)))
        self.uses = np.bincount(self.ids)
        self.meanings = load_embedder().encode_quietly(self.words)
        self.contexts = self._contexts(np.log(len(clauses) / self.uses))
        self.context_directions = unit_rows(self.contexts)

    def _beside(self, values: Floats) -> Floats:
        """For each word, sum a value over the other words of its clauses."""
        in_clauses = np.bincount(self.clauses, values[self.ids])
        sums: Floats = np.bincount(self.ids, in_clauses[self.clauses]) - self.uses * values
        return sums.astype(np.float32)

    def _contexts(self, idf: Floats) -> Floats:
        """The meanings of the words beside each word, less what is beside any word."""
        sums = np.stack([self._beside(column * idf) for column in self.meanings.T], axis=1)
        sizes = self._beside(np.ones_like(idf))
        centred: Floats = sums - np.outer(sizes, sums.sum(axis=0) / max(1, sizes.sum()))
        return centred

    def among(self, words: Collection[str]) -> Mask:
        return np.array([word in words for word in self.words])

    def misfits(self, given: Mask) -> Mask:
        """Find the words that are used unlike the `given` ones, as 冷掉 is unlike 冷氣."""
        context = self.context_directions @ unit_rows(self.contexts[given].sum(axis=0))
        is_known = self.uses[given].sum() >= _PRIOR_USES
        misfits: Mask = is_known & (self.uses >= _LEAST_USES) & (context < _LEAST_CONTEXT)
        return misfits

    def scores(self, name: Floats, members: Mask) -> Floats:
        """Say how well each word fits a topic, given its name's meaning and its words so far."""
        centre = unit_rows(name + unit_rows(np.sqrt(self.uses[members]) @ self.meanings[members]))
        is_hit = np.bincount(self.clauses, members[self.ids]) > 0
        beyond_chance = np.bincount(self.ids, is_hit[self.clauses]) - is_hit.mean() * self.uses
        context = self.context_directions @ unit_rows(self.contexts[members].sum(axis=0))
        scores: Floats = (
            self.meanings @ centre
            + _SHARED_CLAUSES * beyond_chance / (self.uses + _PRIOR_USES)
            + _SAME_CONTEXT * context
        )
        return scores


def feedback(
    clauses: Sequence[Clause],
    seeds: Mapping[str, Collection[str]],
    trusted: Collection[str],
    taken: Collection[str],
    narrow: Collection[str],
) -> dict[str, str]:
    """Return the words of some topics, each with its topic's name.

    Args:
        seeds: each topic's name, and the words of `clauses` that it has so far.
        trusted: the words that the user gave, which always stay.
        taken: words that cannot join.
        narrow: the topics that no word joins.
    """
    if not (seeds := {name: words for name, words in seeds.items() if words}):
        return {}
    usage, names = _Usage(clauses), list(seeds)
    meanings, is_trusted = load_embedder().encode_quietly(names), usage.among(trusted)
    members = np.array([usage.among(words) for words in seeds.values()])
    misfits = np.array([usage.misfits(row & is_trusted) for row in members]) & ~is_trusted
    members &= ~misfits
    is_open = np.array([name not in narrow for name in names]) & members.any(axis=1)
    is_free = ~usage.among(taken) & (usage.uses >= _LEAST_USES)
    bars = _LEAST_SCORE + _LONE_CHARACTER * np.array([len(word) == 1 for word in usage.words])
    for _ in range(_ROUNDS):
        scores = np.array(list(map(usage.scores, meanings, members)))
        scores *= is_open[:, None] & ~misfits
        (joining,) = (is_free & (scores.max(axis=0) > bars)).nonzero()
        members[scores[:, joining].argmax(axis=0), joining], is_free[joining] = True, False
    return {usage.words[word]: names[topic] for topic, word in np.argwhere(members).tolist()}
