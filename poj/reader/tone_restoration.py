"""Restore missing tones with a tagger, and language models for its close calls.

The tagger takes each syllable alone, and so can put together tones that make no word. The close
calls are therefore also scored as whole words.
"""

from __future__ import annotations

import numpy as np

from poj.reader import codes
from poj.reader import units as unit
from poj.reader.learned.segmenter import STEPS_PER_NAT
from poj.reader.learned.syllable_lm import REACH, SyllableLM, ngram_symbols, word_hashes
from poj.reader.learned.syllable_network import SIDE, windows
from poj.reader.learned.tagger import Tagger
from poj.reader.units import Array, Units, previous, word_positions

_CLOSE = 4.0  # Tones that the tagger puts more nats behind are not considered.
_UNSURE = 1.0  # The network is not shown a tone that leads by less.
_LM_WEIGHT, _NETWORK_WEIGHT, _WORD_WEIGHT = 0.45, 0.5, 0.5
_DOUBLING = 1.5  # for the same tone as the same syllable beside it in its word
_ROUNDS = 3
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
    read, links, bonuses = units.read[kept], units.links[kept], _unmarked_bonuses(units)[kept]
    is_open = unit.KINDS.take(read) == unit.TONELESS
    chosen, batches = tagger.score(toneless(read), links, is_open, neutral[kept])
    calls = []
    for positions, candidates, steps in batches:
        scores = steps / STEPS_PER_NAT + codes.takes_no_mark(candidates) * bonuses[positions, None]
        chosen[positions] = candidates[np.arange(len(positions)), scores.argmax(1)]
        scores[scores < scores.max(1, keepdims=True) - _CLOSE] = -np.inf
        is_close = np.isfinite(scores).sum(1) > 1
        calls.append((positions[is_close], candidates[is_close], scores[is_close]))
    np.copyto(read, chosen, where=is_open)
    if any(len(positions) for positions, _, _ in calls):
        positions, candidates, scores = map(np.concatenate, zip(*calls, strict=True))
        scores += _NETWORK_WEIGHT * _network_scores(read, links, lm, positions, candidates, scores)
        _settle(read, links, lm, positions, candidates, scores)
    units.read[kept] = read


def _network_scores(
    read: Array, links: Array, lm: SyllableLM, positions: Array, candidates: Array, scores: Array
) -> Array:
    shown, is_near = read.copy(), scores >= scores.max(1, keepdims=True) - _UNSURE
    unsure = positions[is_near.sum(1) > 1]
    shown[unsure] = codes.with_tone(read[unsure], 0)
    near, places = windows(ngram_symbols(shown), word_positions(links), positions)
    near[:, SIDE] = ngram_symbols(codes.with_tone(read[positions], 0))
    return lm.network.score(near, places, ngram_symbols(candidates))


def _fit(read: Array, links: Array, lm: SyllableLM, positions: Array, candidates: Array) -> Array:
    """Score each candidate by the n-grams and the word that it would make."""
    hashes, multipliers = (column[positions] for column in word_hashes(read, links))
    words = hashes + multipliers * candidates - multipliers * read[positions]
    before, after = links[positions] == unit.JOIN, links[positions + 1] == unit.JOIN
    doubles = before & (candidates == read[positions - 1])
    doubles |= after & (candidates == read[positions + 1])
    in_word = _WORD_WEIGHT * lm.look_up(words) * (before | after) + _DOUBLING * doubles
    fit: Array = _LM_WEIGHT * lm.score(read, positions, candidates) + in_word
    return fit


def _settle(
    read: Array, links: Array, lm: SyllableLM, positions: Array, candidates: Array, scores: Array
) -> None:
    """Choose among the close calls, and then again beside each one that changed."""
    for _ in range(_ROUNDS):
        rows, columns = np.isfinite(scores).nonzero()
        totals = scores.copy()
        totals[rows, columns] += _fit(read, links, lm, positions[rows], candidates[rows, columns])
        gains = np.zeros(len(read))
        gains[positions] = totals.max(1) - totals[candidates == read[positions, None]]
        # Two neighbours that changed at once could each undo the other's reason.
        own = gains[positions]
        changes = (own > gains[positions - 1]) & (own >= gains[positions + 1])
        changed = positions[changes]
        read[changed] = candidates[changes, totals[changes].argmax(1)]
        place = changed.searchsorted
        is_again = place(positions + REACH + 1) - place(positions - REACH) > changes
        is_again |= (own > 0) & ~changes
        if not is_again.any():
            return
        positions, candidates, scores = positions[is_again], candidates[is_again], scores[is_again]


def _unmarked_bonuses(units: Units) -> Array:
    """The more marks a line has, the likelier that a syllable without one needs none."""
    lines = (units.kinds == unit.NEWLINE).cumsum()
    is_romanised = units.kinds >= unit.SYLLABLE
    is_marked = (units.kinds == unit.SYLLABLE) & ~codes.takes_no_mark(units.written)
    shares = np.bincount(lines, is_marked) / np.maximum(np.bincount(lines, is_romanised), 1)
    bonuses: Array = -np.log(np.maximum(1 - shares / _USUAL_MARKED_SHARE, _LEAST_LOST_SHARE))[lines]
    return bonuses
