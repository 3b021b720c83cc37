"""The Hokkien words for a Mandarin or English one, by the shipped sentence model."""

from __future__ import annotations

import re
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from poj.arrays import Floats, highest
from poj.display import Records
from poj.orthography import parse_syllable
from poj.tokenizer.query import LONGEST_QUERY
from poj.vectors.syllables import is_han, reading_of
from poj.vectors.vocabulary import Vocabulary

_COMMONEST = 30_000
# A common word is a likelier translation than a rare one that means just the same.
_COUNT_WEIGHT, _COMMON_COUNT = 0.04, 3000
_LEAST_COSINE = 0.6
# A Hokkien compound has the same script as a Mandarin word, so that needs more evidence.
_LEAST_COSINE_OF_MANDARIN = 0.78
_FIRST_FEW = 3
# A character that is rarely a word by itself is no sign of a Hokkien compound.
_USUAL_COUNT = 300
_ENGLISH = re.compile("[A-Za-z' ]+")


class Translation(NamedTuple):
    """A Hokkien word for `translation_of`. `score` is their cosine in the sentence model."""

    word: str
    score: float
    han: str
    count: int  # type: ignore[assignment]
    translation_of: str


class Translator:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    @cached_property
    def _candidates(self) -> tuple[list[str], Floats]:
        """The commonest word for each Han form, and its meaning."""
        vocabulary, by_form = self._vocabulary, dict[str, str]()
        for row in vocabulary.commonest_rows[:_COMMONEST]:
            word = vocabulary.words[row]
            by_form.setdefault(vocabulary.han(word) or reading_of(word), word)
        return list(by_form.values()), _meanings(list(by_form))

    def translations(self, typed: str, k: int) -> Records[Translation]:
        """One character of a Mandarin word is no translation of it."""
        typed = typed.strip()
        found = self._closest(typed, k + len(typed))
        whole = [one for one in found if one.han in ("", typed) or one.han not in typed]
        return Records(whole[:k])

    def _closest(self, typed: str, k: int) -> Records[Translation]:
        meaning = _meanings([typed])[0]
        if len(typed) > LONGEST_QUERY or not meaning.any():
            return Records()
        vocabulary, (words, meanings) = self._vocabulary, self._candidates
        cosines = np.einsum("ij,j->i", meanings, meaning).clip(max=1)
        (close,) = (cosines >= _LEAST_COSINE).nonzero()
        counts = vocabulary.counts[[vocabulary.rows[words[place]] for place in close]]
        ranks = cosines[close] + _COUNT_WEIGHT * np.log1p(np.minimum(counts, _COMMON_COUNT))
        best = ((words[close[n]], cosines[close[n]], counts[n]) for n in highest(ranks, k))
        return Records(
            Translation(word, float(cosine), vocabulary.han(word), int(count), typed)
            for word, cosine, count in best
        )

    def is_foreign(self, typed: str, words: list[str]) -> bool:
        """Tell whether a query, which resolves to `words`, is Mandarin or English that translates.

        Vectors of tokens answer as they always have.
        """
        typed, rows = typed.strip(), self._vocabulary.rows
        are_stored = all(word in rows for word in words)
        if self._vocabulary.tokenizer.unit != "lemma" or (are_stored and len(words) <= 1):
            return False
        if _ENGLISH.fullmatch(typed):
            has_foreign_word = not all(map(_is_hokkien, words))
            return has_foreign_word and not are_stored and bool(self.translations(typed, 1))
        if not is_han(typed) or not (found := self._closest(typed, _FIRST_FEW)):
            return False
        # A compound is closest to its own parts, and to other compounds of them.
        found = (
            Records(one for one in found if len(one.han) > 1 or one.count >= _USUAL_COUNT) or found
        )
        _, cosine, han, *_ = max(found, key=lambda one: one.score)
        is_akin = han in typed or any(a + b in han for a, b in pairwise(typed))
        return cosine >= _LEAST_COSINE_OF_MANDARIN and not is_akin


def _is_hokkien(word: str) -> bool:
    return all(map(parse_syllable, re.split("[-_]", reading_of(word))))


def _meanings(texts: list[str]) -> Floats:
    from poj.search.embedder import load_embedder
    from poj.search.terms import terms_in_batches

    return np.concatenate(list(map(load_embedder().encode_terms, terms_in_batches(texts))))
