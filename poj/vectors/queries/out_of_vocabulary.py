"""Compose an out-of-vocabulary word's vector from the stored words that share its syllables."""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise

import numpy as np

from poj._utils.arrays import Floats, row_lengths, unit_rows
from poj._utils.cache import Memo
from poj.vectors.syllables import morphemes_of, syllables_of
from poj.vectors.vocabulary import Vocabulary

_MOST_SYLLABLES = 12


class Composer:
    def __init__(self, vocabulary: Vocabulary, matrix: Floats) -> None:
        self._matrix, self._joiner = matrix, vocabulary.tokenizer.joiner
        lengths = row_lengths(matrix)
        self._usual_length = lengths.mean()
        self._weights = (np.log(vocabulary.counts + 2.0) / lengths).astype(np.float32)
        self._holders: dict[str, list[int]] = defaultdict(list)
        for row, word in enumerate(vocabulary.words):
            syllables = syllables_of(word, self._joiner)
            for part in {*syllables, *_pairs(syllables), *vocabulary.characters[row]}:
                self._holders[part].append(row)
        self._part_vectors = Memo(self._part_vector)

    def compose(self, word: str) -> Floats | None:
        """Return None unless the word has several syllables and every one has been seen."""
        syllables = syllables_of(word, self._joiner)
        if not 1 < len(syllables) <= _MOST_SYLLABLES:
            return None
        if not all(syllable in self._holders for syllable in syllables):
            return None
        named = zip(morphemes_of(word, self._joiner), syllables, strict=True)
        parts = [morpheme if morpheme in self._holders else sound for morpheme, sound in named]
        parts += [pair for pair in _pairs(syllables) if pair in self._holders]
        total = np.sum([self._part_vectors[part] for part in parts], axis=0)
        return unit_rows(total) * self._usual_length if total.any() else None

    def _part_vector(self, part: str) -> Floats:
        # A plain mean is short when the words disagree, so vague syllables count for less.
        rows = self._holders[part]
        mean: Floats = self._weights[rows] @ self._matrix[rows] / (len(rows) + 1)
        return mean


def _pairs(syllables: list[str]) -> list[str]:
    return list(map("-".join, pairwise(syllables)))
