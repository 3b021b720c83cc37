"""Give a query its vector: stored, composed from its parts, or that of its translation."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from poj._utils.arrays import Floats, Mask, row_lengths, unit_rows
from poj.errors import UnknownWordError
from poj.orthography.scan import has_han
from poj.vectors.queries.accents import OtherAccents
from poj.vectors.queries.out_of_vocabulary import Composer
from poj.vectors.queries.readings import resolve_reading, without_label
from poj.vectors.queries.translation import Translator
from poj.vectors.vocabulary import Vocabulary, homophone_note

logger = logging.getLogger("poj")

_EVERYDAY_WORDS = 200


class Match(NamedTuple):
    """The word that a query stands for, or a phrase's words with spaces between.

    `composed` says that the model never saw it, and made its vector from its parts.
    """

    word: str
    vector: Floats
    composed: bool


class Finder:
    """The work behind `Vectors.find` and `Vectors.lookup`."""

    def __init__(self, vocabulary: Vocabulary, matrix: Floats) -> None:
        self.vocabulary, self._matrix = vocabulary, matrix
        self._accents = OtherAccents(vocabulary, _EVERYDAY_WORDS)
        self.translator = Translator(vocabulary)

    @cached_property
    def _composer(self) -> Composer:
        return Composer(self.vocabulary, self._matrix)

    def resolve(self, typed: str) -> list[str]:
        """Return the word that a query stands for, stored or not, or the words of a phrase."""
        return resolve_reading(without_label(typed, self.vocabulary), self.vocabulary)

    def is_foreign(self, typed: str) -> bool:
        return self.translator.is_foreign(without_label(typed, self.vocabulary))

    def find(self, typed: str) -> Match:
        words = self.resolve(typed)
        if not words:
            raise UnknownWordError(f"Expected a word, but got {typed[:40]!r}.")
        if self.is_foreign(typed):
            (best,) = self.translator.translations(without_label(typed, self.vocabulary), 1)
            words = [best.word]
        for word in words:
            self._require(word, typed)
        if (row := self.vocabulary.rows.get(found := " ".join(words))) is not None:
            return Match(found, self._matrix[row].copy(), False)
        return Match(found, self.lookup([found])[0][0], True)

    def announced(self, typed: str, homophones: bool) -> Match:
        match, label = self.find(typed), self.vocabulary.label
        if match.composed:
            parts = match.word.split()
            source = " + ".join(map(label, parts)) if len(parts) > 1 else "syllables"
            logger.warning("%s is not stored: its vector was composed from %s.", typed, source)
        elif self.is_foreign(typed):
            logger.warning(
                "%s is not stored: taking its translation, %s.", typed, label(match.word)
            )
        elif homophones and (others := self._homophones(typed, match.word)):
            logger.warning("%s", homophone_note(label(match.word), list(map(label, others))))
        return match

    def _homophones(self, typed: str, word: str) -> list[str]:
        """A syllable may also be a commoner word in another accent, as `teh` is 咧."""
        alike = self.vocabulary.homophones(typed, word)
        accents = [] if "-" in word else self._accents.commoner(typed, word)
        return [one for one in accents if one not in alike] + alike

    def _require(self, word: str, typed: str) -> None:
        if word in self.vocabulary.rows:
            return
        # A stored word with other tones is likelier to be meant than a new compound.
        is_certain = self.vocabulary.tokenizer.unit == "lemma" and has_han(typed)
        is_meant = is_certain or not self.vocabulary.suggester.other_tones(word)
        if is_meant and self._compose(word) is not None:
            return
        suggestions = self.vocabulary.suggester.suggest(word)
        read = " ".join(self.vocabulary.resolve(typed))
        read_as = "" if read == typed else f", read as {read},"
        remedy = f"Did you mean {', '.join(suggestions)}?" if suggestions else "Check its spelling."
        raise UnknownWordError(f"{typed!r}{read_as} has no vector. {remedy}", suggestions)

    def lookup(self, words: Sequence[str]) -> tuple[Floats, Mask]:
        rows = self.vocabulary.rows_of(words)
        matrix, found = self._matrix[rows], rows >= 0
        for place in np.flatnonzero(~found).tolist():
            vector = self._compose(words[place])
            matrix[place], found[place] = (0, False) if vector is None else (vector, True)
        return matrix, found

    def _compose(self, word: str) -> Floats | None:
        """A phrase is the sum of its words, and an unseen word that of its syllables."""
        if len(words := word.split()) < 2:
            return self._composer.compose(word)
        parts, found = self.lookup(words)
        direction = unit_rows(self.vocabulary.weights(words) @ unit_rows(parts))
        return direction * row_lengths(parts).mean() if found.all() else None
