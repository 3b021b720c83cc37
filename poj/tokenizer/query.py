"""What a typed word or phrase stands for, with no context to go by."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import cached_property

import numpy as np

from poj.errors import InputError
from poj.orthography.scan import HAN, require_text
from poj.reader import units as unit
from poj.reader.analysis import Analysis
from poj.reader.learned.lemmas import BAR
from poj.reader.units import Array, points_of, text_of
from poj.tokenizer.core import Tokenizer

LONGEST_QUERY = 200

_LEMMA = re.compile(rf"([^\s{BAR}]+)\{BAR}([{HAN}]+)")


def split_lemma(word: str) -> tuple[str, str]:
    """Return a word's reading, and the characters that it has after a bar or else ""."""
    found = _LEMMA.fullmatch(word) if BAR in word else None
    return (found[1], found[2]) if found else (word, "")


def lemma_of(analysis: Analysis, sounds: Array, characters: str) -> str:
    """Name the word with these syllables' codes and characters, or the commonest without any.

    The result is "" unless every code is a syllable's.
    """
    lemmas = analysis.stages.lemmas
    rows = lemmas.usual(points_of(characters), sounds) if characters else np.repeat(sounds, 2)
    return lemmas.of_word[text_of(rows.ravel())] if len(sounds) else ""


class Query:
    """A query in one reading. `hōo|雨` gives both a sound and its characters.

    `units` indexes its syllables, characters and foreign words in `analysis`.
    """

    def __init__(self, typed: str, tokenizer: Tokenizer) -> None:
        require_text(typed)
        self.typed, self.tokenizer = typed.strip(), tokenizer
        text, self._named = split_lemma(self.typed)
        if self._named:
            self.tokenizer = replace(tokenizer, tones="written")
        self.analysis = self.tokenizer.analyze([text if len(typed) <= LONGEST_QUERY else ""])
        (self.units,) = (self.analysis.units.kinds >= unit.NUMBER).nonzero()
        if self._named and len(self._named) != len(self.units):
            raise InputError(f"{typed[:40]!r} needs one character for each of its syllables.")

    @classmethod
    def of(cls, typed: str, tokenizer: Tokenizer) -> Query:
        """Read a search. `si` is a word as it stands, so it is not taken for `sī`."""
        written, read = cls.readings(typed, tokenizer)
        if not read.words:
            raise InputError(f"Expected a word or a short phrase, but got {typed[:40]!r}.")
        sounds, tokens = text_of(written.analysis.sounds), written.analysis.words()
        spans = map(slice, tokens.firsts, tokens.lasts + 1)
        is_known = written.analysis.stages.lemmas.is_known
        return written if all(is_known[sounds[span]] for span in spans) else read

    @classmethod
    def readings(cls, typed: str, tokenizer: Tokenizer) -> tuple[Query, Query]:
        """Return the query with its tones as they are written, and with missing ones restored."""
        written = cls(typed, replace(tokenizer, tones="written"))
        return written, written if written.is_all_han else cls(typed, tokenizer)

    @cached_property
    def _is_han(self) -> Array:
        is_han: Array = self.analysis.units.kinds[self.units] == unit.HAN
        return is_han

    @property
    def is_all_han(self) -> bool:
        return bool(self._is_han.all())

    @property
    def names_characters(self) -> bool:
        """Whether the query shows which of several homophones it means."""
        return bool(self._named or self._is_han.any())

    @property
    def is_unbroken(self) -> bool:
        """Whether it has no space or punctuation between its words."""
        return len(self.typed.split()) == 1 and not self.analysis.breaks[self.units[1:]].any()

    @cached_property
    def tokens(self) -> list[str]:
        """The canonical tokens, cut where the writer cut them."""
        return self.analysis.words(
            "word", self.tokenizer.han == "keep", self.tokenizer.joiner
        ).norms

    @cached_property
    def words(self) -> list[str]:
        """The words that the tokenizer would count. A lone one is its commonest homophone."""
        words = self.tokenizer.words_of(self.analysis).norms
        is_lone = len(words) == 1 and not self._is_han.any()
        return (
            [self.whole] if self.tokenizer.unit == "lemma" and (is_lone or self._named) else words
        )

    @cached_property
    def usual(self) -> Array:
        """Each unit's standard character and commonest accent."""
        if not self._named:
            return self.analysis.usual[self.units]
        sounds = self.analysis.sounds[self.units]
        return self.analysis.stages.lemmas.usual(points_of(self._named), sounds)

    @cached_property
    def whole(self) -> str:
        """The one word that the query would be if it were not cut."""
        tokenizer = self.tokenizer
        if tokenizer.unit != "lemma" or (tokenizer.han == "keep" and self._is_han.any()):
            return tokenizer.joiner.join(self.tokens)
        characters = self._named or text_of(self.analysis.characters[self.units])
        sounds = self.analysis.sounds[self.units]
        lemma = lemma_of(self.analysis, sounds, characters if self.names_characters else "")
        return lemma.replace("-", tokenizer.joiner) or tokenizer.joiner.join(self.tokens)
