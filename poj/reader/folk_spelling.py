"""Read Han text that is spelt by ear, or with Mandarin's characters, as the standard spelling.

A cascade keeps standard text cheap: a screen finds suspect characters, a gate weighs their clauses,
and its close calls get a second look. Each that is left is decoded under every habit of spelling
that it may have, and changes only if that explains it far better than Hokkien or Mandarin does.
"""

from __future__ import annotations

import re
from typing import NamedTuple

import numpy as np

from poj.reader import units as unit
from poj.reader.learned import folk
from poj.reader.learned.folk import FolkModel
from poj.reader.learned.folk_gate import BY_EAR, NOT_OTHER, NOT_STANDARD, pair_hashes
from poj.reader.learned.hashing import BOUNDARY
from poj.reader.learned.noisy_channel import ranges
from poj.reader.stages import Stages
from poj.reader.units import Array, Units

_LONGEST_CLAUSE = 60  # A longer run of characters is decoded in pieces.
_LONGEST_SPACED_WORDS = 2.5  # With more characters than this to a space, spaces part clauses.
_BATCH = 400  # clauses, whose search then fits the CPU's cache
_ZHUYIN = re.compile("([ㄅ-ㄩ]{1,3})[ˊˇˋ˙]?(?![ㄅ-ㄩ])")
# The rest is in nats, and was chosen on tests/data/folk.csv and held-out standard text.
_GATE = np.array([-2.0, -3.0, -2.0])  # The least log-odds that are worth a search.
# So is a clause only if they, its gains from single changes and a listed spelling add up to this.
_PROMISING, _LISTED = 1.5, 4.0
_SURE = 4.0  # Neither the gate nor the test of language is trusted further than this.
_GATE_WEIGHTS = np.array([0.3, 0.5, 0.0])
# What each nat of a line's odds of being Mandarin takes from a gain. It takes less where the gate
# sees spelling by ear, which Mandarin is seldom mistaken for.
_MANDARIN_WEIGHTS = np.array([2.5, 0.5])
_CLEAR_GAINS = np.array([5.0, 7.0])  # for borrowed characters, and by ear
_AGAIN = 4.0  # This much less will do on a line where another clause is clear.


class _Clauses(NamedTuple):
    """The unit at each symbol, and each clause's first symbol, length and row from the gate."""

    places: Array
    symbols: Array
    firsts: Array
    lengths: Array
    log_odds: Array


def read_folk_spelling(units: Units, text: str, stages: Stages) -> None:
    """Put the characters that were meant in `units.standard`."""
    if not units.has(unit.HAN):
        return
    typed = _typed(units, text, stages.folk)
    if np.count_nonzero(is_suspect := stages.folk.screen.suspects(typed)):
        respell_suspects(units, typed, is_suspect, stages)


def respell_suspects(units: Units, typed: Array, is_suspect: Array, stages: Stages) -> None:
    """Weigh the clauses that have a suspect. `is_suspect` starts at the second unit."""
    places, symbols = _clauses(units, typed, model := stages.folk)
    firsts = (symbols[:-1] == BOUNDARY).nonzero()[0] + 1
    log_odds = model.gate.log_odds(symbols, firsts)
    passes = log_odds > _GATE
    is_doubted = passes[:, NOT_STANDARD] & passes[:, NOT_OTHER]
    is_doubted &= np.logical_or.reduceat(is_suspect, places[firsts] - 1)
    if units.has(unit.SYLLABLE):
        # Whoever marks tones knows the standard, and writes in letters what has no plain character.
        breaks, lines = _lines(units, places[firsts])
        is_doubted &= ~np.logical_or.reduceat(units.marked(), breaks)[lines]
    if not np.count_nonzero(is_doubted):
        return
    lengths = np.concatenate((firsts[1:], [len(symbols)])) - firsts
    clauses = _Clauses(places, symbols, firsts, lengths, log_odds)
    if np.count_nonzero(is_doubted := _look_again(clauses, is_doubted, model)):
        _respell(units, clauses, is_doubted, stages)


def _look_again(clauses: _Clauses, is_doubted: Array, model: FolkModel) -> Array:
    """Many standard clauses pass the gate, and a search costs as much as three sentences."""
    _, symbols, firsts, lengths, log_odds = clauses
    is_listed = np.logical_or.reduceat(model.listed.slots(pair_hashes(symbols)), firsts - 1)
    promise = np.minimum(log_odds[:, NOT_STANDARD], log_odds[:, NOT_OTHER]) + _LISTED * is_listed
    promise += np.maximum(log_odds[:, BY_EAR] - _GATE[BY_EAR], 0)
    (close,) = (is_doubted & (promise <= _PROMISING)).nonzero()
    for start in range(0, len(close), _BATCH):
        some = close[start : start + _BATCH]
        places, owners = ranges(firsts[some], lengths[some])
        promise[some] += np.bincount(owners, model.single_gains(symbols[places]))
    is_kept: Array = is_doubted & (promise > _PROMISING)
    return is_kept


def _respell(units: Units, clauses: _Clauses, is_doubted: Array, stages: Stages) -> None:
    """Search the clauses in doubt, and change those that gain clearly."""
    (places, symbols, firsts, lengths, log_odds), model = clauses, stages.folk
    may_be_by_ear = log_odds[:, BY_EAR] > _GATE[BY_EAR]
    margins, meant, (doubted,) = np.full(len(firsts), -np.inf), symbols.copy(), is_doubted.nonzero()
    for start in range(0, len(doubted), _BATCH):
        some = doubted[start : start + _BATCH]
        margins[some] = _decode(meant, firsts[some], lengths[some], may_be_by_ear[some], model)
    margins += np.minimum(log_odds, _SURE) @ _GATE_WEIGHTS
    if not np.count_nonzero(margins > 0):
        return
    breaks, lines = _lines(units, places[firsts])
    # A line's first pair of characters starts on the break before it.
    hokkien = np.add.reduceat(stages.language.evidence(units.written), breaks)
    margins += _MANDARIN_WEIGHTS.take(may_be_by_ear) * hokkien.clip(-_SURE, 0)[lines]
    is_folk = margins > -_AGAIN * np.bincount(lines, margins > 0).astype(bool)[lines]
    (read,) = (is_folk.repeat(lengths) & (meant != symbols)[1:]).nonzero()
    if len(read):
        units.respell(places[read + 1], model.characters(meant[read + 1]))


def _lines(units: Units, places: Array) -> tuple[Array, Array]:
    """Return the line breaks, and the line that each of these units is on."""
    (breaks,) = (units.kinds == unit.NEWLINE).nonzero()
    return breaks, breaks.searchsorted(places, "right") - 1


def _typed(units: Units, text: str, model: FolkModel) -> Array:
    """Return each unit as written, with a character for each syllable in Zhuyin among Han."""
    if not units.has(unit.FOREIGN):
        return units.written
    typed, (foreign,) = units.written.copy(), (units.kinds == unit.FOREIGN).nonzero()
    breaks, lines = _lines(units, foreign)
    foreign = foreign[np.logical_or.reduceat(units.kinds == unit.HAN, breaks)[lines]]
    for place, start in zip(foreign.tolist(), units.starts[foreign].tolist(), strict=True):
        if (found := _ZHUYIN.match(text, start)) and found[1] in model.stand_ins:
            typed[place] = ord(model.stand_ins[found[1]])
    return typed


def _pauses(units: Units, is_han: Array) -> Array:
    """Index the characters after a space, unless their line has one between most of its words."""
    is_apart = is_han & unit.previous(is_han)
    is_apart &= units.character_kinds[units.starts - 1] == unit.SPACE
    (apart,) = is_apart.nonzero()
    breaks, lines = _lines(units, apart)
    characters = np.add.reduceat(is_han, breaks, dtype=int)[lines]
    pauses: Array = apart[characters - 1 > _LONGEST_SPACED_WORDS * np.bincount(lines)[lines]]
    return pauses


def _clauses(units: Units, typed: Array, model: FolkModel) -> tuple[Array, Array]:
    """Lay the runs of characters between single boundaries. Return their units and symbols."""
    is_han = unit.KINDS.take(typed) == unit.HAN
    is_kept = is_han | unit.previous(is_han)
    is_kept[0] = True
    (places,) = is_kept.nonzero()
    symbols = model.alphabet(typed[places])
    symbols[~is_han[places]] = BOUNDARY
    if unit.SPACE in units.character_kinds.tobytes():  # Chat has spaces for commas.
        before = places.searchsorted(pauses := _pauses(units, is_han))
        places, symbols = np.insert(places, before, pauses), np.insert(symbols, before, BOUNDARY)
    if len(symbols) > _LONGEST_CLAUSE:
        (edges,) = (symbols == BOUNDARY).nonzero()
        for edge in (edges[1:] - edges[:-1] > _LONGEST_CLAUSE).nonzero()[0].tolist():
            symbols[edges[edge] : edges[edge + 1] - 1 : _LONGEST_CLAUSE] = BOUNDARY
    return places, symbols


def _decode(
    symbols: Array, firsts: Array, lengths: Array, may_be_by_ear: Array, model: FolkModel
) -> Array:
    """Rewrite these clauses under their likelier habit. Return how far each gain is past clear."""
    is_tried = np.ones((len(firsts), len(folk.HABITS)), bool)
    is_tried[:, folk.BY_EAR] = may_be_by_ear
    clauses, habits = is_tried.nonzero()
    places, tries = ranges(firsts[clauses], lengths[clauses])
    scores = np.full(is_tried.shape, -np.inf)
    scores[is_tried], decoded = model.decode(symbols[places], lengths[clauses], habits)
    margins = scores[:, folk.BORROWED :] - scores[:, [folk.STANDARD]] - _CLEAR_GAINS
    is_best = (habits == folk.BORROWED + margins.argmax(1)[clauses])[tries]
    symbols[places[is_best]] = decoded[is_best]
    best: Array = margins.max(1)
    return best
