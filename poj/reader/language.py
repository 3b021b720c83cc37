"""Weigh an analysis's units for Hokkien, Mandarin and any other language."""

from __future__ import annotations

from functools import cache
from typing import Literal

import numpy as np
import regex

from poj._utils.cache import PointMemo
from poj.orthography.english import ENGLISH_SYLLABLES
from poj.reader import Stages
from poj.reader import units as unit
from poj.reader.analysis import Analysis
from poj.reader.learned.character_lm import CharacterLM
from poj.reader.learned.hashing import Alphabet
from poj.reader.learned.language_ngrams import HAKKA
from poj.reader.learned.noisy_channel import ranges
from poj.reader.units import Array, following

LanguageName = Literal["hokkien", "mandarin", "other"]
NAMES: tuple[LanguageName, ...] = ("hokkien", "mandarin", "other")

# What a unit adds to the log-odds of another language. Both languages borrow names and terms,
# and reviewers drop English into their own words, as in `超 nice`.
_HAN, _COMMON_WORD, _RARE_WORD = -1.75, -1.5, 0.5
_FOREIGN_WORD, _FOREIGN_NAME, _KANA = 1.5, 0.75, 1.5
_EITHER = 0.25
_FEWEST_USES = 30
# Nobody writes Mandarin in these letters, though a Mandarin text may quote a word in them.
_ROMANISED_EVIDENCE = 1.0
_LEAST_FOR_ROMANISED = -1.5  # Its characters are guessed.
_HOKKIEN_PRIOR = 0.25
# Close calls on Hakka get a second look. These were chosen on held-out Hakka and Hokkien.
_DOUBT, _FEWEST_CHARACTERS = 4.0, 5
_RATIO_WEIGHT, _HAKKA_BIAS = 0.3, 0.5
# Shares of the models of Hakka, Hokkien and Mandarin in each language. Hakka's text is scarce.
_MIXTURES = np.array([[0.7, 0.15, 0.15], [0, 0.9, 0.1], [0, 0, 1]])
_BY_SYLLABLE = regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Hangul}]")
_ONE_OR_TWO_WORDS = regex.compile(r"[ \"']*([A-Za-z]+)(?: ([A-Za-z]+))?[ \"'.!?]*")
_ZHUYIN = regex.compile(r"\p{Bopomofo}")


def language_probabilities(analysis: Analysis) -> Array:
    """Return a row for each text: the probabilities of Hokkien, Mandarin and another language."""
    kept, is_romanised = ~analysis.neutral_signs, analysis.units.kinds >= unit.SYLLABLE
    hokkien = is_romanised * _ROMANISED_EVIDENCE
    evidence = analysis.stages.language.evidence(analysis.characters[kept])
    np.maximum(evidence, _LEAST_FOR_ROMANISED, out=evidence, where=is_romanised[kept])
    hokkien[kept] += evidence
    share = _sigmoid(_by_text(analysis, hokkien) + _HOKKIEN_PRIOR)
    other = _chance_of_other(analysis)
    return np.array([(1 - other) * share, (1 - other) * (1 - share), other]).T


def language_numbers(probabilities: Array) -> Array:
    """Index `NAMES` for each row. Another language must outweigh Hokkien and Mandarin together."""
    return np.where(probabilities[:, 2] > 0.5, 2, probabilities[:, :2].argmax(1))


def in_other_language(analysis: Analysis) -> Array:
    """Which texts are neither Hokkien nor Mandarin. Emoji alone belong to every language."""
    is_other: Array = (_chance_of_other(analysis) > 0.5) & _has(analysis, unit.NUMBER)
    return is_other


def in_foreign_letters(analysis: Analysis) -> Array:
    """Which texts are in another language, and could not be read as syllables instead."""
    has_foreign = _by_text(analysis, analysis.units.kinds == unit.FOREIGN) > 0
    is_foreign: Array = has_foreign & in_other_language(analysis)
    return is_foreign


def possible_english_words(text: str) -> list[str]:
    """Return the words of a text too short to tell by: `king` and `song` are syllables too."""
    match = _ONE_OR_TWO_WORDS.fullmatch(text)
    return [word.lower() for word in match.groups() if word] if match else []


def _chance_of_other(analysis: Analysis) -> Array:
    """Most words may be foreign, or else the text may be spelt as a neighbouring language is."""
    by_words = _by_text(analysis, _foreign_evidence(analysis))
    odds = analysis.stages.language.other_odds(analysis.texts)
    is_close = np.abs(odds[:, HAKKA].min(1)) < _DOUBT
    is_close &= _by_text(analysis, analysis.units.kinds == unit.HAN) >= _FEWEST_CHARACTERS
    if len(close := is_close.nonzero()[0]):
        odds[close, HAKKA] += _RATIO_WEIGHT * _hakka_ratios(analysis, close) + _HAKKA_BIAS
    by_spelling = odds.min(2).max(1)  # A language must beat both Hokkien and Mandarin.
    return np.where(_has(analysis, unit.HAN), _sigmoid(np.maximum(by_words, by_spelling)), 1)


def _hakka_ratios(analysis: Analysis, numbers: Array) -> Array:
    """Return these texts' log-likelihood ratios, of Hakka to Hokkien and to Mandarin."""
    folk, starts = analysis.stages.folk, analysis.bounds[numbers]
    places, owners = ranges(starts, analysis.bounds[numbers + 1] - starts)
    is_han = analysis.units.kinds[places] == unit.HAN
    is_kept = is_han | unit.previous(is_han)  # One boundary follows each run of characters.
    points = np.where(is_han, analysis.units.standard[places], ord("\n"))[is_kept]
    (alphabet, hakka), symbols = _hakka_lm(analysis.stages), folk.alphabet(points)
    own = (model.log_probabilities(symbols) for model in (folk.hokkien, folk.mandarin))
    scores = np.log(_MIXTURES @ np.exp([hakka.log_probabilities(alphabet(points)), *own]))
    return np.array([np.bincount(owners[is_kept], scores[0] - row) for row in scores[1:]]).T


@cache
def _hakka_lm(stages: Stages) -> tuple[Alphabet, CharacterLM]:
    arrays = stages.arrays("hakka_lm")
    return Alphabet(arrays), CharacterLM(arrays)


def _has(analysis: Analysis, least_kind: int) -> Array:
    return _by_text(analysis, analysis.units.kinds >= least_kind) > 0


def _by_text(analysis: Analysis, values: Array) -> Array:
    # A text's first pair starts on the line break before it.
    sums: Array = np.add.reduceat(values, analysis.bounds - 1, dtype=float)[:-1]
    return sums


def _sigmoid(log_odds: Array) -> Array:
    probabilities: Array = (1 + np.tanh(log_odds / 2)) / 2  # Unlike `exp`, this cannot overflow.
    return probabilities


def _foreign_evidence(analysis: Analysis) -> Array:
    units, text = analysis.units, analysis.text
    evidence: Array = (units.kinds == unit.HAN) * _HAN
    if units.has(unit.FOREIGN):
        (foreign,) = (units.kinds == unit.FOREIGN).nonzero()
        spans = map(slice, units.starts[foreign].tolist(), analysis.ends[foreign].tolist())
        evidence[foreign] = [_weigh_foreign(text[span]) for span in spans]
    if analysis.has_romanised:
        is_first = (units.links == unit.BREAK) & (units.kinds >= unit.SYLLABLE)
        # Syllables joined by hyphens, unlike the `e` of `e-mail`, are the mark of Hokkien.
        evidence[is_first & (following(units.kinds) != unit.FOREIGN)] = 2 * _COMMON_WORD
        (alone,) = (is_first & (following(units.links) == unit.BREAK)).nonzero()
        is_common = map(_is_common(analysis.stages).__getitem__, analysis.sounds[alone].tolist())
        evidence[alone] = np.where([*is_common], _COMMON_WORD, _RARE_WORD)
        spans = map(slice, units.starts[alone].tolist(), analysis.ends[alone].tolist())
        written = map(str.lower, map(text.__getitem__, spans))
        evidence[alone.compress([*map(ENGLISH_SYLLABLES.__contains__, written)])] = _EITHER
    return evidence


@cache
def _is_common(stages: Stages) -> PointMemo[bool]:
    return PointMemo(lambda point: stages.lexicon.count(chr(point)) >= _FEWEST_USES)


def _weigh_foreign(word: str) -> float:
    if word.isascii():
        return _FOREIGN_WORD if word.islower() else _FOREIGN_NAME
    if _ZHUYIN.match(word):
        return 0.0
    return _KANA * len(_BY_SYLLABLE.findall(word)) or 2 * _FOREIGN_WORD
