"""Find the units that are in the neutral tone, whether or not the text shows it."""

from __future__ import annotations

import re

import numpy as np

from poj.reader import units as unit
from poj.reader.analysis import Analysis
from poj.reader.learned.segmenter import STEPS_PER_NAT
from poj.reader.units import Array, points_of, previous, text_of, word_positions
from poj.speech.tagger import Clauses, Model, load_model

# The log-odds needed, by the kinds of the unit before and of this one. In romanised text, a space
# where `--` could have stood is evidence, and the tagger has seen few numbers.
_NEEDED = np.zeros((unit.TONELESS + 1,) * 2, np.int32)
_NEEDED[:, unit.SYLLABLE :] = STEPS_PER_NAT
_NEEDED[unit.NUMBER] = 4 * STEPS_PER_NAT
_MOVEMENTS = points_of("來去起落出入轉過")  # A foreign word before one is its subject.
# These may be stressed, so the writer decides wherever they or their verbs are romanised.
_PRONOUNS = points_of("我你伊阮咱恁𪜶")
# Things get lost (`bô--khì`), which the essays have often. People do or do not go.
_PERSON_GOES = re.compile(
    "[我你伊阮咱恁𪜶](?:[嘛也攏閣敢並猶都煞]|昨[昏暗]|今仔日|根本|到底){0,3}[有無]去(?![矣啊])"
)


def is_neutral(analysis: Analysis, guess_romanised: bool = True) -> Array:
    """Say of each of the units whether it is in the neutral tone.

    What follows a written `--` is, and what follows a single hyphen is as the syllable before it.
    A tagger judges the rest. In Han, the neutral tone may begin inside a word, as in 邊仔.

    Args:
        analysis: the texts.
        guess_romanised: judge romanised words too. Otherwise only `--` makes them neutral.

    >>> import poj
    >>> analysis = poj.Tokenizer().analyze(["你有去無？"])
    >>> [analysis.text[start] for start in analysis.units.starts[is_neutral(analysis)]]
    ['無']
    """
    if guess_romanised or analysis.units.has(unit.HAN):
        return tag_neutral(load_model(), analysis, guess_romanised)
    return _with_written(np.zeros(len(analysis.units.kinds), bool), analysis)


def tag_neutral(model: Model, analysis: Analysis, guess_romanised: bool) -> Array:
    units, neutral = analysis.units, np.zeros(len(analysis.units.kinds), bool)
    clauses, positions, indices = neutral_candidates(model, analysis, guess_romanised)
    if len(positions):
        needed = _NEEDED[units.kinds[indices - 1], units.kinds[indices]]
        neutral[indices] = model.neutral.scores(clauses, positions) > needed
        points = analysis.characters if guess_romanised else units.standard
        for found in _PERSON_GOES.finditer(text_of(points)):
            neutral[found.end() - 1] = False
    return _with_written(neutral, analysis)


def _with_written(neutral: Array, analysis: Analysis) -> Array:
    units = analysis.units
    if analysis.marked_neutral:
        neutral[analysis.marked_neutral] = True
    # The rest of a word follows its first neutral syllable.
    if np.count_nonzero(neutral[:-1] & units.links[1:]):
        latest = np.maximum.accumulate(
            np.arange(len(neutral)) * (neutral | (units.links == unit.BREAK))
        )
        neutral = neutral[latest]
    return neutral


def _among(points: Array, listed: Array) -> Array:
    """`np.isin` costs a quarter of a sentence's whole reading."""
    found: Array = (points == listed[:, None]).any(0)
    return found


def neutral_candidates(
    model: Model, analysis: Analysis, guess_romanised: bool
) -> tuple[Clauses, Array, Array]:
    """Return the text without its `--`, and the units to judge: by their place there and here."""
    units, points = analysis.units, analysis.units.written
    is_open = units.kinds == unit.HAN
    if analysis.has_romanised:
        is_romanised = units.kinds > unit.HAN
        # The alphabet takes a syllable for its commonest character, which is good enough context.
        points = analysis.characters if guess_romanised else np.where(is_open, points, units.read)
        is_open |= is_romanised & guess_romanised
        (near,) = (is_romanised | previous(is_romanised)).nonzero()
        is_open[near] &= ~_among(points[near], _PRONOUNS)
    symbols, sounds, links = model.alphabet(points), units.read, units.links
    is_open &= model.may_be_neutral.take(symbols)
    is_open[1:] &= (units.kinds[:-1] >= unit.NUMBER) & (units.written_links[1:] != unit.JOIN)
    if units.has(unit.FOREIGN):
        is_foreign = units.kinds[:-1] == unit.FOREIGN
        is_open[1:][is_foreign] &= ~_among(points[1:][is_foreign], _MOVEMENTS)
    if np.count_nonzero(units.roles):
        is_open &= (units.roles == unit.PLAIN) | (
            (units.roles == unit.USER_WORD) & (links == unit.BREAK)
        )
    positions = indices = is_open.nonzero()[0]
    if analysis.marked_neutral:
        (kept,) = (~analysis.neutral_signs).nonzero()
        symbols, sounds, links = symbols[kept], sounds[kept], links[kept]
        positions = kept.searchsorted(indices)
    return Clauses(model, symbols, sounds, links, word_positions(links)), positions, indices
