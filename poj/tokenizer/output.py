"""Write read units out: as token strings, as `Token` records, or as running text."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise

import numpy as np

from poj.orthography import System, spell
from poj.orthography.conversion import is_in_capitals, match_case
from poj.orthography.scan import follows_neutral_sign, foreign_form
from poj.tokenizer import codes
from poj.tokenizer import units as unit
from poj.tokenizer.han import load_han_model
from poj.tokenizer.token import Kind, Token
from poj.tokenizer.units import Array, Units

_JOINED = 1 << 21  # A flag above every code point.
_TIGHT = 1 << 22
_KINDS: dict[frozenset[int], Kind] = {
    frozenset({unit.SIGN}): "punctuation",
    frozenset({unit.NUMBER}): "number",
    frozenset({unit.HAN}): "han",
}


class Writer:
    """Spells tokens by one tokenizer's settings."""

    def __init__(self, syllables: bool, keep_han: bool, joiner: str) -> None:
        self._syllables = syllables
        self._keep_han = keep_han
        self._piece = cache(partial(_piece, joiner=" " if syllables else joiner))

    def pieces(self, text: str, units: Units) -> list[str]:
        """One string a unit, so that joining a stretch and splitting it at spaces gives tokens."""
        points, flags = units.read, units.links * np.uint32(_JOINED)
        if self._keep_han:
            is_han = units.kinds == unit.HAN
            points = np.where(is_han, units.written, points)
            if not self._syllables:
                flags[is_han | np.roll(is_han, 1)] *= _TIGHT // _JOINED
        pieces = list(map(self._piece, (points | flags).tolist()))
        literal = (units.kinds - unit.NUMBER <= unit.FOREIGN - unit.NUMBER).nonzero()[0]
        if len(literal):
            spans = units.starts[literal].tolist(), units.ends()[literal].tolist()
            for index, start, end in zip(literal.tolist(), *spans, strict=True):
                pieces[index] += foreign_form(text[start:end])
        return pieces

    def tokens(self, text: str, units: Units) -> Iterator[Token]:
        """Offsets leave out the line break that `text` starts with."""
        pieces = self.pieces(text, units)
        starts, ends, kinds = units.starts.tolist(), units.ends().tolist(), units.kinds.tolist()
        read = units.read.tolist()
        for first, last in pairwise(_word_starts(units)):
            is_sign = kinds[first] == unit.SIGN
            if kinds[first] == unit.NEWLINE or (
                is_sign and _is_neutral_sign(text, ends[last - 1], kinds[last])
            ):
                continue
            neutral = not is_sign and (
                _is_marked_neutral(text, starts[first], kinds[first])
                or _is_neutral_particle(read[first:last], kinds[first - 1 : last + 1])
            )
            cuts = range(first, last + 1) if self._syllables and not is_sign else (first, last)
            for begin, end in pairwise(cuts):
                source = text[starts[begin] : ends[end - 1]]
                yield Token(
                    source,
                    starts[begin] - 1,
                    ends[end - 1] - 1,
                    _kind_of(frozenset(kinds[begin:end])),
                    "".join(pieces[begin:end]).lstrip() or source,
                    tuple(filter(None, map(_spelled, read[begin:end]))),
                    neutral,
                )


def _word_starts(units: Units) -> list[int]:
    """Index the units that begin a word, or a run of one sign such as `……`."""
    begins = units.links == unit.BREAK
    repeats = (units.written[1:] == units.written[:-1]) & (np.diff(units.starts) == 1)
    begins[1:] &= ~(repeats & (units.kinds[1:] == unit.SIGN))
    starts: list[int] = begins.nonzero()[0].tolist()
    return starts


def _is_marked_neutral(text: str, start: int, kind: int) -> bool:
    if text[start - 1] == "0":
        return kind >= unit.SYLLABLE and not text[start - 2].isdigit()
    return follows_neutral_sign(text, start)


def _is_neutral_sign(text: str, end: int, next_kind: int) -> bool:
    """Is the sign that ends here the `--` or zero of the word that comes next?"""
    is_before_word = next_kind >= unit.HAN and not text[end].isspace()
    return is_before_word and _is_marked_neutral(text, end, next_kind)


def _is_neutral_particle(read: list[int], kinds: list[int]) -> bool:
    """Han text does not write `--`, but a few words always have it when they end a clause."""
    return (
        kinds[1] == unit.HAN
        and kinds[0] >= unit.HAN > kinds[-1]
        and "".join(map(chr, read)) in load_han_model().neutral_words
    )


@cache
def _kind_of(kinds: frozenset[int]) -> Kind:
    if kinds in _KINDS:
        return _KINDS[kinds]
    if unit.HAN in kinds:
        return "mixed"
    return "roman" if max(kinds) >= unit.SYLLABLE else "foreign"


@cache
def _spelled(point: int, system: System = "tailo") -> str:
    is_syllable = codes.FIRST_SYLLABLE <= point < codes.END_OF_SYLLABLES
    return spell(codes.syllable_of(point), system) if is_syllable else ""


def _piece(flagged: int, joiner: str) -> str:
    point = flagged % _JOINED
    kind = unit.KINDS[point]
    if kind < unit.NUMBER:
        return ""
    link = "" if flagged & _TIGHT else joiner if flagged & _JOINED else " "
    return link + (chr(point) if kind == unit.HAN else _spelled(point))


def running_text(text: str, units: Units, system: System) -> str:
    """Spell every syllable and known character, adding the spaces and hyphens that Han omits."""
    starts, ends = units.starts, units.ends()
    touching = np.append(False, starts[1:] == ends[:-1])
    is_word = units.kinds >= unit.NUMBER
    was_han = units.kinds == unit.HAN
    by_han = (was_han | np.roll(was_han, 1)) & is_word & np.roll(is_word, 1)
    links: Array = np.where(units.links, "-", np.where(by_han, " ", ""))
    pieces = []
    read, kinds, firsts = units.read.tolist(), units.kinds.tolist(), _word_starts(units)
    starts, ends, links = starts.tolist(), ends.tolist(), np.where(touching, links, "").tolist()
    for first, last in pairwise(firsts):
        source = text[starts[first] : ends[last - 1]]
        if source[-1] == "0" and kinds[first] == unit.SIGN:  # The neutral tone's zero.
            pieces += [text[ends[first - 1] : starts[first]], "--"]
            continue
        if links[first] and _is_neutral_particle(read[first:last], kinds[first - 1 : last + 1]):
            links[first] = "--"
        capitals = kinds[first] != unit.HAN and is_in_capitals(source)
        for index in range(first, last):
            written = text[starts[index] : ends[index]]
            spelled = _spelled(read[index], system)
            if spelled and kinds[index] != unit.HAN:
                spelled = match_case(spelled, written, capitals)
            between = links[index] or text[ends[index - 1] : starts[index]]
            pieces += [between, spelled or written]
    return ("".join(pieces) + text[ends[-2] : -1])[1:]
