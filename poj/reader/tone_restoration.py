"""Restore missing tones by their words and a network, with n-gram models for the close calls.

The network takes each syllable alone. The n-grams then make neighbours' tones agree.
"""

from __future__ import annotations

import numpy as np

from poj.reader import codes
from poj.reader import units as unit
from poj.reader.learned.syllable_lm import (
    FIRST_SYMBOL,
    REACH,
    SYMBOL_COUNT,
    SyllableLM,
    ngram_symbols,
    with_places,
)
from poj.reader.learned.syllable_network import NEUTRAL, SIDE
from poj.reader.learned.tones import ToneModel
from poj.reader.units import Array, Units, previous, word_positions

_CLOSE = 4.0  # Tones that the network puts more nats behind are not considered.
# A logistic regression on held-out text gave these weights, to the network's 1.
_LM_WEIGHT, _MODERNITY_WEIGHT = 0.7, 0.8
_ROUNDS = 2
_USUAL_MARKED_SHARE = 0.72
_LEAST_LOST_SHARE = 0.05

_POINTS = np.arange(SYMBOL_COUNT, dtype=np.uint32) + (codes.FIRST_SYLLABLE - FIRST_SYMBOL)
_TAKES_NO_MARK = codes.takes_no_mark(_POINTS.astype(np.intp))


def restore_tones(units: Units, model: ToneModel, lm: SyllableLM) -> None:
    """Give each toneless syllable its likeliest tone, in place. The user's words have theirs."""
    is_dash = units.read == ord("-")
    (kept,) = (~is_dash).nonzero()  # N-grams run on across `--`.
    read, links = units.read[kept], units.links[kept]
    symbols, places = ngram_symbols(read), word_positions(links)
    roles = np.where(previous(is_dash & previous(is_dash))[kept], NEUTRAL, places)
    positions, around, candidates, scores, modernity = model.score(symbols, links, roles)
    if units.has(unit.SYLLABLE):
        bonuses = _unmarked_bonuses(units)[kept[positions], None]
        scores += _TAKES_NO_MARK.take(candidates) * bonuses
    rows, best = np.arange(len(positions)), scores.argmax(1)
    symbols[positions] = candidates[rows, best]
    is_near = scores > scores[rows, best, None] - _CLOSE
    (close,) = (is_near.sum(1) > 1).nonzero()
    if len(close):
        scores = np.where(is_near, scores + _MODERNITY_WEIGHT * modernity, -np.inf)
        around = around[SIDE - REACH : SIDE + REACH + 1].take(close, 1)
        _settle(symbols, places, lm, around, candidates[close], scores[close])
    # An unknown word may match another's hash by chance, and be sure of a tone that it cannot have.
    restored = _POINTS.take(model.attested.take(symbols))
    units.read[kept] = np.where(unit.KINDS.take(read) == unit.TONELESS, restored, read)


def _fit(near: Array, places: Array, lm: SyllableLM) -> Array:
    """Score the middle symbol of each column by both n-gram models."""
    plain, placed = lm.score_windows(np.hstack((near, with_places(near, places)))).reshape(2, -1)
    fit: Array = _LM_WEIGHT * (plain + placed)
    return fit


def _settle(
    symbols: Array, places: Array, lm: SyllableLM, around: Array, candidates: Array, scores: Array
) -> None:
    """Choose among the close calls, and then again beside each one that changed."""
    for _ in range(_ROUNDS):
        rows, columns = np.isfinite(scores).nonzero()
        positions, indices, totals = around[REACH], around.take(rows, 1), scores.copy()
        near = symbols.take(indices)
        near[REACH] = candidates[rows, columns]
        totals[rows, columns] += _fit(near, places.take(indices), lm)
        own = totals.max(1) - totals[candidates == symbols[positions, None]]
        if not own.any():
            return
        # Two neighbours that changed at once could each undo the other's reason.
        gains = np.zeros(len(symbols))
        gains[positions] = own
        changes = (own > gains[positions - 1]) & (own >= gains[positions + 1])
        symbols[positions[changes]] = candidates[changes, totals[changes].argmax(1)]
        has_changed = np.zeros(len(symbols), bool)
        has_changed[positions[changes]] = True
        is_again = has_changed.take(around).sum(0) > changes
        is_again |= (own > 0) & ~changes
        if not is_again.any():
            return
        around, candidates, scores = around[:, is_again], candidates[is_again], scores[is_again]


def _unmarked_bonuses(units: Units) -> Array:
    """The more marks a line has, the likelier that a syllable without one needs none."""
    lines = (units.kinds == unit.NEWLINE).cumsum()
    is_romanised = units.kinds >= unit.SYLLABLE
    shares = np.bincount(lines, units.marked()) / np.maximum(np.bincount(lines, is_romanised), 1)
    bonuses: Array = -np.log(np.maximum(1 - shares / _USUAL_MARKED_SHARE, _LEAST_LOST_SHARE))[lines]
    return bonuses
