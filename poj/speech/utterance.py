"""One text's units as arrays that speech and print may change, and the text that they spell."""

from __future__ import annotations

import re
from dataclasses import dataclass, fields
from functools import cache

import numpy as np

from poj._utils.cache import PointMemo
from poj.orthography import System, parse_syllable, spell, tables
from poj.orthography.case import is_in_capitals
from poj.orthography.systems import SCHEMES
from poj.reader import codes
from poj.reader import units as unit
from poj.reader.analysis import Analysis
from poj.reader.codes import Inventory
from poj.reader.units import Array, points_of, previous, text_of

LOWER, TITLE, CAPITALS = range(3)
_FORMS = 6  # of a syllable: each case, in the neutral tone or not
_GAPS = np.array(["", " ", "-"], object)
_NONE, _SPACE, _HYPHEN = range(3)
_EVERY = slice(None)
_LIKE_A_POINT = re.compile(f"[\0{codes.ANY_SYLLABLE}]").search  # These can only be literals.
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
    def of(cls, analysis: Analysis, neutral: Array, with_characters: bool = False) -> Utterance:
        """Take the analysis of one text, and whether each of its units is in the neutral tone."""
        units, written = analysis.units, points_of(analysis.text)
        kept = (~analysis.neutral_signs).nonzero()[0] if analysis.marked_neutral else _EVERY
        kinds, read, neutral = units.kinds[kept], units.read[kept], neutral[kept]
        joined = units.links[kept] != unit.BREAK
        joined[1:] &= neutral[1:] <= neutral[:-1]  # `--` parts a word.
        utterance = cls(
            analysis.stages.inventory,
            np.arange(len(units.kinds))[kept],
            kinds,
            points := np.where(codes.is_syllable(read), read, written[units.starts[kept]]),
            analysis.usual[kept, 0] if with_characters else points,
            joined,
            neutral,
            units.roles[kept],
            np.zeros(len(kinds), np.uint32),
            _ADDED_GAPS[previous(kinds), kinds, joined.view(np.uint8), neutral.view(np.uint8)],
            np.empty(len(kinds), object),
        )
        # In most Han each character is a unit, and there is nothing more to find.
        if len(kinds) < len(written) or analysis.has_romanised or _LIKE_A_POINT(analysis.text):
            spans = analysis.text, written, units.starts[kept], analysis.ends[kept]
            utterance._find_literals(*spans)
            utterance._find_gaps(*spans)
            utterance._find_cases(*spans)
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
        keys = self.points * _FORMS + self.cases * 2 + self.neutral
        spellings = list(map(_spelling_table(self.inventory, system).__getitem__, keys.tolist()))
        if np.count_nonzero(self.points) < len(spellings):
            (literal,) = (self.points == 0).nonzero()
            for index, text in zip(literal.tolist(), self.literals[literal].tolist(), strict=True):
                spellings[index] = text
        return spellings

    def text(self, system: System) -> str:
        pieces = [""] * (2 * len(self.points))
        pieces[::2], pieces[1::2] = self.gaps.tolist(), self.spellings(system)
        return "".join(pieces)[2:-2]  # An analysis puts two line breaks on each side.

    def _find_literals(self, text: str, written: Array, starts: Array, ends: Array) -> None:
        is_character = (ends - starts == 1) & ~codes.is_syllable(written[starts])
        self.points *= is_character | (codes.is_syllable(self.points) & (self.kinds >= unit.HAN))
        _copy_text(self.literals, self.points == 0, text, starts, ends)

    def _find_gaps(self, text: str, written: Array, starts: Array, ends: Array) -> None:
        """Keep the text that lies between units."""
        after = np.concatenate(([0], ends[:-1]))
        (spaced,) = (starts > after).nonzero()
        widths, last = starts - after, written[starts - 1]
        plain = (widths == 1) * ((last == ord(" ")) * _SPACE + (last == ord("-")) * _HYPHEN)
        self.gaps[spaced] = _GAPS.take(plain[spaced])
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


def _added_gaps() -> Array:
    """The spaces and hyphens that Han omits.

    Index by the kinds of the unit before and of this one, and by whether it is joined and neutral.
    """
    gaps = np.full((unit.TONELESS + 1, unit.TONELESS + 1, 2, 2), "", object)
    gaps[unit.HAN, unit.NUMBER :, 0] = gaps[unit.NUMBER :, unit.HAN, 0] = " ", "--"
    gaps[:, :, 1] = "-"
    return gaps


_ADDED_GAPS = _added_gaps()


def _copy_text(target: Array, wanted: Array, text: str, starts: Array, ends: Array) -> None:
    if not np.count_nonzero(wanted):
        return
    spans = zip(starts[wanted].tolist(), ends[wanted].tolist(), strict=True)
    target[wanted] = np.array([text[start:end] for start, end in spans], object)


@cache
def _spelling_table(inventory: Inventory, system: System) -> PointMemo[str]:
    """One number is a key three times as quick as a point, a case and a flag."""
    return PointMemo(lambda key: _spelled(inventory, system, *divmod(key, _FORMS)))


def _spelled(inventory: Inventory, system: System, point: int, form: int) -> str:
    case, neutral = divmod(form, 2)
    if not codes.is_syllable(point):
        return chr(point)
    spelled = spell(inventory.syllable(point), system, bool(neutral))
    if case == LOWER or not SCHEMES[system].has_case:
        return spelled
    return spelled.upper() if case == CAPITALS else spelled.capitalize()
