"""Find the stored words that a mistyped one may stand for."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from poj.orthography.checking import closest
from poj.orthography.scan import HAN
from poj.orthography.syllable import separate_tones

_SUGGESTIONS = 5


class Suggester:
    def __init__(self, words: Sequence[str]) -> None:
        self._by_letters: dict[str, list[str]] = defaultdict(list)
        for letters, word in zip(_letters("\n".join(words)).split("\n"), words, strict=True):
            self._by_letters[letters].append(word)

    def other_tones(self, word: str) -> list[str]:
        return self._by_letters.get(_letters(word), [])

    def suggest(self, word: str) -> tuple[str, ...]:
        found = list(self.other_tones(word))
        if len(found) < _SUGGESTIONS:
            for letters in closest(_letters(word), self._by_letters.keys(), _SUGGESTIONS):
                found += self._by_letters[letters]
        return tuple(dict.fromkeys(found))[:_SUGGESTIONS]

    def one_letter_from(self, word: str) -> list[str]:
        """Return the suggestions that differ by one letter at most, tones apart."""
        from rapidfuzz.distance import OSA

        letters = _letters(word)
        return [one for one in self.suggest(word) if OSA.distance(letters, _letters(one)) <= 1]


def _letters(text: str) -> str:
    return re.sub(rf"[-_ ]|\|[{HAN}]+", "", separate_tones(text)[0])
