"""Put syllables in the place of digits."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from poj.orthography import numerals, parse_syllable
from poj.reader import units as unit
from poj.reader.analysis import Analysis
from poj.reader.codes import Inventory
from poj.reader.units import following, previous, text_of
from poj.speech.utterance import LOWER, Utterance

_PIECE = re.compile(f"([ -]?)({'|'.join(sorted(numerals.CHARACTERS, key=len, reverse=True))}|.)")
_BEFORE, _AFTER = 5, 2  # How many units on each side can decide a reading.
_PREFIXES = ("第", "初", "拜")

Row = tuple[int, int, int, bool, str]  # A unit's kind, point, character, link and gap.


def read_numbers(utterance: Utterance, analysis: Analysis) -> Utterance:
    """Return an utterance in which each number is the syllables that say it."""
    in_word, size = utterance.in_word, len(utterance.points)
    context = text_of(np.where(in_word, utterance.characters, utterance.points))
    order, position = [], 0
    added: list[tuple[int, *Row]] = []
    for first, end, written in _stretches(utterance, analysis):
        before = context[max(first - _BEFORE, 0) : first]
        rows = _rows(written, before, context[end : end + _AFTER], utterance.inventory)
        if not rows:
            continue
        gap, joined = utterance.gaps[first], bool(utterance.joined[first])
        if before.endswith(_PREFIXES) and gap in ("", " ") and not utterance.joined[first - 1]:
            gap, joined = "-", True
        order += [np.arange(position, first), np.arange(len(rows)) + size + len(added)]
        added.append((first, *rows[0][:3], joined, gap or " " * bool(in_word[first - 1])))
        added += [(first, *row) for row in rows[1:]]
        utterance.gaps[end] = utterance.gaps[end] or " " * bool(in_word[end])
        position = end
    if not added:
        return utterance
    chosen = np.concatenate([*order, np.arange(position, size)])
    pairs = zip(utterance.columns(), _new_units(utterance, added).columns(), strict=True)
    return Utterance(utterance.inventory, *(np.concatenate(pair)[chosen] for pair in pairs))


def _new_units(utterance: Utterance, added: list[tuple[int, *Row]]) -> Utterance:
    """Each starts as a copy of its number's first unit."""
    sources, *changes = zip(*added, strict=True)
    new = Utterance(utterance.inventory, *(one[list(sources)] for one in utterance.columns()))
    new.kinds[:], new.points[:], new.characters[:], new.joined[:], new.gaps[:] = changes
    new.cases[:] = LOWER
    return new


def _stretches(utterance: Utterance, analysis: Analysis) -> Iterator[tuple[int, int, str]]:
    """Yield the units and text of each number. A date, say, has several units."""
    kinds, joined, text = utterance.kinds, utterance.joined, analysis.text
    starts, ends = analysis.units.starts[utterance.indices], analysis.ends[utterance.indices]
    by_foreign = (joined & previous(kinds == unit.FOREIGN)) | following(
        joined & (kinds == unit.FOREIGN)
    )
    end = 0
    for index in ((kinds == unit.NUMBER) & ~by_foreign).nonzero()[0].tolist():  # Not COVID-19.
        if index < end:
            continue
        first = index - (index > end and text[starts[index] - 1] in "(+")
        if not (found := numerals.NUMBER.match(text, starts[first])):
            first, found = index, numerals.NUMBER.match(text, starts[index])
        end = max(int(starts.searchsorted(found.end())) if found else 0, index + 1)
        if kinds[end - 1] > unit.NUMBER:  # It ran into a word, as in 3-5G.
            first, end = index, index + 1
        yield first, end, text[starts[first] : ends[end - 1]]


def _rows(written: str, before: str, after: str, inventory: Inventory) -> list[Row]:
    reading = numerals.read_numbers(written, before, after)
    if reading == written:
        return []
    return [_row(gap, piece, inventory) for gap, piece in _PIECE.findall(reading)]


@lru_cache(maxsize=1024)
def _row(gap: str, piece: str, inventory: Inventory) -> Row:
    if piece in numerals.CHARACTERS and (syllable := parse_syllable(piece)):
        point, character = inventory.encode([syllable]), numerals.CHARACTERS[piece]
        return unit.SYLLABLE, ord(point), ord(character), gap == "-", gap
    return unit.SIGN, ord(piece), ord(piece), False, gap
