"""Weigh single characters that writers often borrow, and that have a use of their own too."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from poj.reader import units as unit
from poj.reader.learned.hashing import BOUNDARY
from poj.reader.units import Array, points_of
from poj.tokenizer.proofreading.draft import Draft
from poj.tokenizer.variants import BY_MEANING, STANDS_FOR

_BORROWED = points_of("".join(STANDS_FOR))
_CONTEXT = 3  # characters
# The gains needed, in nats. A Mandarin word that stands alone is seldom anything else.
_LONE_WORD, _LONE_SOUND, _IN_WORD = 1.0, 4.0, 5.0
_LEAD = 2.5


class Change(NamedTuple):
    first: int
    characters: str


def borrowed_characters(draft: Draft, decoded: Array, is_open: Array) -> dict[int, list[str]]:
    """Give each such unit the characters that its context speaks for, best first."""
    places = (is_open & np.isin(decoded, _BORROWED)).nonzero()[0].tolist()
    changes = [Change(at, meant) for at in places for meant in STANDS_FOR[chr(decoded[at])]]
    scored: dict[int, list[tuple[float, str]]] = defaultdict(list)
    is_alone = unit.word_positions(draft.units.links) == 0
    for gain, (place, meant) in sorted(zip(gains(draft, decoded, changes), changes, strict=True)):
        needed = _LONE_WORD if chr(decoded[place]) in BY_MEANING else _LONE_SOUND
        if gain > (needed if is_alone[place] else _IN_WORD):
            scored[place].insert(0, (gain, meant))
    return {
        place: [meant for gain, meant in found if gain > found[0][0] - _LEAD]
        for place, found in scored.items()
    }


def gains(draft: Draft, characters: Array, changes: list[Change]) -> list[float]:
    """Return each change's log-likelihood ratio, under the character n-gram model of Hokkien."""
    if not changes:
        return []
    model, (signs,) = draft.stages.folk, (unit.KINDS.take(characters) != unit.HAN).nonzero()
    afters = signs.searchsorted([first for first, _ in changes])
    text, clauses = unit.text_of(characters), []
    edges = zip(signs[afters - 1].tolist(), signs[afters].tolist(), strict=True)
    for (first, meant), (opening, closing) in zip(changes, edges, strict=True):
        end = first + len(meant)
        before = text[max(opening + 1, first - _CONTEXT) : first]
        behind = text[end : min(closing, end + _CONTEXT)]
        clauses += [f"{before}{word}{behind}\n" for word in (meant, text[first:end])]
    lengths, symbols = np.array([*map(len, clauses)]), model.alphabet(points_of("".join(clauses)))
    symbols[lengths.cumsum() - 1] = BOUNDARY
    scores = np.add.reduceat(model.hokkien.log_probabilities(symbols), lengths.cumsum() - lengths)
    found: list[float] = (scores[::2] - scores[1::2]).tolist()
    return found
