"""Find where an analysed batch of texts has a query's word, or its sound."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from poj.reader import units as unit
from poj.reader.analysis import NO_BREAK, Analysis, Words
from poj.reader.units import Array, text_of
from poj.tokenizer import Tokenizer
from poj.tokenizer.query import Query
from poj.vectors.syllables import characters_of, is_han, label
from poj.vectors.vocabulary import homophone_note

Span = tuple[int, int]


class Matcher:
    """A match is a stretch of units, however the text cuts it into words.

    `passed_over` counts the characters of stretches that only sound like the query.
    """

    def __init__(
        self, typed: str, tokenizer: Tokenizer, sound: bool = False, inside: bool = False
    ) -> None:
        self.query = query = Query.of(typed, tokenizer)
        self.by_sound = sound or tokenizer.unit != "lemma"
        self.passed_over = Counter[str]()
        self.tokenizer, self._inside = tokenizer, inside or tokenizer.unit == "syllable"
        self._phrases = [query.words, *[[query.whole]] * query.is_unbroken]
        kinds = query.analysis.units.kinds[query.units]
        # All foreign words have one code, and so have all numbers.
        self._has_codes = bool((kinds >= unit.HAN).all())
        self._sounds = text_of(query.analysis.sounds[query.units])
        self._characters = text_of(query.usual[:, 0])
        if not query.names_characters:
            self._characters = "".join(characters_of(one, tokenizer.joiner) for one in query.words)

    @property
    def han(self) -> str:
        """The query's characters: those typed, or else its words' usual ones."""
        usual = (characters_of(word, self.tokenizer.joiner) for word in self.query.words)
        return self.query.typed if self.query.is_all_han else "".join(usual)

    @property
    def sought(self) -> str:
        """Name what is looked for, in a message."""
        if self.by_sound:
            return f"The sound {' '.join(self.query.tokens)}"
        return label(" ".join(self.query.words), self.han)

    def homophone_note(self) -> str:
        """Name the words that a romanised query has passed over so far, with their counts."""
        passed = self.passed_over.most_common()
        others = [f"{han} ({count:,})" for han, count in passed if is_han(han)]
        return "" if self.query.names_characters else homophone_note(self.sought, others)

    def spans(self, analysis: Analysis) -> list[Span]:
        """Return the first and last unit of each match, in order."""
        words = self.tokenizer.words_of(analysis)
        found = set[Span]()
        for phrase in self._phrases:
            found.update(phrase_spans(phrase, _positions(phrase[0], words.norms), analysis, words))
        if not self._has_codes:
            return sorted(found)
        alike = self._stretches(self._sounds, analysis.sounds, analysis, words)
        if self.query.is_all_han:
            # Characters that are written just so are found in any reading.
            found |= self._stretches(self.query.typed, analysis.units.written, analysis, words)
        if self.by_sound:
            return sorted(found | alike)
        same = self._stretches(self._characters, analysis.usual[:, 0], analysis, words)
        accent = text_of(self.query.usual[:, 1])
        # The same characters count where they are read alike, or differ only in accent.
        found |= same & (alike | self._stretches(accent, analysis.usual[:, 1], analysis, words))
        kept = ~analysis.neutral_signs
        for first, last in alike - found:
            within = slice(first, last + 1)
            self.passed_over[text_of(analysis.characters[within][kept[within]])] += 1
        return sorted(found)

    def _stretches(self, key: str, points: Array, analysis: Analysis, words: Words) -> set[Span]:
        """Find a key in a column of the units. A sign stops a match, unless it is a `--`."""
        (kept,) = (~analysis.neutral_signs).nonzero()
        matches = re.finditer(f"(?={re.escape(key)})", text_of(points[kept])) if key else ()
        starts = np.array([match.start() for match in matches], np.intp)
        firsts, lasts = kept[starts], kept[starts + len(key) - 1]
        if not self._inside:
            whole = np.isin(firsts, words.firsts) & np.isin(lasts, words.lasts)
            firsts, lasts = firsts[whole], lasts[whole]
        return set(zip(firsts.tolist(), lasts.tolist(), strict=True))


def _positions(word: str, norms: list[str]) -> Iterator[int]:
    at = -1
    for _ in range(norms.count(word)):
        yield (at := norms.index(word, at + 1))


def phrase_spans(
    phrase: list[str], starts: Iterable[int], analysis: Analysis, words: Words
) -> Iterator[Span]:
    """Find a run of words with no punctuation between them. Its first word is at `starts`."""
    size = len(phrase)
    if size > 1:
        starts = (at for at in starts if words.norms[at : at + size] == phrase)
    found = np.fromiter(starts, np.intp)
    for step in range(1, size):
        found = found[analysis.breaks[words.firsts[found + step]] == NO_BREAK]
    return zip(words.firsts[found].tolist(), words.lasts[found + size - 1].tolist(), strict=True)


def locate(span: Span, analysis: Analysis) -> tuple[int, int, int]:
    """Return which text holds a span of units, and the span's start and end in that text."""
    start, end = int(analysis.units.starts[span[0]]), int(analysis.ends[span[1]])
    row = bisect_right(analysis.offsets, start) - 1
    return row, start - analysis.offsets[row], end - analysis.offsets[row]
