"""A text as `duplicates` compares it: a code point for each syllable, number and sign."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import regex

from poj._utils.arrays import Integers
from poj._utils.privacy import split_links
from poj._utils.unicode import normalize
from poj.features.terms import analyses
from poj.reader import units as unit
from poj.reader.analysis import Analysis

# How a syllable was written.
IN_HAN, ROMANISED, TONELESS, LITERAL = "hrtl"
# Numbers, signs and foreign words get code points in Unicode's empty planes: those that change
# what a text says in one range, and the rest in another.
DECISIVE_POINTS, _OTHER_POINTS = range(0x40000, 0xA0000), range(0xA0000, 0xC0000)

_SCRIPTS = np.full(unit.TONELESS + 1, ord(LITERAL), np.uint32)
_SCRIPTS[[unit.HAN, unit.SYLLABLE, unit.TONELESS]] = unit.points_of(IN_HAN + ROMANISED + TONELESS)
# A dash is a minus before a number or after a grade. `<`, `>` and `=` also draw faces and arrows.
_SIGN = regex.compile(
    r"[+＋±×÷≠≤≥≦≧%％‰°℃℉\p{Sc}]"
    r"|[-－−–](?:(?<![\p{Latin}\p{M}\d\-－–].)(?=[.$]?\d)|(?<=(?<![\p{Latin}\p{M}])[A-F].)(?![\w-]))"
    r"|[<>=＜＞＝](?<![-=<>].)(?= ?-?\d)"
    r"|[/／](?<=(?<![\d/／])\d{1,3}.)(?=\d{1,3}(?![\d/／]))"  # A fraction, and not a full date.
    r"|[#＃](?<=(?<![\p{Latin}\p{M}])[A-G].)"
)
_MINUS = str.maketrans("−–", "--")
_PICTURE = regex.compile(r"[\p{So}\p{Extended_Pictographic}↑↓]|[:;]-?[()](?![\w(])")
_DECISIVE_WORD = regex.compile(r".*[\d@].*|\W+|no|not|never|none|cannot|without|.*n['’]t")
_THOUSANDS = regex.compile(r"(?<=\d),(?=\d{3}(?!\d))")


class Wording(NamedTuple):
    """`sounds`, `characters` and `scripts` are equally long. Emoji and links stand apart."""

    sounds: str
    characters: str
    scripts: str
    pictures: tuple[str, ...]
    links: tuple[str, ...]


def wordings(texts: Sequence[str]) -> Iterator[list[Wording]]:
    """Yield the texts' wordings, a batch at a time."""
    split = list(map(split_links, texts))
    links, literals = (tuple(own) for _, own in split), _Literals()
    for analysis in analyses(text for text, _ in split):
        columns, bounds = _columns(analysis, literals)
        sounds, characters, scripts = map(unit.text_of, columns)
        spans = (slice(*span) for span in pairwise(bounds.tolist()))
        yield [
            Wording(sounds[at], characters[at], scripts[at], _pictures(text), next(links))
            for at, text in zip(spans, analysis.texts, strict=True)
        ]


def _pictures(text: str) -> tuple[str, ...]:
    return tuple(one.replace("-", "") for one in _PICTURE.findall(text))


class _Literals(dict[str, int]):
    """The code point of each number, sign and foreign word."""

    def __missing__(self, literal: str) -> int:
        if (plain := _THOUSANDS.sub("", literal)) != literal:
            return self[plain]
        points = DECISIVE_POINTS if _DECISIVE_WORD.fullmatch(literal) else _OTHER_POINTS
        return self.setdefault(literal, points[len(self) % len(points)])


def _columns(analysis: Analysis, literals: _Literals) -> tuple[Integers, Integers]:
    """Return rows of sounds, characters and scripts, and where each text starts in them."""
    syllables = analysis.words("syllable")
    firsts = syllables.firsts
    kinds = analysis.units.kinds[firsts]
    # Not the usual accent, which is wrong wherever the reader chose the wrong character.
    columns = np.vstack([analysis.sounds[firsts], analysis.usual[firsts, 0], _SCRIPTS[kinds]])
    # The tone that is written on a neutral syllable, or on a loanword's, is anyone's guess.
    is_loose = analysis.neutral[firsts] | (unit.KINDS[columns[1]] != unit.HAN)
    columns[2, is_loose & (kinds == unit.SYLLABLE)] = ord(TONELESS)
    (places,) = (kinds < unit.HAN).nonzero()
    columns[:2, places] = [literals[syllables.norms[place]] for place in places.tolist()]
    signs = list(_SIGN.finditer(analysis.text))
    points = [literals[normalize("NFKC", sign[0]).translate(_MINUS)] for sign in signs]
    added = np.array([points, points, [ord(LITERAL)] * len(signs)], np.uint32)
    offsets = np.append(analysis.units.starts[firsts], [one.start() for one in signs])
    order = offsets.argsort(kind="stable")
    return np.hstack([columns, added])[:, order], offsets[order].searchsorted(analysis.offsets)
