"""List the words that lie nearest a vector, or that best answer an analogy."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from poj._utils.arrays import Floats, Integers, highest, unit_rows
from poj._utils.cache import Memo
from poj._utils.display import Records
from poj.vectors.associations import Associations
from poj.vectors.queries.analogies import association_bonuses, count_bonuses, parallel_bonuses
from poj.vectors.queries.nearest import NearestRows
from poj.vectors.syllables import syllables_of
from poj.vectors.vocabulary import Vocabulary

_SPARE_ROWS = 4
_RERANKED = 50

_Best = Callable[[int], tuple[Integers, Floats]]  # From a count to rows and their scores.


class Neighbor(NamedTuple):
    """`score` is the cosine, `han` the word's characters and `count` its uses in training."""

    word: str
    score: float
    han: str
    count: int  # type: ignore[assignment]


class Ranking:
    """The work behind `Vectors.nearest` and `Vectors.analogy`."""

    def __init__(self, vocabulary: Vocabulary, matrix: Floats) -> None:
        self._vocabulary, self._matrix = vocabulary, matrix
        self._lengths = Memo(self._length)
        self.rows = NearestRows(matrix)

    def _length(self, word: str) -> int:
        return len(syllables_of(word, self._vocabulary.tokenizer.joiner))

    def key(self, word: str) -> str:
        """What a list shows only once. A token's characters are a guess, so its sound counts."""
        vocabulary = self._vocabulary
        return (vocabulary.tokenizer.unit == "lemma" and vocabulary.han(word)) or word

    def nearest(self, vector: Floats, k: int, skip: Iterable[str]) -> Records[Neighbor]:
        return self._listed(partial(self.rows.closest, vector), k, skip)

    def _listed(self, best: _Best, k: int, skip: Iterable[str]) -> Records[Neighbor]:
        vocabulary, skipped = self._vocabulary, set(map(self.key, skip))
        count = k + _SPARE_ROWS + len(skipped)
        found: Records[Neighbor]
        while True:
            rows, scores = best(count)
            found, seen = Records(), set(skipped)
            counts = vocabulary.counts[rows].tolist()
            for row, score, uses in zip(rows.tolist(), scores.tolist(), counts, strict=True):
                if (key := self.key(word := vocabulary.words[row])) not in seen:
                    seen.add(key)
                    found.append(Neighbor(word, score, vocabulary.han(word), uses))
                if len(found) == k:
                    return found
            if len(rows) == len(vocabulary.words):
                return found
            count *= 2

    @cached_property
    def _count_bonuses(self) -> Floats:
        return count_bonuses(self._vocabulary.counts)

    def analogy(
        self, words: Sequence[str], matrix: Floats, k: int, associations: Associations | None
    ) -> Records[Neighbor]:
        """Answer for the three `words`, whose vectors are the rows of `matrix`."""
        vocabulary, question = self._vocabulary, unit_rows(matrix)
        offset, bonuses = question[1] - question[0] + question[2], self._count_bonuses
        if not associations:
            return self._listed(lambda count: self.rows.closest(offset, count, bonuses), k, words)
        asked = list(map(vocabulary.rows.get, words))
        bonuses = bonuses + association_bonuses(associations, asked, len(bonuses))

        def reranked(count: int) -> tuple[Integers, Floats]:
            rows, scores = self.rows.closest(offset, max(count, _RERANKED), bonuses)
            listed = [words[1], *(vocabulary.words[row] for row in rows.tolist())]
            lengths = np.array([self._lengths[word] for word in listed])
            scores += parallel_bonuses(question, unit_rows(self._matrix[rows]), lengths)
            order = highest(scores, len(rows))
            return rows[order], scores[order]

        return self._listed(reranked, k, words)
