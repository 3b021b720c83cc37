"""Choose one of each unit's candidates in context: a character's reading, or a sound's character.

Each feature of the context, such as the word or the two units before, casts one weighted vote.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from poj.reader.learned.hashing import BOUNDARY, Alphabet, HashTable
from poj.reader.units import Array, word_offsets, word_positions

# What a feature can see: units from two before to two after, their words, and its place in one.
FAR_LEFT, LEFT, UNIT, RIGHT, FAR_RIGHT, WORD, WORD_BEFORE, WORD_AFTER, PLACE = range(9)
TEMPLATES = (
    (WORD,),
    (LEFT, UNIT),
    (UNIT, RIGHT),
    (LEFT, UNIT, RIGHT),
    (FAR_LEFT, LEFT, UNIT),
    (UNIT, RIGHT, FAR_RIGHT),
    (FAR_LEFT, UNIT),
    (UNIT, FAR_RIGHT),
    (WORD_BEFORE, WORD),
    (WORD, WORD_AFTER),
    (WORD_BEFORE, WORD, WORD_AFTER),
    (LEFT, UNIT, PLACE),
    (UNIT, RIGHT, PLACE),
)
PLACES = 8  # Four in a word, each with or without the neutral tone.
DECISIVE = 127  # A word's vote with this weight needs no other.
IMPOSSIBLE = -128

_LONGEST_WORD = 8
_WINDOW = 4096
# Odd multipliers, for a unit by its place in its word and for each part of a template.
_MULTIPLIERS = np.array([pow(0x9E3779B97F4A7C15, 3**n, 1 << 64) for n in range(25)], np.uint64)
_BY_PLACE, _BY_OFFSET, _BY_PART = np.split(_MULTIPLIERS, [_LONGEST_WORD, 2 * _LONGEST_WORD])
# A template's hash is the sum of (part + 1) * multiplier. A word has no 1 added.
_IN_TEMPLATE = np.array([np.isin(range(PLACE + 1), parts) for parts in TEMPLATES])
_WEIGHTS = _IN_TEMPLATE * _BY_PART
_SALTS = _WEIGHTS @ (np.arange(PLACE + 1) != WORD)[:, None]
_OFFSETS = np.arange(-2, 3)[:, None]
_BESIDE = _OFFSETS[1::2]


class Context:
    """Symbols that start and end with a boundary, and their words. No feature sees past one."""

    def __init__(self, symbols: Array, links: Array) -> None:
        self.symbols, self.places = symbols, word_positions(links)
        firsts, self._word_numbers, offsets = word_offsets(links)
        self._words = np.add.reduceat(symbols * _BY_PLACE.take(offsets, mode="clip"), firsts)
        self._in_word = self._words[self._word_numbers] + _BY_OFFSET.take(offsets, mode="clip")

    def word_hashes(self, positions: Array) -> Array:
        """Hash each unit's word and its place in it, as the first template does."""
        hashes: Array = self._in_word[positions] * _BY_PART[WORD, ...]
        return hashes

    def hashes(self, positions: Array) -> Array:
        """Return a row for each template."""
        return self.features(positions)[0]

    def features(self, positions: Array) -> tuple[Array, Array]:
        """Return the `hashes`, and whether each unit has another beside it in its clause."""
        near = self.symbols.take(positions + _OFFSETS, mode="clip")
        is_edge = near[LEFT::UNIT] == BOUNDARY
        np.copyto(near[FAR_LEFT::FAR_RIGHT], near[LEFT::UNIT], where=is_edge)
        parts = np.empty((len(_BY_PART), len(positions)), np.uint64)
        parts[:WORD], parts[WORD] = near, self._in_word[positions]
        parts[WORD_BEFORE:PLACE] = self._words[self._word_numbers[positions] + _BESIDE]
        parts[PLACE] = self.places[positions]
        return _WEIGHTS @ parts + _SALTS, ~(is_edge[0] & is_edge[1])


class Scored(NamedTuple):
    """Some units in doubt, with a row of candidates for each and their scores in steps."""

    positions: Array
    candidates: Array
    scores: Array


class Tagger:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._alphabet = Alphabet(arrays)
        self._table = HashTable(arrays)
        self._votes, self._weights = arrays["votes"], arrays["weights"]
        self._candidates = arrays["candidates"]
        priors = arrays["priors"].astype(np.int16)
        self._priors = np.where(priors == IMPOSSIBLE, -10_000, priors).reshape(-1, priors.shape[2])
        self._rivals = self._candidates[:, : priors.shape[2]].copy()
        self._firsts, self._is_ambiguous = self._rivals[:, 0].copy(), self._rivals[:, 1] > 0

    def candidates(self, points: Array) -> Array:
        """Return a row of all that each unit may be, padded with 0."""
        rows: Array = self._candidates[self._alphabet(points)]
        return rows

    def choose(
        self, points: Array, links: Array, wanted: Array, neutral: Array | None = None
    ) -> Array:
        """Return the chosen code point for each wanted unit with candidates, and otherwise 0."""
        chosen, batches = self.score(points, links, wanted, neutral)
        for positions, candidates, scores in batches:
            chosen[positions] = candidates[np.arange(len(positions)), scores.argmax(1)]
        return chosen

    def score(
        self, points: Array, links: Array, wanted: Array, neutral: Array | None = None
    ) -> tuple[Array, Iterator[Scored]]:
        """Return the choices that need no vote, and the batches for the rest."""
        symbols = self._alphabet(points).astype(np.intp)
        context, chosen = Context(symbols.view(np.uint64), links), self._firsts[symbols] * wanted
        (doubtful,) = (wanted & self._is_ambiguous[symbols]).nonzero()
        slots = self._table.slots(context.word_hashes(doubtful))
        chosen[doubtful] = decided = self._candidates[symbols[doubtful], self._votes[slots]]
        doubtful = doubtful[~np.logical_and(self._weights[slots] == DECISIVE, decided)]
        rows = symbols * PLACES + context.places
        if neutral is not None:
            rows += 4 * neutral
        windows = (doubtful[start : start + _WINDOW] for start in range(0, len(doubtful), _WINDOW))
        return chosen, (self._scored(context, window, rows[window]) for window in windows)

    def _scored(self, context: Context, positions: Array, rows: Array) -> Scored:
        scores = self._priors.take(rows, 0)
        hashes, has_company = context.features(positions)
        slots = self._table.slots(hashes)
        # Alone in its clause, a character or syllable is what it most often is.
        slots[1:] *= has_company
        # A stray match may hold another symbol's decisive vote, which is out of range.
        votes = np.minimum(self._votes[slots], scores.shape[1] - 1)
        cells = votes + np.arange(0, scores.size, scores.shape[1])
        np.add.at(scores.ravel(), cells.ravel(), self._weights[slots].astype(np.int16).ravel())
        return Scored(
            positions, self._rivals.take(context.symbols[positions].view(np.intp), 0), scores
        )
