"""How often each word is used, learned from the corpora. Words are strings of syllable codes."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from itertools import accumulate

import numpy as np

from poj._utils.cache import Memo
from poj.reader import codes
from poj.reader.codes import LONGEST_WORD
from poj.reader.units import Array, text_of

_UNKNOWN_WORD_SHARE = 0.05
_USER_WORD_COUNT = 1e5
_PAGE = 32  # Words are found as in a dictionary: by the head of a page, and then along it.


class Lexicon:
    """Counts of words as written, and of words with their tones left out.

    `unmarked` are the Ministry's longer words that take no tone mark.
    """

    def __init__(self, arrays: Mapping[str, Array], own_words: Iterable[str] = ()) -> None:
        """`own_words` are the user's, which outweigh any other reading of their letters."""
        points, ends = arrays["words"], arrays["words"] == ord("\n")
        # A word a line, sorted by its letters. Both texts have it at the same place.
        self._words = f"\n{text_of(points)}\n"
        self._letters = f"\n{text_of(np.where(ends, points, codes.with_tone(points, 0)))}\n"
        self._pages = [0, *(ends.nonzero()[0][_PAGE - 1 :: _PAGE] + 1).tolist(), len(points) + 1]
        self._headwords = [self._letters[at : at + LONGEST_WORD + 2] for at in self._pages[1:-1]]
        self._uses, self._total = arrays["counts"].data, float(arrays["counts"].sum())
        self._own = _by_letters(own_words)
        self.homographs = Memo(self._count_homographs, capacity=100_000)
        self.unmarked = frozenset(text_of(arrays["unmarked"]).split())
        shares = text_of(arrays["english"]).split(), arrays["english_shares"].tolist()
        self.english: dict[str, float] = dict(zip(*shares, strict=True))

    def _count_homographs(self, letters: str) -> dict[str, float]:
        """Count each word that has these letters, and under the letters themselves, them all.

        The answer is empty only if no word even starts with them.
        """
        counts: dict[str, float] = {}
        line = f"\n{letters}\n"
        page = bisect_left(self._headwords, line)
        start = self._pages[page]
        at = self._letters.find(line[:-1], start, self._pages[page + 1] + len(line))
        if at >= 0:
            row = page * _PAGE + self._letters.count("\n", start, at)
            while self._letters.startswith(line, at):
                end = at + len(line) - 1
                counts[self._words[at + 1 : end]] = self._uses[row]
                at, row = end, row + 1
            counts[letters] = sum(counts.values())
        return {letters: 0.0} | counts | self._own[letters] if letters in self._own else counts

    def count(self, word: str) -> float:
        return self.homographs[codes.without_tones(word)].get(word, 0.0)

    def log_share(self, word: str) -> float:
        """How likely a running word is to be this one. Unknown words go by their syllables."""
        if count := self.count(word):
            return math.log(count / self._total)
        syllables = (math.log((self.count(code) + 0.1) / self._total) for code in word)
        return math.log(_UNKNOWN_WORD_SHARE) + sum(syllables)

    def segment(self, syllables: str) -> list[str]:
        """Cut a run of syllables into the likeliest known words."""
        letters = codes.without_tones(syllables)
        best = [(0.0, 0)] + [(-math.inf, 0)] * len(syllables)
        for start in range(len(syllables)):
            for end in range(start + 1, min(start + LONGEST_WORD, len(syllables)) + 1):
                word, counts = syllables[start:end], self.homographs[letters[start:end]]
                if len(word) == 1 or counts.get(word):
                    best[end] = max(best[end], (best[start][0] + self.log_share(word), start))
                if not counts:
                    break
        words, end = [], len(syllables)
        while end:
            words.append(syllables[best[end][1] : end])
            end = best[end][1]
        return words[::-1]


def _by_letters(own_words: Iterable[str]) -> dict[str, dict[str, float]]:
    """Count the user's words as `homographs` does. Each start of a word has an entry too."""
    counts: dict[str, dict[str, float]] = {}
    for word in own_words:
        letters = codes.without_tones(word)
        for start in accumulate(letters):
            counts.setdefault(start, {})
        counts[letters] |= dict.fromkeys((word, letters), _USER_WORD_COUNT)
    return counts
