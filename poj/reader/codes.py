"""Coded text: a string as long as its source, in which each syllable is one character.

Han characters, spaces and punctuation stand for themselves. A syllable, number or foreign word
becomes one code from an unassigned Unicode plane, padded with `TAIL`. Offsets thus carry over,
and every later stage can work on arrays whatever the spelling was.

All arithmetic on codes is in this module. It takes one code point or an array of them.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product
from typing import Any

from poj._utils.cache import PointMemo
from poj.errors import ModelError
from poj.orthography import Syllable, System, spell, tables

BASE_COUNT = 2560  # A base is a syllable without its tone. There is room for more finals.
LONGEST_WORD = 6  # in syllables
TONE_COUNT = 10  # Tone 0 stands for "left out, to be restored".

FIRST_SYLLABLE = 0xC0000
END_OF_SYLLABLES = FIRST_SYLLABLE + TONE_COUNT * BASE_COUNT
TAIL, HYPHEN, FOREIGN, NUMBER = (chr(END_OF_SYLLABLES + offset) for offset in range(4))
END_OF_CODES = ord(NUMBER) + 1


def point_of(base: Any, tone: Any) -> Any:
    return FIRST_SYLLABLE + tone * BASE_COUNT + base


def number_of(points: Any) -> Any:
    """Count syllables from 0, tone by tone."""
    return points - FIRST_SYLLABLE


def base_of(points: Any) -> Any:
    return number_of(points) % BASE_COUNT


def tone_of(points: Any) -> Any:
    return number_of(points) // BASE_COUNT


def with_tone(points: Any, tones: Any) -> Any:
    return point_of(base_of(points), tones)


def takes_no_mark(points: Any) -> Any:
    return (tone_of(points) == 1) | (tone_of(points) == 4)


def is_syllable(points: Any) -> Any:
    return (points >= FIRST_SYLLABLE) & (points < END_OF_SYLLABLES)


def without_tones(word: str) -> str:
    return word.translate(_TONELESS)


def has_tone(word: str) -> bool:
    return word != "" and max(word) >= _FIRST_TONED


def lacks_tone(word: str) -> bool:
    """Is any of a word's syllables in tone 0?"""
    return word != "" and min(word) < _FIRST_TONED


def code_range(*tones: int) -> str:
    """The codes of all syllables in these tones, for a regular expression's character class."""
    return "".join(f"{chr(point_of(0, t))}-{chr(point_of(BASE_COUNT - 1, t))}" for t in tones)


ANY_SYLLABLE = code_range(*range(TONE_COUNT))
MARKED_TONES = (2, 3, 5, 6, 7, 8, 9)
_FIRST_TONED = chr(point_of(0, 1))
_TONELESS = PointMemo(lambda point: with_tone(point, 0) if is_syllable(point) else point)


class Inventory:
    """Numbers syllables as one reader learned them. Any that it lacks come after those."""

    def __init__(self, initials: Sequence[str], finals: Sequence[str]) -> None:
        self.initials, self.finals = list(initials), list(finals)
        every = *product(initials, finals), *product(tables.INITIALS, tables.FINALS)
        self._bases = list(dict.fromkeys(every))
        self._numbers = {base: number for number, base in enumerate(self._bases)}
        if len(self._bases) > BASE_COUNT:
            raise ModelError(f"A reader has room for {BASE_COUNT} syllables without their tones.")
        self.syllable, self.spelled = cache(self._syllable), cache(self._spelled)
        self._unmarked = PointMemo(self._with_unmarked_tone)

    def __len__(self) -> int:
        return len(self._bases)

    def encode(self, syllables: Iterable[Syllable]) -> str:
        return self.as_written(self.encode_typed(syllables))

    def encode_typed(self, syllables: Iterable[Syllable]) -> str:
        """Give tone 0 to each syllable that has no tone written on it."""
        return "".join(
            [chr(point_of(self._numbers[one[:2]], one.written_tone)) for one in syllables]
        )

    def as_written(self, coded: str) -> str:
        """Give each syllable in tone 0 the tone that takes no mark."""
        return coded.translate(self._unmarked)

    def _with_unmarked_tone(self, point: int) -> int:
        return with_tone(point, self.syllable(point).tone) if is_syllable(point) else point

    def _syllable(self, point: int) -> Syllable:
        initial, final = self._bases[base_of(point)]
        return Syllable(initial, final, tone_of(point))

    def _spelled(self, point: int, system: System = "tailo") -> str:
        """Return a syllable's spelling, or "" for any other code point."""
        return spell(self.syllable(point), system) if is_syllable(point) else ""

    def token(self, word: str) -> str:
        return "-".join(map(self.spelled, map(ord, word)))
