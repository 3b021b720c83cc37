"""Score fusion: a weighted sum of dense (cosine) and sparse (BM25) scores."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from poj._utils.arrays import Floats, Integers
from poj.features.inverted_index import BM25Scores
from poj.search.indexing import Passages

# A column for each score. The rows are for a query whose words the collection lacks, for one
# whose words are in short texts, and for one whose words are in long texts.
# `python -m scripts.sentences --validate` fits them.
WEIGHTS = np.array([[36, 18, 0, 0], [11, 19, 49, 24], [9, 3, 58, 0]], np.float32)


class HybridScores(NamedTuple):
    """`by_text` has a column for each text and a row for each score.

    The scores are the cosine of the whole text and of its best passage, and then the same two
    of BM25. For a short text, the two are one.
    """

    by_text: Floats
    cosines: Floats
    bm25: Floats
    bounds: Integers
    coverage: float

    @classmethod
    def of(
        cls, passages: Passages, cosines: Floats, floor: float, words: BM25Scores
    ) -> HybridScores:
        """`floor` is the cosine that the model gives to unrelated texts, and becomes 0."""
        firsts = passages.bounds[:-1]

        def rescaled(values: Floats) -> Floats:
            return (values - floor * (values != 0)) / (1 - floor) if floor else values

        wholes: list[Any] = [cosines, words.by_text]
        parts = [rescaled(cosines), words.by_passage]
        bests = parts
        if len(firsts) < len(cosines):
            wholes[0] = np.add.reduceat(cosines, firsts) / passages.norms
            bests = [np.maximum.reduceat(part, firsts) for part in parts]
        by_text = np.array([rescaled(wholes[0]), bests[0], wholes[1], bests[1]], np.float32)
        return cls(by_text, parts[0], parts[1], passages.bounds, words.coverage)

    @property
    def gates(self) -> Floats:
        """How far each row of `WEIGHTS` applies to this query and collection."""
        shortness = self.by_text.shape[1] / len(self.cosines)
        coverage = 1 - (1 - self.coverage) ** 2  # One missing word in several means little.
        return np.array(
            [1 - coverage, coverage * shortness, coverage * (1 - shortness)], np.float32
        )

    @property
    def weights(self) -> Floats:
        weights: Floats = self.gates @ WEIGHTS
        weights /= weights.sum()
        return weights

    def text_scores(self) -> Floats:
        return self.weights @ self.by_text

    def best_passage(self, text: int) -> int:
        own = slice(self.bounds[text], self.bounds[text + 1])
        by_meaning, by_words = self.weights.reshape(2, -1).sum(axis=1)
        scores = by_meaning * self.cosines[own] + by_words * self.bm25[own]
        scores[scores == 0] = -np.inf  # A passage with no word must not beat a poor match.
        return int(own.start + scores.argmax())
