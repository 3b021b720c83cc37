"""Find where the phrases of tone sandhi end, and so which rule changes each syllable."""

from __future__ import annotations

import numpy as np

from poj.orthography.numerals import DIGITS, NUMERALS
from poj.orthography.sandhi import Position
from poj.reader import codes
from poj.reader import units as unit
from poj.reader.units import Array, following, points_of, previous, word_positions
from poj.speech import tagger
from poj.speech.tagger import Clauses, Model, load_model
from poj.speech.utterance import Utterance

_ENDS_SENTENCE, _IS_DIGIT, _IS_NUMERAL, _IS_THOUSANDS = np.zeros((4, 0x10000), bool)
_ENDS_SENTENCE[points_of("\n.!?。！？")] = True
_IS_DIGIT[points_of(DIGITS)] = _IS_NUMERAL[points_of(NUMERALS)] = True
_IS_THOUSANDS[points_of("千萬億")] = True
_MARKS = np.zeros(256, np.uint8)
_MARKS[[unit.SURNAME, unit.GIVEN_NAME]] = tagger.SURNAME, tagger.GIVEN_NAME


def positions_of(utterance: Utterance, model: Model | None = None) -> Array:
    """Return the `Position` of each unit, by the shipped model unless another is given."""
    model, points, characters = model or load_model(), utterance.points, utterance.characters
    positions = np.full(len(points), Position.INNER, np.uint8)
    repeated = (points == following(points)) & (characters == following(characters))
    repeated &= ~_IS_NUMERAL.take(characters, mode="clip")
    positions[repeated & following(repeated) & ~previous(repeated)] = Position.FIRST_OF_THREE
    is_settled = utterance.neutral | _ends_surely(utterance)
    (asked,) = (codes.is_syllable(points) & ~is_settled).nonzero()
    positions[asked[model.kept.scores(clauses_of(model, utterance), asked) > 0]] = Position.KEPT
    is_suffix = (characters == ord("仔")) & (points == utterance.point_of("á"))
    positions[following(is_suffix)] = Position.BEFORE_A
    positions[is_settled] = Position.KEPT
    return positions


def clauses_of(model: Model, utterance: Utterance) -> Clauses:
    links = utterance.joined.view(np.uint8)
    marks = np.where(utterance.neutral, tagger.NEUTRAL, _MARKS.take(utterance.roles))
    symbols = model.alphabet(utterance.characters)
    return Clauses(model, symbols, utterance.points, links, word_positions(links) + marks)


def _ends_surely(utterance: Utterance) -> Array:
    """Before the neutral tone, at a sentence's end, and where a long number pauses.

    That is after its thousands, or between groups of digits. The essays have too few of those.
    """
    characters, joined = utterance.characters, utterance.joined
    is_digit, is_numeral, is_thousands = (
        table.take(characters, mode="clip") for table in (_IS_DIGIT, _IS_NUMERAL, _IS_THOUSANDS)
    )
    ends_group = (is_thousands | (is_digit & previous(is_digit))) & joined
    starts_group = is_numeral & following(is_numeral & joined) & ~joined
    ends = utterance.neutral | _ENDS_SENTENCE.take(utterance.points, mode="clip")
    surely: Array = following(ends) | (ends_group & following(starts_group))
    return surely
