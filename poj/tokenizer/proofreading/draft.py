"""A batch of lines as the reader took them, with what several of the checks ask about it."""

from __future__ import annotations

from bisect import bisect_right
from functools import cache, cached_property
from itertools import filterfalse

import numpy as np

from poj.orthography import Syllable, spell
from poj.orthography.case import is_in_capitals, match_case
from poj.orthography.checking import in_writers_digits, romanisation
from poj.orthography.foreign import opens_sentence
from poj.orthography.leaning import leaning_to_poj
from poj.orthography.problems import Finding, Kind
from poj.orthography.syllable import PARSED
from poj.orthography.transcriptions import system_of
from poj.reader import units as unit
from poj.reader.regional_finals import fold_regional
from poj.reader.units import Array, points_of, text_of
from poj.tokenizer.core import Tokenizer
from poj.tokenizer.variants import Span

_FEWEST_FOR_HABIT = 3
_NEAR = 20  # units


def is_habit(departures: int, usual: int) -> bool:
    """What a writer does again and again, and more often than not, is a choice and no slip."""
    return departures >= _FEWEST_FOR_HABIT and departures > usual


class Draft:
    """Each text of the `analysis` is one line. A span is the units from `first` to before `end`."""

    def __init__(self, lines: list[str], tokenizer: Tokenizer) -> None:
        self.tokenizer, self.analysis = tokenizer, tokenizer.analyze(lines)
        self.units, self.text = self.analysis.units, self.analysis.text
        self.stages = self.analysis.stages
        self._leaning_of_line = cache(leaning_to_poj)

    @cached_property
    def lines(self) -> Array:
        """Each unit's line. The breaks round a line go with it."""
        numbers: Array = self.analysis.bounds.searchsorted(
            np.arange(len(self.units.kinds)), "right"
        )
        return (numbers - 1).clip(0, len(self.analysis.texts) - 1)

    @cached_property
    def typed(self) -> Array:
        """Each unit's sound, but with no tone restored."""
        typed, is_bare = self.units.read.copy(), self.units.kinds == unit.TONELESS
        bare = text_of(self.units.written[is_bare])
        typed[is_bare] = points_of(self.stages.inventory.as_written(bare))
        return fold_regional(typed, self.stages.inventory)

    @cached_property
    def spoken(self) -> str:
        """The units' sounds as text, to be sliced into the words that the lexicon counts."""
        return text_of(self.analysis.sounds)

    @cached_property
    def shows_tones(self) -> Array:
        """Whether each unit's line has a tone written on it."""
        counts: Array = np.bincount(self.lines, self.units.marked())[self.lines]
        return counts > 0

    @cached_property
    def is_open(self) -> Array:
        """The user's words, people's names and words with a gloss are meant as they stand."""
        is_open: Array = (self.units.roles == unit.PLAIN) & (self.units.given == 0)
        return is_open

    @cached_property
    def romanised_words(self) -> list[Span]:
        """The spans of the words in Tâi-lô or POJ that are open to doubt."""
        units = self.units
        (firsts,) = (units.links == unit.BREAK).nonzero()
        is_plain = (units.kinds >= unit.SYLLABLE) & self.is_open
        is_plain &= ~np.array([*map(bool, map(system_of, self.analysis.texts))])[self.lines]
        (numbers,) = np.logical_and.reduceat(is_plain, firsts).nonzero()
        firsts, ends = firsts[numbers], firsts[numbers + 1]
        # A hyphen at the end of a line leaves a part of a word on each side.
        is_broken = np.append(units.written[2:] == ord("\n"), [False, False])
        is_broken[:-1] &= (units.written[1:] == ord("-")) & (units.kinds[:-1] >= unit.SYLLABLE)
        is_whole = ~is_broken[ends - 1] & ~is_broken[(firsts - 4).clip(0)]
        return list(zip(firsts[is_whole].tolist(), ends[is_whole].tolist(), strict=True))

    def source(self, first: int, end: int) -> str:
        return self.text[self.units.starts[first] : self.analysis.ends[end - 1]]

    def gap(self, place: int) -> str:
        """Return what stands between a unit and the one before it."""
        return self.text[self.analysis.ends[place - 1] : self.units.starts[place]]

    def is_name(self, first: int) -> bool:
        """Has this word a capital that its place does not explain?"""
        start = int(self.units.starts[first])
        return self.text[start].isupper() and not opens_sentence(self.text, start)

    def leans_to_poj(self, first: int, end: int) -> bool:
        """Judge by a word's own letters, or else by its line's."""
        line = self.analysis.texts[self.lines[first]]
        return (leaning_to_poj(self.source(first, end)) or self._leaning_of_line(line)) > 0

    def in_characters(self, first: int, characters: str) -> str:
        """Write these in the place of as many units, with the hyphens that stood between them."""
        gaps = map(self.gap, range(first + 1, first + len(characters)))
        return "".join(map(str.__add__, characters, [*gaps, ""]))

    def respelled(self, first: int, end: int, changed: dict[int, Syllable], is_poj: bool) -> str:
        """Write a word with other syllables in some places, in its writer's notation and case."""
        written, pieces = self.source(first, end), []
        has_digits = any(map(str.isdigit, written)) or (
            written.isascii() and self._has_tone_digits(first)
        )
        for place in range(first, end):
            piece = self.source(place, place + 1)
            if place in changed:
                in_digits = has_digits and (piece.isascii() or any(map(str.isdigit, piece)))
                spelled = spell(changed[place], romanisation(is_poj, in_digits))
                if in_digits and PARSED[piece] != changed[place]:  # Only the tone is new.
                    spelled = "".join(filterfalse(str.isdigit, piece)) + spelled[-1]
                spelled = spelled if piece[-1] in "14¹⁴１４" else spelled.rstrip("14")
                spelled = in_writers_digits(spelled, written)
                piece = match_case(spelled, piece, is_in_capitals(written))
            pieces += [self.gap(place) if place > first else "", piece]
        return "".join(pieces)

    def _has_tone_digits(self, place: int) -> bool:
        near = range(max(place - _NEAR, 0), min(place + _NEAR, len(self.lines)))
        return any(
            self.text[self.analysis.ends[one] - 1].isdigit()
            for one in near
            if self.units.kinds[one] == unit.SYLLABLE and self.lines[one] == self.lines[place]
        )

    def finding(
        self, first: int, end: int, kind: Kind, suggestions: list[str], is_clear: bool
    ) -> Finding:
        start = int(self.units.starts[first])
        line = bisect_right(self.analysis.offsets, start) - 1
        column = start - self.analysis.offsets[line]
        return Finding(line, column, self.source(first, end), kind, suggestions, is_clear)
