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
from poj.reader.units import previous, text_of
from poj.speech.utterance import LOWER, Utterance

_PIECE = re.compile(f"([ -]?)({'|'.join(sorted(numerals.CHARACTERS, key=len, reverse=True))}|.)")
_BEFORE, _AFTER = 5, 3  # How many units on each side can decide a reading.
_PREFIXES = ("第", "初", "拜")
_LONGEST_LEAD = 4
_LISTING = re.compile("[、到至佮和及與或]|抑是?")
_DASHES = "-~～–"
_MEASURES = "unit", "percent", "currency", "year"  # groups of `numerals.NUMBER`

Row = tuple[int, int, int, bool, str]  # A unit's kind, point, character, link and gap.
Stretch = tuple[int, int, str]  # A number's first unit, the unit after it, and its text.


def read_numbers(utterance: Utterance, analysis: Analysis) -> Utterance:
    """Return an utterance in which each number is the syllables that say it."""
    in_word, size = utterance.in_word, len(utterance.points)
    context = np.where(in_word, utterance.characters, utterance.points)
    context[utterance.kinds == unit.NUMBER] = ord("0")
    order, position = [], 0
    added: list[tuple[int, *Row]] = []
    stretches = [*_stretches(utterance, analysis)]
    for (first, end, written), around in zip(
        stretches, _surroundings(stretches, text_of(context)), strict=True
    ):
        if not (rows := _rows(written, *around, utterance.inventory)):
            continue
        gap, joined = utterance.gaps[first], bool(utterance.joined[first])
        if written[0] == "-" and utterance.kinds[first] != unit.SIGN:  # It was taken for a hyphen.
            gap, joined = gap.removesuffix("-"), False
        has_prefix = chr(context[first - 1]) in _PREFIXES
        if has_prefix and gap in ("", " ") and not utterance.joined[first - 1]:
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


def _stretches(utterance: Utterance, analysis: Analysis) -> Iterator[Stretch]:
    """Yield each number. A date, say, has several units, and `5km` is one foreign word."""
    kinds, joined, text = utterance.kinds, utterance.joined, analysis.text
    starts, ends = analysis.units.starts[utterance.indices], analysis.ends[utterance.indices]
    is_foreign = kinds == unit.FOREIGN
    ends_word = joined & previous(is_foreign)  # as in COVID-19, unless that word was a number
    indices, end = ((kinds == unit.NUMBER) | is_foreign).nonzero()[0], 0
    for index, start in zip(indices.tolist(), starts[indices].tolist(), strict=True):
        if index < end or (ends_word[index] and index > end) or not text[start].isdecimal():
            continue
        lead = numerals.LEAD.search(text, max(start - _LONGEST_LEAD, starts[end]), start)
        found = lead and numerals.NUMBER.match(text, lead.start())
        if not (found := found or numerals.NUMBER.match(text, start)):
            continue
        stop, written = _with_upper_end(found)
        first = index if found.start() == start else int(starts.searchsorted(found.start()))
        last = index if stop == ends[index] else int(ends.searchsorted(stop))
        if ends[last] != stop or (joined[last + 1] and is_foreign[last + 1]):
            # It ran into a word, as in 3-5G or 3-D.
            if is_foreign[index] or (joined[index + 1] and is_foreign[index + 1]):
                continue
            first, last, written = index, index, text[start : ends[index]]
        end = last + 1
        yield first, end, written


def _with_upper_end(found: re.Match[str]) -> tuple[int, str]:
    """Return where a number stops, and its text. A range may repeat its measure: 20°C-25°C."""
    text, stop = found.string, found.end()
    upper = numerals.NUMBER.match(text, stop + 1) if text[stop] in _DASHES else None
    if upper and text.startswith(("=", "＝"), upper.end()):  # a subtraction
        return stop, found[0]
    if upper and any(found[name] and upper[name] for name in _MEASURES):
        return upper.end(), f"{found[0]} kàu {upper[0]}"
    return stop, found[0]


def _surroundings(stretches: list[Stretch], context: str) -> list[tuple[str, str]]:
    """Return the characters round each number. Those in a list, as in 第1、2課, share them."""
    firsts, ends = [one[0] for one in stretches], [one[1] for one in stretches]
    gaps = enumerate(zip(ends, firsts[1:], strict=False), 1)
    listed = [number for number, gap in gaps if _LISTING.fullmatch(context, *gap)]
    for number in listed:
        firsts[number] = firsts[number - 1]
    for number in reversed(listed):
        ends[number - 1] = ends[number]
    return [
        (context[max(first - _BEFORE, 0) : first], context[end : end + _AFTER])
        for first, end in zip(firsts, ends, strict=True)
    ]


def _rows(written: str, before: str, after: str, inventory: Inventory) -> list[Row]:
    reading = numerals.read_numbers(written, before, after)
    return [] if reading == written else _rows_of(reading, inventory)


@lru_cache(maxsize=4096)
def _rows_of(reading: str, inventory: Inventory) -> list[Row]:
    return [_row(gap, piece, inventory) for gap, piece in _PIECE.findall(reading)]


@lru_cache(maxsize=1024)
def _row(gap: str, piece: str, inventory: Inventory) -> Row:
    if piece in numerals.CHARACTERS and (syllable := parse_syllable(piece)):
        point, character = inventory.encode([syllable]), numerals.CHARACTERS[piece]
        return unit.SYLLABLE, ord(point), ord(character), gap == "-", gap
    return unit.SIGN, ord(piece), ord(piece), False, gap
