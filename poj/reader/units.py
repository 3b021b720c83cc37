"""Coded text as arrays, with one entry for each syllable, character, foreign word or sign."""

from __future__ import annotations

import codecs
import sys
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poj.orthography.scan import HAN_RANGES
from poj.reader import codes

Array = NDArray[Any]

# What a character of coded text is. Those from NEWLINE on are units; those from NUMBER on, words.
PADDING, SPACE, LINK, NEWLINE, SIGN, NUMBER, FOREIGN, HAN, SYLLABLE, TONELESS = range(10)
# How a unit is tied to the one before it. An OPEN link is for the segmenter to decide.
BREAK, JOIN, OPEN = range(3)
# What settled a unit's word, if not the general models.
PLAIN, USER_WORD, SURNAME, GIVEN_NAME = range(4)

_FEW_UNITS = 300


def _kind_table() -> Array:
    kinds = np.full(sys.maxunicode + 1, SIGN, np.uint8)
    kinds[[point for point in range(0x3001) if chr(point).isspace()]] = SPACE
    for first, last in HAN_RANGES:
        kinds[first : last + 1] = HAN
    kinds[codes.FIRST_SYLLABLE : codes.END_OF_SYLLABLES] = SYLLABLE
    kinds[codes.point_of(0, 0) : codes.point_of(0, 1)] = TONELESS
    special = "\n" + codes.TAIL + codes.HYPHEN + codes.FOREIGN + codes.NUMBER
    kinds[list(map(ord, special))] = NEWLINE, PADDING, LINK, FOREIGN, NUMBER
    return kinds


def _link_table() -> Array:
    """Index by the previous unit's kind, the previous character's kind and this unit's kind."""
    links = np.full((10, 10, 10), BREAK, np.uint8)
    links[HAN:, :, HAN:] = OPEN
    links[SYLLABLE:, :, SYLLABLE:] = JOIN  # Only a word with a hyphen missing has them touch.
    links[:, SPACE] = BREAK
    links[NUMBER:, LINK, NUMBER:] = JOIN
    links[FOREIGN, :, HAN] = links[HAN, :, FOREIGN] = BREAK
    return links


KINDS = _kind_table()
_LINKS = _link_table()


def points_of(text: str) -> Array:
    return np.frombuffer(codecs.utf_32_le_encode(text, "surrogatepass")[0], np.uint32)


def text_of(points: Array) -> str:
    data = points.astype(np.uint32, copy=False).tobytes()
    return codecs.utf_32_le_decode(data, "surrogatepass")[0]


@dataclass(slots=True)
class Units:
    """Each unit's code and link as they were written, and after the models' work.

    `standard` is `written`, but with the characters that a folk spelling stands for.
    `given` holds the characters that the user's words supply, and is otherwise 0.
    """

    character_kinds: Array
    starts: Array
    kinds: Array
    written_links: Array
    written: Array
    standard: Array
    links: Array
    read: Array
    roles: Array
    given: Array

    @classmethod
    def of(cls, coded: str) -> Units:
        """Take coded text that starts and ends with a line break."""
        points = points_of(coded)
        character_kinds = KINDS.take(points)
        starts = (character_kinds >= NEWLINE).nonzero()[0]
        kinds = character_kinds[starts]
        links, roles = np.zeros(len(starts), np.uint8), np.zeros(len(starts), np.uint8)
        links[1:] = _LINKS[kinds[:-1], character_kinds[starts[1:] - 1], kinds[1:]]
        written, given = points[starts], np.zeros(len(starts), np.uint32)
        settled = written.copy(), links.copy(), written.copy(), roles, given
        return cls(character_kinds, starts, kinds, links, written, *settled)

    def has(self, kind: int, other: int = PADDING) -> bool:
        """Is any unit of this kind, or the other? Bytes tell ten times as fast as NumPy."""
        present = self.kinds.tobytes()
        return kind in present or other in present

    def marked(self) -> Array:
        """Which units are syllables written in a tone that takes a mark."""
        is_marked: Array = (self.kinds == SYLLABLE) & ~codes.takes_no_mark(self.written)
        return is_marked

    def on_lines_with(self, kind: int, settle: Callable[[Units], None], only: bool = False) -> None:
        """Let a stage settle, in place, the lines that have a unit of this kind.

        Unless `only` is set, it may be given the other lines too, and must leave them as they are.
        """
        count = self.kinds.tobytes().count(kind)
        # Selecting costs as much as settling a few hundred units.
        if count and not only and len(self.kinds) < 4 * count + _FEW_UNITS:
            settle(self)
        elif count:
            is_break = self.kinds == NEWLINE
            lines = is_break.cumsum(dtype=np.int32)
            has_kind = np.zeros(lines[-1] + 1, bool)
            has_kind[lines[self.kinds == kind]] = True
            chosen = has_kind.take(lines)
            chosen[1:] |= chosen[:-1] & is_break[1:]
            (indices,) = chosen.nonzero()
            columns = (getattr(self, field.name).take(indices) for field in fields(self)[1:])
            settle(selected := Units(self.character_kinds, *columns))
            for name in ("links", "read", "roles", "given"):
                getattr(self, name)[indices] = getattr(selected, name)

    def respell(self, places: Array, characters: Array) -> None:
        """Take these units for other characters. One that was a foreign word becomes Han."""
        self.standard[places] = self.read[places] = characters
        foreign = places[self.kinds[places] == FOREIGN]
        self.kinds[foreign], self.written[foreign] = HAN, self.standard[foreign]
        gaps = np.append(foreign, foreign + 1)
        between = self.character_kinds[self.starts[gaps] - 1]
        self.written_links[gaps] = _LINKS[self.kinds[gaps - 1], between, self.kinds[gaps]]

    def ends(self) -> Array:
        """A unit ends at the next character that is not padding."""
        if PADDING not in self.character_kinds.tobytes():
            return self.starts + 1
        (solid,) = np.concatenate((self.character_kinds != PADDING, [True])).nonzero()
        ends: Array = solid[1:][self.character_kinds.take(solid[:-1]) >= NEWLINE]
        return ends


def previous(values: Array) -> Array:
    """Give each unit the value of the one before it. `np.roll` is slow on a short sentence."""
    return np.concatenate((values[-1:], values[:-1]))


def following(values: Array) -> Array:
    return np.concatenate((values[1:], values[:1]))


def word_offsets(links: Array) -> tuple[Array, Array, Array]:
    """Return each word's first unit, and for each unit its word's number and its offset in it."""
    begins = links == BREAK
    (firsts,) = begins.nonzero()
    begins[0] = False
    numbers = np.add.accumulate(begins.astype(np.intp))
    return firsts, numbers, np.arange(len(links)) - firsts[numbers]


def word_positions(links: Array) -> Array:
    """Tell a word of one unit (0) from a longer word's last (1), first (2) and inner units (3)."""
    positions = links.copy()
    positions[:-1] += links[1:] + links[1:]
    return positions
