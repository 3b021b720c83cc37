"""Find the stored words that another accent says as a query is spelled."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property

import numpy as np

from poj._utils.cache import Memo
from poj.orthography.scan import has_han
from poj.reader.units import points_of, text_of
from poj.vectors.syllables import is_han, reading_of
from poj.vectors.vocabulary import Vocabulary


class OtherAccents:
    """Looks among the `commonest` words, in time proportional to that."""

    def __init__(self, vocabulary: Vocabulary, commonest: int) -> None:
        self._vocabulary, self._commonest = vocabulary, commonest
        self.said_as = Memo(self._said_as)

    def commoner(self, typed: str, word: str, times: int = 1) -> list[str]:
        """Return the words said as `typed` that are over so many `times` as common as `word`."""
        uses = self._vocabulary.uses
        return [one for one in self.said_as[typed] if uses(one) > times * uses(word)]

    @cached_property
    def _by_length(self) -> dict[int, list[str]]:
        vocabulary, words = self._vocabulary, defaultdict(list)
        for row in vocabulary.commonest_rows[: self._commonest]:
            if is_han(characters := vocabulary.han(vocabulary.words[row])):
                words[len(characters)].append(vocabulary.words[row])
        return words

    def _said_as(self, typed: str) -> list[str]:
        """Return the words that can be said so but are stored otherwise, the commonest first.

        `teh` gives `leh` 咧, and `kue-á` gives `ke-á` 雞仔.
        """
        if self._vocabulary.tokenizer.unit != "lemma" or has_han(typed):
            return []
        query = self._vocabulary.as_written(typed)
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
