"""Coded text: a string as long as its source, in which each syllable is one character.

Han characters, spaces and punctuation stand for themselves. A syllable, number or foreign word
becomes one code from an unassigned Unicode plane, padded with `TAIL`. Offsets thus carry over,
and every later stage can work on arrays whatever the spelling was.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import product

from poj.orthography import Syllable, tables

_BASES = list(product(tables.INITIALS, tables.FINALS))
_BASE_NUMBERS = {base: number for number, base in enumerate(_BASES)}
BASE_COUNT = len(_BASES)
TONE_COUNT = 10  # Tone 0 stands for "left out, to be restored".

FIRST_SYLLABLE = 0xC0000
END_OF_SYLLABLES = FIRST_SYLLABLE + TONE_COUNT * BASE_COUNT
TAIL, JOIN, FOREIGN, NUMBER = (chr(END_OF_SYLLABLES + offset) for offset in range(4))


def code_range(*tones: int) -> str:
    """The codes of all syllables in these tones, for a regular expression's character class."""
    firsts = (FIRST_SYLLABLE + tone * BASE_COUNT for tone in tones)
    return "".join(f"{chr(first)}-{chr(first + BASE_COUNT - 1)}" for first in firsts)


ANY_SYLLABLE = code_range(*range(TONE_COUNT))


def encode_syllables(syllables: Iterable[Syllable], toneless: bool = False) -> str:
    return "".join(
        chr(FIRST_SYLLABLE + (0 if toneless else one.tone) * BASE_COUNT + _BASE_NUMBERS[one[:2]])
        for one in syllables
    )


@cache
def syllable_of(code: int) -> Syllable:
    tone, base = divmod(code - FIRST_SYLLABLE, BASE_COUNT)
    return Syllable(*_BASES[base], tone)


def without_tones(word: str) -> str:
    return "".join(chr(FIRST_SYLLABLE + (ord(code) - FIRST_SYLLABLE) % BASE_COUNT) for code in word)
