"""The Hokkien words for a Mandarin or English one, by the shipped sentence model."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np
import regex

from poj._utils.arrays import Floats, highest
from poj._utils.cache import Memo
from poj._utils.display import Records
from poj.features.terms import analyses, terms_of_lemmas
from poj.tokenizer.query import LONGEST_QUERY
from poj.vectors.sentences.embedder import load_embedder
from poj.vectors.syllables import is_han, is_hokkien, reading_of
from poj.vectors.vocabulary import Vocabulary

_COMMONEST = 30_000
# A common word is a likelier translation than a rare one that means just the same.
_COUNT_WEIGHT, _COMMON_COUNT = 0.04, 3000
_LEAST_COSINE = 0.6
# Characters are translated if they are clearly Mandarin, or if they may be and an unlike word
# means much the same. These are the chances of Mandarin, and that word's cosine.
_CLEARLY, _MAYBE, _MUCH_THE_SAME = 0.75, 0.45, 0.78
_LONGEST_IN_DOUBT = 2  # More characters that both languages could write are a compound.
_FIRST_FEW = 5
_SIGNS = r"[\s\p{Po}\p{Ps}\p{Pe}\p{Pi}\p{Pf}]*"
_WITHIN_SIGNS = regex.compile(f"(?s){_SIGNS}(.*?){_SIGNS}")


class Translation(NamedTuple):
    """A Hokkien word for `translation_of`. `score` is their cosine in the sentence model."""

    word: str
    score: float
    han: str
    count: int  # type: ignore[assignment]
    translation_of: str


class Translator:
    """The work behind `Vectors.translations` and `Vectors.is_foreign`."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._verdicts = Memo(self._judge)
        self._respelt = Memo(self._respelling)

    @cached_property
    def _candidates(self) -> tuple[list[str], Floats]:
        """The commonest word for each Han form, and its meaning."""
        vocabulary, by_form = self._vocabulary, dict[str, str]()
        for row in vocabulary.commonest_rows[:_COMMONEST]:
            word = vocabulary.words[row]
            by_form.setdefault(vocabulary.han(word) or reading_of(word), word)
        words, tokenizer = list(by_form.values()), vocabulary.tokenizer
        if tokenizer.unit != "lemma" or tokenizer.joiner != "-" or tokenizer.han == "keep":
            return words, load_embedder().encode_quietly(list(by_form))
        characters = list(map(vocabulary.han, words))
        return words, load_embedder().encode_terms(terms_of_lemmas(words, characters))

    def translations(self, typed: str, k: int) -> Records[Translation]:
        """A part of a Mandarin word is no translation of it, unless the rest is the suffix 子."""
        typed = without_signs(typed)
        found = self._closest(typed, k + len(typed))
        itself = "", typed, typed.removesuffix("子")
        whole = [one for one in found if one.han in itself or one.han not in typed]
        if word := self._respelt[typed]:
            whole = [self._translation(word, typed), *(one for one in whole if one.word != word)]
        return Records(whole[:k])

    def _respelling(self, typed: str) -> str:
        """Return the stored word that Mandarin's characters are read as: 食飯 for 吃飯. Or ""."""
        vocabulary = self._vocabulary
        words = vocabulary.resolve(typed) if is_han(typed) else []
        han = vocabulary.han(words[0]) if len(words) == 1 and words[0] in vocabulary.rows else ""
        if han in ("", typed) or _chance_of_mandarin(typed) <= _CLEARLY:
            return ""
        return words[0] if _chance_of_mandarin(han) <= _MAYBE else ""

    def _translation(self, word: str, typed: str) -> Translation:
        vocabulary, han = self._vocabulary, self._vocabulary.han(word)
        own, asked = load_embedder().encode_quietly([han, typed])
        return Translation(word, min(float(own @ asked), 1), han, vocabulary.uses(word), typed)

    def _closest(self, typed: str, k: int) -> Records[Translation]:
        meaning = load_embedder().encode_quietly([typed])[0]
        if len(typed) > LONGEST_QUERY or not meaning.any():
            return Records()
        vocabulary, (words, meanings) = self._vocabulary, self._candidates
        cosines = np.einsum("ij,j->i", meanings, meaning).clip(max=1)
        (close,) = (cosines >= _LEAST_COSINE).nonzero()
        counts = vocabulary.counts[[vocabulary.rows[words[place]] for place in close]]
        ranks = cosines[close] + _COUNT_WEIGHT * np.log1p(np.minimum(counts, _COMMON_COUNT))
        if typed.isascii() and len(parts := regex.findall(r"[^, -]+", typed)) > 1:
            # 冰 is closer to `ice` than to `ice cream`, and is marked down by the difference.
            to_parts = meanings[close] @ load_embedder().encode_quietly(parts).T
            ranks -= (to_parts.max(axis=1) - cosines[close]).clip(min=0)
        best = ((words[close[n]], cosines[close[n]], counts[n]) for n in highest(ranks, k))
        return Records(
            Translation(word, float(cosine), vocabulary.han(word), int(count), typed)
            for word, cosine, count in best
        )

    def is_foreign(self, typed: str) -> bool:
        """Tell whether a query is Mandarin or English that has a translation.

        Only vectors of lemmas translate unasked, and never a word that they store, unless it
        is typed in Mandarin's characters in place of its own.
        """
        vocabulary = self._vocabulary
        if vocabulary.tokenizer.unit != "lemma":
            return False
        words = vocabulary.resolve(typed)
        is_stored = len(words) <= 1 and all(word in vocabulary.rows for word in words)
        return bool(self._respelt[without_signs(typed)]) if is_stored else self._verdicts[typed]

    def _judge(self, typed: str) -> bool:
        words, typed = self._vocabulary.resolve(typed), without_signs(typed)
        if _is_english(typed):
            are_stored = all(word in self._vocabulary.rows for word in words)
            is_english = not (are_stored or all(map(self._looks_hokkien, words)))
            return is_english and bool(self.translations(typed, 1))
        chance = _chance_of_mandarin(typed) if is_han(typed) else 0
        if chance > _CLEARLY:
            return bool(self.translations(typed, 1))
        if chance <= _MAYBE or len(typed) > _LONGEST_IN_DOUBT:
            return False
        # A Hokkien compound is closest to its own parts, and to longer words that hold it.
        found = self.translations(typed, _FIRST_FEW)
        return any(one.score >= _MUCH_THE_SAME and typed not in one.han for one in found)

    def _looks_hokkien(self, word: str) -> bool:
        """`hak-hauq` is a slip of the finger, and `ice-cream` is not."""
        if is_hokkien(word):
            return True
        near = self._vocabulary.suggester.one_letter_from(word) if "-" in word else []
        return any(is_hokkien(one) and one.count("-") == word.count("-") for one in near)


def without_signs(typed: str) -> str:
    """Drop the spaces and punctuation round a query. A hyphen there may mark the neutral tone."""
    found = _WITHIN_SIGNS.fullmatch(typed) if len(typed) <= LONGEST_QUERY else None
    return found[1] if found else typed


def _is_english(text: str) -> bool:
    from poj.reader.language import in_foreign_letters

    return text.replace("’", "").isascii() and bool(in_foreign_letters(*analyses([text]))[0])


def _chance_of_mandarin(text: str) -> float:
    from poj.reader.language import language_probabilities

    (analysis,) = analyses([text])
    hokkien, mandarin, _ = language_probabilities(analysis)[0].tolist()
    return float(mandarin if mandarin > hokkien else 1 - hokkien)
