"""One text's units as arrays that speech and print may change, and the text that they spell."""

from __future__ import annotations

from dataclasses import dataclass, fields
from functools import cache, partial

import numpy as np

from poj.orthography import System, parse_syllable, spell, tables
from poj.orthography.case import is_in_capitals
from poj.orthography.systems import SCHEMES
from poj.reader import codes
from poj.reader import units as unit
from poj.reader.analysis import Analysis
from poj.reader.codes import Inventory
from poj.reader.units import Array, points_of, previous, text_of

LOWER, TITLE, CAPITALS = range(3)
_GAPS = np.array(["", " ", "-", "--"], object)
_NONE, _SPACE, _HYPHEN, _NEUTRAL = range(4)
_NEARBY = 32  # Enough of a word to tell whether it is in capitals.


@dataclass(slots=True)
class Utterance:
    """An entry for each unit of the analysis, but for the signs of the neutral tone.

    Attributes:
        indices: the unit's index in the analysis.
        kinds: what it was written as.
        points: its syllable's code or, if it has none, its character.
        characters: the Ministry's character for it, if these were asked for.
        joined: it continues a word.
        neutral: it is in the neutral tone.
        roles: whether it is part of a name.
        cases: LOWER, TITLE or CAPITALS.
        gaps: the text before it.
        literals: the text that stands for it, where its point is 0.
    """

    inventory: Inventory
    indices: Array
    kinds: Array
    points: Array
    characters: Array
    joined: Array
    neutral: Array
    roles: Array
    cases: Array
    gaps: Array
    literals: Array

    @classmethod
    def of(cls, analysis: Analysis, with_characters: bool = False) -> Utterance:
        units, written = analysis.units, points_of(analysis.text)
        (kept,) = (~analysis.neutral_signs).nonzero()
        starts, ends, points = units.starts[kept], analysis.ends[kept], units.read[kept]
        joined, is_syllable = units.links[kept] != unit.BREAK, codes.is_syllable(points)
        is_character = (ends - starts == 1) & ~codes.is_syllable(written[starts])
        points = np.where(is_syllable, points, written[starts] * is_character)
        literals = np.empty(len(kept), object)
        _copy_text(literals, points == 0, analysis.text, starts, ends)
        firsts = np.maximum.accumulate(np.arange(len(kept)) * ~joined)
        utterance = cls(
            analysis.stages.inventory,
            kept,
            units.kinds[kept],
            points,
            analysis.usual[kept, 0] if with_characters else points,
            joined,
            analysis.neutral[kept][firsts],
            units.roles[kept],
            np.zeros(len(kept), np.uint32),
            np.empty(len(kept), object),
            literals,
        )
        utterance._find_gaps(analysis.text, written, starts, ends)
        utterance._find_cases(analysis.text, written, starts, ends)
        return utterance

    @property
    def in_word(self) -> Array:
        in_word: Array = self.kinds >= unit.NUMBER
        return in_word

    def point_of(self, spelling: str) -> int:
        return ord(self.inventory.encode(filter(None, [parse_syllable(spelling)])))

    def columns(self) -> list[Array]:
        return [getattr(self, field.name) for field in fields(self)[1:]]

    def words(self) -> tuple[list[str], Array]:
        """Return each word or sign in characters, and the number of each unit's word."""
        (firsts,) = (~self.joined).nonzero()
        characters = np.where(self.in_word & (self.characters > ord("\n")), self.characters, 1)
        words = text_of(np.insert(characters, firsts[1:], ord("\n"))).split("\n")
        return words, (~self.joined).cumsum() - 1

    def spellings(self, system: System) -> list[str]:
        """Return what each unit is written as."""
        columns = self.points.tolist(), self.cases.tolist(), self.neutral.tolist()
        spellings = list(map(partial(_spelled, self.inventory, system), *columns))
        (literal,) = (self.points == 0).nonzero()
        for index, text in zip(literal.tolist(), self.literals[literal].tolist(), strict=True):
            spellings[index] = text
        return spellings

    def text(self, system: System) -> str:
        pieces = [""] * (2 * len(self.points))
        pieces[::2], pieces[1::2] = self.gaps.tolist(), self.spellings(system)
        return "".join(pieces)[2:-2]  # An analysis puts two line breaks on each side.

    def _find_gaps(self, text: str, written: Array, starts: Array, ends: Array) -> None:
        """Keep the text between units, adding the spaces and hyphens that Han omits."""
        after = np.concatenate(([0], ends[:-1]))
        widths, last = starts - after, written[starts - 1]
        was_han, in_word = self.kinds == unit.HAN, self.in_word
        by_han = (was_han | previous(was_han)) & in_word & previous(in_word)
        added = np.where(self.joined, _HYPHEN, by_han * np.where(self.neutral, _NEUTRAL, _SPACE))
        plain = (widths == 1) * ((last == ord(" ")) * _SPACE + (last == ord("-")) * _HYPHEN)
        self.gaps[:] = _GAPS[np.where(widths == 0, added, plain)]
        unusual = (widths > 0) & (plain == _NONE)
        _copy_text(self.gaps, unusual, text, after, starts)
        for index in (unusual & (last == ord("0"))).nonzero()[0].tolist():  # As in `khun3-0ah4`.
            self.gaps[index] = self.gaps[index][:-1].rstrip(tables.HYPHENS) + "--"

    def _find_cases(self, text: str, written: Array, starts: Array, ends: Array) -> None:
        (romanised,) = (self.kinds >= unit.SYLLABLE).nonzero()
        if not len(romanised):
            return
        upper = romanised[np.strings.isupper(written[starts[romanised]].view("U1"))]
        # A syllable of one letter takes the case of those that it is joined to.
        lefts = np.maximum(starts[upper - self.joined[upper]], starts[upper] - _NEARBY)
        rights = np.minimum(ends[upper + self.joined[upper + 1]], ends[upper] + _NEARBY)
        places = (one.tolist() for one in (starts[upper], ends[upper], lefts, rights))
        self.cases[upper] = [
            TITLE + (is_in_capitals(text[start:end]) or is_in_capitals(text[left:right]))
            for start, end, left, right in zip(*places, strict=True)
        ]


def _copy_text(target: Array, wanted: Array, text: str, starts: Array, ends: Array) -> None:
    if not wanted.any():
        return
    spans = zip(starts[wanted].tolist(), ends[wanted].tolist(), strict=True)
    target[wanted] = np.array([text[start:end] for start, end in spans], object)


@cache
def _spelled(inventory: Inventory, system: System, point: int, case: int, neutral: bool) -> str:
    if not codes.is_syllable(point):
        return chr(point)
    spelled = spell(inventory.syllable(point), system, neutral)
    if case == LOWER or not SCHEMES[system].has_case:
        return spelled
    return spelled.upper() if case == CAPITALS else spelled.capitalize()
