"""Pair the units of a Han line with those of its romanisation, by how they sound."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from poj.orthography import Syllable, numerals, parse_syllable
from poj.orthography.scan import foreign_form
from poj.reader import codes
from poj.reader import units as unit
from poj.reader.analysis import Analysis
from poj.reader.units import Array

_SAME, _AKIN, _UNLIKE, _UNEVEN, _UNPAIRED = 0, 1, 2, 3, 4
_MOST_UNLIKE = 2  # In a row. Writers borrow characters for their sense, but seldom for longer.
_LONGEST_LOAN, _LONGEST_NUMBER = 6, 32
_BEAM = 2 * _LONGEST_NUMBER
_OTHER_NUMERALS = ("lī", "pueh", "pik", "tshian", "si̍p", "puànn", "ji̍t")
_NUMERALS = {
    one[:2] for one in map(parse_syllable, (*numerals.CHARACTERS, *_OTHER_NUMERALS)) if one
}
# Initials that a character's readings and accents swap.
_KIN = {"ph": "p", "th": "t", "kh": "k", "tsh": "ts", "j": "l", "n": "l", "m": "b", "ng": "g"}


class Piece(NamedTuple):
    """A unit of a word, at `place` among an analysis's. Offsets point into that one's text."""

    place: int
    start: int
    end: int
    kind: int
    syllable: Syllable | None
    text: str
    joined: bool


class Cut(NamedTuple):
    """How many pieces of each line lie before a place where both can be cut."""

    han: int
    roman: int


class Pairing(NamedTuple):
    """`cuts` run from the lines' starts to their ends or, if `parts`, to where they part."""

    cuts: list[Cut]
    parts: bool


def pieces_by_line(analysis: Analysis) -> list[list[Piece]]:
    """Return the pieces of each line of an analysis of one text."""
    units, text, syllable = analysis.units, analysis.text, analysis.stages.inventory.syllable
    (places,) = (units.kinds >= unit.NUMBER).nonzero()
    columns = units.starts, analysis.ends, units.kinds, units.read, units.links
    starts, ends, kinds, points, links = (column[places].tolist() for column in columns)
    sounds = [syllable(point) if codes.is_syllable(point) else None for point in points]
    texts = map(text.__getitem__, map(slice, starts, ends))
    pieces = [*map(Piece, places.tolist(), starts, ends, kinds, sounds, texts, map(bool, links))]
    # An analysis puts two line breaks on each side.
    edges = places.searchsorted((units.kinds == unit.NEWLINE).nonzero()[0][1:-1]).tolist()
    return [pieces[first:end] for first, end in pairwise(edges)]


def plain_partners(written: Analysis, read: Analysis) -> tuple[Array, Array] | None:
    """Index the units of two lines that plainly go one for one. `written` need not have been read.

    They do if nearly every syllable is one of its character's readings, or is written in both.
    """
    if written.units.has(unit.NUMBER, unit.FOREIGN) or read.units.has(unit.NUMBER, unit.FOREIGN):
        return None
    (ours,), (theirs,) = ((one.units.kinds >= unit.HAN).nonzero() for one in (written, read))
    if len(ours) != len(theirs):
        return None
    points, sounds = written.units.written[ours], read.units.read[theirs]
    is_reading = (sounds == read.stages.readings.candidates(points).T).any(0)
    unlike = len(ours) - np.count_nonzero(is_reading | (points == sounds))
    return (ours, theirs) if unlike <= min(_MOST_UNLIKE, len(ours) // 2) else None


def pair(han: Sequence[Piece], roman: Sequence[Piece]) -> Pairing:
    """Find the cheapest pairing, and stop at its first sign that the lines differ."""
    cuts, costs = _one_by_one(han, roman) or _cheapest_path(han, roman)
    unlike = 0
    for step, cost in enumerate(costs):
        unlike = unlike + 1 if cost == _UNLIKE else 0
        if cost == _UNPAIRED:
            return Pairing(cuts[: step + 1], True)
        if unlike > _MOST_UNLIKE or unlike == len(costs) > 1:
            return Pairing(cuts[: step + 2 - unlike], True)
    return Pairing(cuts, False)


def words_of(cuts: list[Cut], roman: Sequence[Piece]) -> Iterator[tuple[Cut, Cut]]:
    """Keep the cuts that are between words of the romanisation."""
    return pairwise(
        cut for cut in cuts if cut.roman in (0, len(roman)) or not roman[cut.roman].joined
    )


def _one_by_one(han: Sequence[Piece], roman: Sequence[Piece]) -> tuple[list[Cut], list[int]] | None:
    """Most lines need no search: any other path pays more just to fall out of step and back."""
    if len(han) != len(roman) or not all(piece.syllable for piece in (*han, *roman)):
        return None
    costs, counts = [*map(_difference, han, roman)], range(len(han) + 1)
    return ([*map(Cut, counts, counts)], costs) if sum(costs) < _UNEVEN + _UNPAIRED else None


def _cheapest_path(han: Sequence[Piece], roman: Sequence[Piece]) -> tuple[list[Cut], list[int]]:
    """Search best first. Dropping paths that lag far behind keeps the time linear."""
    queue, came_by, furthest = [(0, 0, 0, (0, 0), 0)], {}, 0
    while (len(han), len(roman)) not in came_by:
        total, left, right, previous, cost = heappop(queue)
        here = left, right = -left, -right  # Of equal paths, the longer is tried first.
        if here in came_by or left + right < furthest - _BEAM:
            continue
        came_by[here], furthest = (previous, cost), max(furthest, left + right)
        for more_han, more_roman, cost in _steps(
            han[left : left + _LONGEST_NUMBER], roman[right : right + _LONGEST_NUMBER]
        ):
            heappush(queue, (total + cost, -left - more_han, -right - more_roman, here, cost))
    cuts, costs = [Cut(len(han), len(roman))], []
    while cuts[-1] != (0, 0):
        previous, cost = came_by[cuts[-1]]
        cuts.append(Cut(*previous))
        costs.append(cost)
    return cuts[::-1], costs[::-1]


def _steps(han: Sequence[Piece], roman: Sequence[Piece]) -> Iterator[tuple[int, int, int]]:
    """Yield how many pieces of each line can go together next, and at what cost."""
    if han:
        yield 1, 0, _UNPAIRED
    if roman:
        yield 0, 1, _UNPAIRED
    if not (han and roman):
        return
    cost = _difference(han[0], roman[0])
    yield 1, 1, cost
    if len(han) > 1 and _is_contraction(han[0], han[1], roman[0]):
        yield 2, 1, _UNEVEN
    if cost == _SAME:
        return
    yield from ((1, count, cost) for count, cost in _spelled_out(han[0], roman))
    yield from ((count, 1, cost) for count, cost in _spelled_out(roman[0], han))


def _difference(han: Piece, roman: Piece) -> int:
    ours, theirs = han.syllable, roman.syllable
    if not (ours and theirs):
        if foreign_form(han.text) == foreign_form(roman.text):
            return _SAME
        return _AKIN if han.kind == unit.HAN and theirs else _UNLIKE
    if ours[:2] == theirs[:2]:
        return _SAME
    same_initial = _KIN.get(ours.initial, ours.initial) == _KIN.get(theirs.initial, theirs.initial)
    return _AKIN if same_initial or ours.final == theirs.final else _UNLIKE


def _is_contraction(first: Piece, second: Piece, roman: Piece) -> bool:
    """昨昏 may be `tsa̋ng`: it begins as the first character does, and has tone 9 or is neither."""
    if not (first.syllable and roman.syllable and first.syllable.initial == roman.syllable.initial):
        return False
    return roman.syllable.tone == 9 or _SAME not in (
        _difference(one, roman) for one in (first, second)
    )


def _spelled_out(literal: Piece, others: Sequence[Piece]) -> Iterator[tuple[int, int]]:
    """Digits may stand for a run of numerals, and a foreign word for a few syllables."""
    if literal.kind not in (unit.NUMBER, unit.FOREIGN):
        return
    is_number = literal.kind == unit.NUMBER
    for count, other in enumerate(others if is_number else others[:_LONGEST_LOAN], 1):
        if is_number and not (other.syllable and other.syllable[:2] in _NUMERALS):
            return
        if not is_number and count > 1 and not (other.joined or other.kind == unit.HAN):
            return
        yield count, _AKIN if is_number else _UNEVEN
