"""Restore missing tones with a tagger, and an n-gram language model for its close calls."""

from __future__ import annotations

import numpy as np

from poj.reader import codes
from poj.reader import units as unit
from poj.reader.learned.segmenter import STEPS_PER_NAT
from poj.reader.learned.syllable_lm import REACH, SyllableLM
from poj.reader.learned.tagger import Tagger
from poj.reader.units import Array, Units, previous

_CLOSE = 2.5  # Tones that the tagger puts more nats behind are not considered.
_LM_WEIGHT = 0.45
_ROUNDS = 2
_USUAL_MARKED_SHARE = 0.72
_LEAST_LOST_SHARE = 0.05


def toneless(read: Array) -> Array:
    """Write every syllable in one tone, which is how the tagger knows them."""
    return np.where(codes.is_syllable(read), codes.with_tone(read, 1), read)


def restore_tones(units: Units, tagger: Tagger, lm: SyllableLM) -> None:
    """Give each toneless syllable its likeliest tone, in place. The user's words have theirs."""
    is_dash = units.read == ord("-")
    neutral = previous(is_dash & previous(is_dash))
    (kept,) = (~is_dash).nonzero()  # N-grams run on across `--`.
    read, bonuses = units.read[kept], _unmarked_bonuses(units)[kept]
    is_open = unit.KINDS.take(read) == unit.TONELESS
    chosen, batches = tagger.score(toneless(read), units.links[kept], is_open, neutral[kept])
    calls = []
    for positions, candidates, steps in batches:
        scores = steps / STEPS_PER_NAT + codes.takes_no_mark(candidates) * bonuses[positions, None]
        chosen[positions] = candidates[np.arange(len(positions)), scores.argmax(1)]
        scores[scores < scores.max(1, keepdims=True) - _CLOSE] = -np.inf
        is_close = np.isfinite(scores).sum(1) > 1
        calls.append((positions[is_close], candidates[is_close], scores[is_close]))
    np.copyto(read, chosen, where=is_open)
    if calls:
        _settle(read, lm, *map(np.concatenate, zip(*calls, strict=True)))
    units.read[kept] = read


def _settle(
    read: Array, lm: SyllableLM, positions: Array, candidates: Array, scores: Array
) -> None:
    """Choose among the close calls, and then again beside each one that changed."""
    for _ in range(_ROUNDS):
        if not len(positions):
            return
        rows, columns = np.isfinite(scores).nonzero()
        totals, before = scores.copy(), read[positions]
        fit = lm.score(read, positions[rows], candidates[rows, columns])
        totals[rows, columns] += _LM_WEIGHT * fit
        read[positions] = candidates[np.arange(len(positions)), totals.argmax(1)]
        has_changed = read[positions] != before
        place = positions[has_changed].searchsorted
        is_again = place(positions + REACH + 1) - place(positions - REACH) > has_changed
        positions, candidates, scores = positions[is_again], candidates[is_again], scores[is_again]


def _unmarked_bonuses(units: Units) -> Array:
    """The more marks a line has, the likelier that a syllable without one needs none."""
    lines = (units.kinds == unit.NEWLINE).cumsum()
    is_romanised = units.kinds >= unit.SYLLABLE
    is_marked = (units.kinds == unit.SYLLABLE) & ~codes.takes_no_mark(units.written)
    shares = np.bincount(lines, is_marked) / np.maximum(np.bincount(lines, is_romanised), 1)
    bonuses: Array = -np.log(np.maximum(1 - shares / _USUAL_MARKED_SHARE, _LEAST_LOST_SHARE))[lines]
    return bonuses
