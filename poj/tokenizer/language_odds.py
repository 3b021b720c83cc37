"""Weigh an analysis's units for Hokkien, Mandarin and any other language."""

from __future__ import annotations

import numpy as np
import regex

from poj.orthography.english import ENGLISH_SYLLABLES
from poj.tokenizer import units as unit
from poj.tokenizer.analysis import Analysis
from poj.tokenizer.units import Array, text_of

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

    other = _chance(by_text(_foreign_evidence(analysis)))
    other[by_text((units.kinds >= unit.HAN).astype(np.int32)) == 0] = 1
    share = _chance(by_text(hokkien) + _HOKKIEN_PRIOR)
    return np.array([(1 - other) * share, (1 - other) * (1 - share), other]).T


def _chance(odds: Array) -> Array:
    chance: Array = (1 + np.tanh(odds / 2)) / 2
    return chance


def _foreign_evidence(analysis: Analysis) -> Array:
    units, text = analysis.units, analysis.text
    evidence: Array = (units.kinds == unit.HAN) * _HAN
    (foreign,) = (units.kinds == unit.FOREIGN).nonzero()
    spans = map(slice, units.starts[foreign].tolist(), analysis.ends[foreign].tolist())
    evidence[foreign] = [_weigh_foreign(text[span]) for span in spans]
    (starts,) = (units.links == unit.BREAK).nonzero()
    (numbers,) = (units.kinds[starts] >= unit.SYLLABLE).nonzero()
    if len(numbers):
        sounds, count = text_of(analysis.sounds), analysis.stages.lexicon.count
        firsts, ends = starts[numbers], starts[numbers + 1]
        spans = map(slice, firsts.tolist(), ends.tolist())
        is_common = np.array([count(sounds[span]) for span in spans]) >= _FEWEST_USES
        # No other language hyphenates its syllables.
        is_long = ends - firsts > 1
        evidence[firsts] = np.where(is_common | is_long, _COMMON_WORD * (1 + is_long), _RARE_WORD)
        spans = map(slice, units.starts[firsts].tolist(), analysis.ends[ends - 1].tolist())
        is_english = np.array([text[span].lower() in ENGLISH_SYLLABLES for span in spans])
        evidence[firsts[is_english]] = _EITHER
    return evidence


def _weigh_foreign(word: str) -> float:
    if word.isascii():
        return _FOREIGN_WORD if word.islower() else _FOREIGN_NAME
    return (
        0.0 if _ZHUYIN.match(word) else _KANA * len(_BY_SYLLABLE.findall(word)) or 2 * _FOREIGN_WORD
    )
