"""How often each word is used, learned from the corpora. Words are strings of syllable codes."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from functools import partial

import numpy as np

from poj._utils.cache import Memo
from poj.reader import codes
from poj.reader.codes import LONGEST_WORD
from poj.reader.learned.archive import SortedLines
from poj.reader.units import Array, text_of

_UNKNOWN_WORD_SHARE = 0.05
_USER_WORD_COUNT = 1e5


class Lexicon:
    """Counts of words as written, and of words with their tones left out.

    `unmarked` are the Ministry's longer words that take no tone mark.
    """

    def __init__(self, arrays: Mapping[str, Array], own_words: Iterable[str] = ()) -> None:
        """`own_words` are the user's, which outweigh any other reading of their letters."""
        self._arrays = arrays
        self._words = SortedLines(arrays["words"], partial(codes.with_tone, tones=0))
        self._total = float(arrays["counts"].sum())
        self._own = [form for word in own_words for form in (word, codes.without_tones(word))]
        self.bucket = Memo(self._count_bucket)
        self.unmarked = frozenset(text_of(arrays["unmarked"]).split())
        shares = text_of(arrays["english"]).split(), arrays["english_shares"].tolist()
        self.english: dict[str, float] = dict(zip(*shares, strict=True))

    def _count_bucket(self, letters: str) -> dict[str, float]:
        """Count the words whose first syllable has these letters, with their tones and without."""
        if codes.has_tone(letters):
            return self.bucket[codes.without_tones(letters)]
        first, points = self._words.points(letters)
        words = text_of(points).split()
        bare = text_of(np.where(points == ord("\n"), points, codes.with_tone(points, 0))).split()
        uses = self._arrays["counts"][first : first + len(words)].tolist()
        counts = dict(zip(words, uses, strict=True))
        for word, count in zip(bare, uses, strict=True):
            counts[word] = counts.get(word, 0) + count
        own = (word for word in self._own if codes.without_tones(word[0]) == letters)
        counts |= dict.fromkeys(own, _USER_WORD_COUNT)
        return counts

    def count(self, word: str) -> float:
        return self.bucket[word[0]].get(word, 0.0)

    def log_share(self, word: str) -> float:
        """How likely a running word is to be this one. Unknown words go by their syllables."""
        if count := self.count(word):
            return math.log(count / self._total)
        syllables = (math.log((self.count(code) + 0.1) / self._total) for code in word)
        return math.log(_UNKNOWN_WORD_SHARE) + sum(syllables)

    def segment(self, syllables: str) -> list[str]:
        """Cut a run of syllables into the likeliest known words."""
        best = [(0.0, 0)]
        for end in range(1, len(syllables) + 1):
            best.append(
                max(
                    (best[start][0] + self.log_share(syllables[start:end]), start)
                    for start in range(max(0, end - LONGEST_WORD), end)
                    if start == end - 1 or self.count(syllables[start:end])
                )
            )
        words, end = [], len(syllables)
        while end:
            words.append(syllables[best[end][1] : end])
            end = best[end][1]
        return words[::-1]
