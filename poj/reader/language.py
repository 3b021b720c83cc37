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
    by_spelling = analysis.stages.language.other_odds(analysis.texts)
    return np.where(_has(analysis, unit.HAN), _sigmoid(np.maximum(by_words, by_spelling)), 1)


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
