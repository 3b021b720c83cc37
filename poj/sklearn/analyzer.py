"""Lemmas and their n-grams, for scikit-learn's vectorizers."""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache

import numpy as np
from sklearn.base import BaseEstimator

from poj._utils.texts import each_text
from poj.errors import InputError
from poj.tokenizer import LEMMATIZER, Tokenizer


class Analyzer(BaseEstimator):  # type: ignore[misc]
    """The `analyzer` of a `CountVectorizer`, `TfidfVectorizer` or `HashingVectorizer`.

    An analyzer gets each text as it was written, before scikit-learn can lower its case.

    Args:
        ngram_range: the fewest and the most words in a feature.
        tokenizer: makes the words. The default gives lemmas.
        stop_words: words to leave out, in any spelling.

    >>> Analyzer(ngram_range=(1, 2))("khoaN3 tian7-iaN2")
    ['khuànn', 'tiān-iánn', 'khuànn tiān-iánn']
    """

    def __init__(
        self,
        ngram_range: tuple[int, int] = (1, 1),
        *,
        tokenizer: Tokenizer = LEMMATIZER,
        stop_words: Collection[str] = (),
    ) -> None:
        self.ngram_range = ngram_range
        self.tokenizer = tokenizer
        self.stop_words = stop_words

    def __call__(self, text: str) -> list[str]:
        """Return the features of `text`."""
        match np.asarray(self.ngram_range).tolist():  # NumPy's integers become Python's.
            case (int(fewest), int(most)) if 1 <= fewest <= most:
                words = self._words(text)
            case other:
                raise InputError(f"`ngram_range` is a pair such as (1, 2), not {other!r}.")
        return [
            " ".join(words[start : start + size])
            for size in range(fewest, min(most, len(words)) + 1)
            for start in range(len(words) - size + 1)
        ]

    def _words(self, text: str) -> list[str]:
        unwanted = _tokens_of(tuple(each_text(self.stop_words)), self.tokenizer)
        return [word for word in self.tokenizer.tokenize(text) if word not in unwanted]


@lru_cache(maxsize=8)
def _tokens_of(words: tuple[str, ...], tokenizer: Tokenizer) -> frozenset[str]:
    return frozenset().union(*tokenizer.tokenize_all(words))
