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

# What a unit adds to the log-odds of another language. Both languages borrow names and terms.
_HAN, _COMMON_WORD, _RARE_WORD = -1.0, -1.5, 0.5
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
    units, kept = analysis.units, ~analysis.neutral_signs
    is_romanised = units.kinds >= unit.SYLLABLE
    hokkien = is_romanised * _ROMANISED_EVIDENCE
    evidence = analysis.stages.language.evidence(analysis.characters[kept])
    np.maximum(evidence, _LEAST_FOR_ROMANISED, out=evidence, where=is_romanised[kept])
    hokkien[kept] += evidence

    def by_text(values: Array) -> Array:
        # A text's first pair starts on the line break before it.
        sums: Array = np.add.reduceat(values, analysis.bounds - 1)[:-1]
        return sums

    other = _sigmoid(by_text(_foreign_evidence(analysis)))
    other[by_text((units.kinds >= unit.HAN).astype(np.int32)) == 0] = 1
    share = _sigmoid(by_text(hokkien) + _HOKKIEN_PRIOR)
    return np.array([(1 - other) * share, (1 - other) * (1 - share), other]).T


def in_other_language(analysis: Analysis) -> Array:
    """Which texts are neither Hokkien nor Mandarin. Emoji alone belong to every language."""
    is_other = _may_be_other(analysis)
    if is_other.any():
        is_other &= language_probabilities(analysis)[:, NAMES.index("other")] > 0.5
    return is_other


def possible_english_words(text: str) -> list[str]:
    """Return the words of a text too short to tell by: `king` and `song` are syllables too."""
    match = _ONE_OR_TWO_WORDS.fullmatch(text)
    return [word.lower() for word in match.groups() if word] if match else []


def _may_be_other(analysis: Analysis) -> Array:
    """Which texts have words, and are not plainly Hokkien or Mandarin."""
    units = analysis.units
    (foreign,) = (units.kinds == unit.FOREIGN).nonzero()
    initials = "".join(analysis.text[start] for start in units.starts[foreign].tolist())
    is_latin = unit.points_of(initials) < ord("ɐ")
    han, hyphens, words, latin, others = np.diff(
        [
            places.searchsorted(analysis.bounds)
            for places in (
                (units.kinds == unit.HAN).nonzero()[0],
                ((units.kinds >= unit.SYLLABLE) & (units.written_links == unit.JOIN)).nonzero()[0],
                (units.kinds >= unit.NUMBER).nonzero()[0],
                foreign[is_latin],
                foreign[~is_latin],
            )
        ]
    )
    # Reviewers drop English into their own words, as in `超 nice`.
    is_own = ((han >= latin.clip(min=1)) | (hyphens > 2 * latin)) & (others == 0)
    in_doubt: Array = (words > 0) & ~is_own
    return in_doubt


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
        evidence[is_first] = 2 * _COMMON_WORD  # No other language hyphenates its syllables.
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
