"""Count a word once when its other script follows in brackets: 𠢕（gâu）, or gâu（𠢕）.

The brackets become the tail of the word's last unit, so offsets hold and `to_han` keeps them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from poj._utils.cache import Memo
from poj.orthography import Syllable
from poj.orthography.scan import HAN, has_han
from poj.reader import codes
from poj.reader.codes import ANY_SYLLABLE, HYPHEN, TAIL
from poj.reader.stages import Stages
from poj.reader.units import Units, points_of

_LONGEST = 8  # in syllables
_SYLLABLE = f"[{ANY_SYLLABLE}]{TAIL}*+"
_BETWEEN = f"(?:{HYPHEN}|--| )?"
_BRACKETS = (
    f"[(（] ?({_SYLLABLE}(?:{_BETWEEN}{_SYLLABLE}){{0,{_LONGEST - 1}}}|[{HAN}]{{1,{_LONGEST}}})"
    " ?[)）]"
)
_NOT_UNITS = f"{TAIL}{HYPHEN}- "


class Gloss(NamedTuple):
    """A word's characters and syllables, and the offsets of its units before the brackets."""

    characters: str
    syllables: str
    starts: list[int]


def without_glosses(coded: str, stages: Stages) -> tuple[str, list[Gloss]]:
    """Take coded text that starts with a line break."""
    if "(" not in coded and "（" not in coded:
        return coded, []
    pieces, glosses, done = [], [], 0
    for found in _brackets().finditer(coded):
        start = found.start() - (coded[found.start() - 1] == " ")
        inside = "".join(code for code in found[1] if code not in _NOT_UNITS)
        starts = sorted(_units_before(coded, start, len(inside), done))
        before = "".join(map(coded.__getitem__, starts))
        gloss = Gloss(min(before, inside), max(before, inside), starts)  # Codes sort after Han.
        if len(before) == len(inside) and _is_reading(gloss, stages):
            pieces += [coded[done:start], TAIL * (found.end() - start)]
            glosses.append(gloss)
            done = found.end()
    return "".join([*pieces, coded[done:]]), glosses


def impose_glosses(units: Units, glosses: list[Gloss]) -> None:
    """Read each word as its writer did, and write it in their characters, in place."""
    for characters, syllables, starts in glosses:
        first = int(units.starts.searchsorted(starts[0]))
        for index, pair in enumerate(zip(characters, syllables, strict=True), first):
            units.given[index], given = map(ord, pair)
            read = int(units.read[index])
            is_same = codes.is_syllable(read) and codes.base_of(read) == codes.base_of(given)
            # A reading with no mark may have been typed without its tone.
            if codes.tone_of(given) in codes.MARKED_TONES or (codes.tone_of(given) and not is_same):
                units.read[index] = given


@cache
def _brackets() -> re.Pattern[str]:
    """A class of all characters takes milliseconds to compile."""
    return re.compile(_BRACKETS)


def _units_before(coded: str, end: int, count: int, limit: int) -> Iterator[int]:
    """Yield the offsets of the last units before `end`, backwards."""
    found = 0
    for position in range(end - 1, limit - 1, -1):
        if coded[position] not in _NOT_UNITS:
            yield position
            if (found := found + 1) == count:
                return
        elif not found and coded[position] != TAIL:
            return  # The brackets could not become the tail of a unit that they do not touch.


def _is_reading(gloss: Gloss, stages: Stages) -> bool:
    """Writers borrow characters for their sense, so not every one need have its syllable."""
    characters, syllables = gloss.characters, [*map(ord, gloss.syllables)]
    if not (all(map(has_han, characters)) and all(map(codes.is_syllable, syllables))):
        return False
    fits, readings = 0.0, _readings(stages)
    for given, character in zip(syllables, characters, strict=True):
        initial, final, _ = stages.inventory.syllable(given)
        shared = [(one.initial == initial) + (one.final == final) for one in readings[character]]
        fits += max(shared, default=1) / 2
    return fits > len(syllables) / 2 or (len(syllables) == 1 and fits > 0)


@cache
def _readings(stages: Stages) -> Memo[list[Syllable]]:
    def of(character: str) -> list[Syllable]:
        (row,) = stages.readings.candidates(points_of(character)).tolist()
        return [*map(stages.inventory.syllable, filter(codes.is_syllable, row))]

    return Memo(of)
