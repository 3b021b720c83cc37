"""Find stored words by their characters and by each way in which those are read."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import replace
from functools import cached_property

import numpy as np

from poj._utils.cache import Memo
from poj.orthography.scan import HAN, has_han, require_text
from poj.reader.units import points_of, text_of
from poj.tokenizer.query import LONGEST_QUERY, Query
from poj.vectors.syllables import is_han, reading_of
from poj.vectors.vocabulary import Vocabulary

# The reading that a character has alone wins with this many uses for each of its commonest's.
_NEARLY_AS_COMMON = 0.6
_LABEL = re.compile(rf"(.*\S)([ |])([{HAN}]+)|([{HAN}]+)( )(.*)")


class Readings:
    """Other accents are looked for among the `commonest` words, in time proportional to that."""

    def __init__(self, vocabulary: Vocabulary, commonest: int) -> None:
        self._vocabulary, self._commonest = vocabulary, commonest
        self.in_other_accents = Memo(self._in_other_accents)
        self._tokenizer = replace(vocabulary.tokenizer, tones="written")

    def uses(self, word: str) -> int:
        row = self._vocabulary.rows.get(word)
        return 0 if row is None else int(self._vocabulary.counts[row])

    @cached_property
    def _by_characters(self) -> dict[str, list[str]]:
        vocabulary, words = self._vocabulary, defaultdict(list)
        for row in vocabulary.commonest_rows:
            words[vocabulary.characters[row]].append(vocabulary.words[row])
        return words

    def written_as(self, characters: str) -> list[str]:
        """Return the stored words that have these characters, the commonest first."""
        return self._by_characters.get(characters, []) if characters else []

    def plain(self, typed: str) -> str:
        """Turn a label such as `káu 狗` or `káu|狗` into its stored word, or else its characters.

        Anything else, such as the phrase `ài 食`, is returned as it is.
        """
        require_text(typed)
        label = _LABEL.fullmatch(typed.strip()) if len(typed) <= LONGEST_QUERY else None
        if not label or typed in self._vocabulary.rows:
            return typed
        reading, mark, characters = label.group(1, 2, 3) if label[1] else label.group(6, 5, 4)
        if has_han(reading):
            return typed
        query = Query(reading, self._tokenizer)
        said = " ".join(query.tokens)
        for word in self.written_as(characters):
            if reading_of(word) in (reading, said):
                return word
        if len(query.units) == len(characters) and " " not in reading:
            word = Query(f"{reading}|{characters}", self._tokenizer).whole
            # A tokenizer of sounds would take any characters for those of `reading`.
            if word in self._vocabulary.rows and (mark == "|" or self._tokenizer.unit == "lemma"):
                return word
        sounds = text_of(query.analysis.sounds[query.units])
        written = Query(characters, self._tokenizer)
        is_read_so = sounds == text_of(written.analysis.sounds[written.units])
        return characters if is_read_so or (mark == "|" and " " in reading) else typed

    def resolve(self, typed: str) -> list[str]:
        """As `Vocabulary.resolve`, but a character with two common readings is read as if alone.

        Their counts come from reading a corpus, so a narrow lead says little.
        """
        words = self._vocabulary.resolve(typed)
        if len(words) == len(typed.strip()) == 1 and words != [typed] and is_han(typed.strip()):
            alone = Query(typed, self._tokenizer).whole
            is_same = self._vocabulary.han(alone) == self._vocabulary.han(words[0])
            if is_same and self.uses(alone) > _NEARLY_AS_COMMON * self.uses(words[0]):
                return [alone]
        return words

    @cached_property
    def _by_length(self) -> dict[int, list[str]]:
        vocabulary, words = self._vocabulary, defaultdict(list)
        for row in vocabulary.commonest_rows[: self._commonest]:
            if is_han(characters := vocabulary.han(vocabulary.words[row])):
                words[len(characters)].append(vocabulary.words[row])
        return words

    def _in_other_accents(self, typed: str) -> list[str]:
        """Return the words that can be said so but are stored otherwise, the commonest first.

        `teh` gives `leh` 咧, and `kue-á` gives `ke-á` 雞仔.
        """
        if self._tokenizer.unit != "lemma" or has_han(typed):
            return []
        query = Query(typed, self._tokenizer)
        sounds, stages = query.analysis.sounds[query.units], query.analysis.stages
        if not query.is_unbroken or not (words := self._by_length.get(len(sounds))):
            return []
        characters = points_of("".join(map(self._vocabulary.han, words)))
        usual = stages.lemmas.usual(characters, np.tile(sounds, len(words)))
        usual = usual.reshape(len(words), len(sounds), 2)
        if len(sounds) == 1:  # Some readings belong to a word, and not to its character.
            lemmas = (stages.lemmas.of_word[text_of(one.ravel())] for one in usual)
            found = [word for word, lemma in zip(words, lemmas, strict=True) if word == lemma]
        else:
            (changed,) = (usual[:, :, 1] != sounds).any(axis=1).nonzero()
            said = {words[at]: stages.inventory.token(text_of(usual[at, :, 1])) for at in changed}
            found = [word for word, token in said.items() if reading_of(word) == token]
        return [word for word in found if reading_of(word) not in query.tokens]
