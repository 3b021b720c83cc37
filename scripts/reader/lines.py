"""Training text, with one character for each unit."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, cast

import numpy as np

from poj.orthography import Syllable, tables
from poj.reader import Stages
from poj.reader import units as unit
from poj.reader.analysis import Analysis, framed
from poj.reader.codes import Inventory
from poj.reader.han_reading import read_han
from poj.reader.hyphens import Hyphenator
from poj.reader.learned.lexicon import Lexicon
from poj.reader.line_style import StyleModel
from poj.reader.recognizer import Recognizer
from poj.reader.regional_finals import fold_regional
from poj.reader.units import Array, Units, points_of, text_of

INVENTORY = Inventory(tables.INITIALS, list(tables.FINALS))
KINDS = unit.KINDS.tolist()
CLAUSE_END = re.compile("[，。！？；：,!?;:]|\\.(?= |$)")

# The lexicon is among what is being built, so this one has a single word.
_NO_WORDS = Lexicon(
    dict.fromkeys(("unmarked", "english", "english_shares"), points_of(""))
    | {"words": points_of(INVENTORY.encode([Syllable("", "a", 1)])), "counts": np.ones(1)}
)
_HYPHENATOR = Hyphenator(INVENTORY, lambda: _NO_WORDS)
_RECOGNIZER = Recognizer(INVENTORY, _HYPHENATOR, StyleModel(INVENTORY, _HYPHENATOR))
_WORD = re.compile("[02]1*")
_BATCH = 5000


class Line(NamedTuple):
    """Units as written and as read. A join is 1 inside a word, 2 after `--` and otherwise 0."""

    written: str
    read: str
    joins: str

    def words(self) -> list[tuple[str, str]]:
        """Each word as written and as read."""
        spans = (word.span() for word in _WORD.finditer(self.joins))
        return [(self.written[start:end], self.read[start:end]) for start, end in spans]

    def pairs(self) -> Iterator[tuple[str, str]]:
        return zip(self.written, self.read, strict=True)


class Text(NamedTuple):
    """Lines end to end as arrays, with line breaks round each. `groups` numbers their lists."""

    written: Array
    read: Array
    links: Array
    neutral: Array
    groups: Array

    @classmethod
    def of(cls, groups: Sequence[Sequence[Line]], padding: int = 1) -> Text:
        edge = "\n" * padding
        written, read, joins = (
            points_of(edge + "".join(line[side] + "\n" for one in groups for line in one) + edge)
            for side in range(3)
        )
        sizes = [sum(len(line.written) + 1 for line in lines) for lines in groups]
        numbers = np.pad(np.arange(len(groups), dtype=np.int8).repeat(sizes), padding, "edge")
        return cls(written, read, (joins == ord("1")).view(np.uint8), joins == ord("2"), numbers)

    def without_dashes(self) -> Text:
        return Text(*(column[self.read != ord("-")] for column in self))


def is_han(character: str) -> bool:
    return bool(KINDS[ord(character)] == unit.HAN)


def is_syllable(code: str) -> bool:
    return bool(KINDS[ord(code)] == unit.SYLLABLE)


def coded_lines(texts: Sequence[str], stages: Stages | None = None) -> Iterator[Line]:
    """Code each text as it is written and, given the stages, read its characters."""
    for start in range(0, len(texts), _BATCH):
        batch = texts[start : start + _BATCH]
        units = Units.of(_RECOGNIZER.code(text := framed(batch)))
        if stages:
            read_han(units, stages.segmenter, stages.readings, stages.names)
        joins = (units.links == unit.JOIN) + ord("0")
        # Finding the marks needs no stage.
        joins[Analysis(batch, text, units, cast(Stages, stages)).marked_neutral] = ord("2")
        joins[units.kinds == unit.NEWLINE] = ord("\n")
        columns = (units.written, units.read, joins)
        yield from map(Line, *(text_of(column).split("\n\n")[1:-1] for column in columns))


def align(pairs: Sequence[tuple[str, str]]) -> list[Line | None]:
    """Pair up the words' units of each Han and romanised text, where they are equally many."""
    sides = (coded_lines([pair[side] for pair in pairs]) for side in (0, 1))
    lines: list[Line | None] = []
    for (written, _, _), (_, read, joins) in zip(*sides, strict=True):
        here = [index for index, code in enumerate(written) if KINDS[ord(code)] >= unit.NUMBER]
        there = [index for index, code in enumerate(read) if KINDS[ord(code)] >= unit.NUMBER]
        if not here or len(here) != len(there):
            lines.append(None)
            continue
        readings, links = list(written), ["0"] * len(written)
        for index, other in zip(here, there, strict=True):
            if KINDS[ord(written[index])] >= unit.HAN and is_syllable(read[other]):
                readings[index], links[index] = read[other], joins[other]
        sounds = text_of(fold_regional(points_of("".join(readings)), INVENTORY))
        lines.append(Line(written, sounds, "".join(links)))
    return lines


def aligned(pairs: Iterable[tuple[str, str]]) -> list[Line]:
    """Align whole lines where that works, and otherwise their clauses."""
    listed = list(pairs)
    lines = align(listed)
    clauses: list[tuple[str, str]] = []
    for pair, line in zip(listed, lines, strict=True):
        han, roman = map(CLAUSE_END.split, pair)
        if line is None and len(han) == len(roman) > 1:
            clauses.extend(zip(han, roman, strict=True))
    return [line for line in lines + align(clauses) if line]
