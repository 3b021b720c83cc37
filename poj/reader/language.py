"""Weigh texts for Hokkien, Mandarin and any other language, by their n-grams and their words."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Literal

import numpy as np
import regex

from poj._utils.cache import PointMemo
from poj.orthography.english import ENGLISH_SYLLABLES
from poj.orthography.scan import HAN
from poj.reader import Stages
from poj.reader import units as unit
from poj.reader.analysis import Analysis
from poj.reader.learned import language_ngrams as column
from poj.reader.learned.character_lm import CharacterLM
from poj.reader.learned.hashing import Alphabet
from poj.reader.pipeline import Reader
from poj.reader.units import Array, following, points_of

LanguageName = Literal["hokkien", "mandarin", "other"]
NAMES: tuple[LanguageName, ...] = ("hokkien", "mandarin", "other")

# What a unit adds to the log-odds of another language. Both languages borrow names and terms,
# and reviewers drop English into their own words, as in `超 nice`.
_HAN, _COMMON_WORD, _RARE_WORD = -1.75, -1.5, 0.5
_FOREIGN_WORD, _FOREIGN_NAME, _KANA = 1.5, 0.75, 1.5
_EITHER = 0.25
_FEWEST_USES = 30
# Nobody writes Mandarin in these letters, though a Mandarin text may quote a word in them.
_ROMANISED_EVIDENCE = 2.0
# Log-odds by a text's number of characters. Hokkien seldom goes on for long without a word of its
# own, so a line with none is likely to be Hokkien only if it is as short as lyrics and chat are.
_LENGTHS = np.array([3, 5, 7, 20])
_HOKKIEN_PRIORS, _HAKKA_PRIORS = np.array([[0.25, 1.1, 1.1, -1.2], [-1.2, -0.3, 0.3, 1.2]])
# What is read as folk spelling gets these log-odds of Hokkien, unless it is clearly something else.
_FOLK_SPELT, _CLEAR = 1.0, 4.0
_BY_EAR_SHARE = 1 / 3  # A line of Hakka may have a character respelt, but not this many.
# Close calls on Hakka get a second look, by language models.
_DOUBT, _FEWEST_CHARACTERS = 4.0, 5
_RATIO_WEIGHT = 0.3
# Shares of the models of Hakka, Hokkien and Mandarin in each language. Hakka's text is scarce.
_MIXTURES = np.array([[0.7, 0.15, 0.15], [0, 0.9, 0.1], [0, 0, 1]])
_CLAUSE = regex.compile(f"[{HAN}]+")
_NO_LETTERS = r"[\p{P}\s0-9~～+=$]"
_ONLY_HAN = regex.compile(f"{_NO_LETTERS}*+(?:[{HAN}]++{_NO_LETTERS}*+)++")
_BY_SYLLABLE = regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Hangul}]")
_ONE_OR_TWO_WORDS = regex.compile(r"[ \"']*([A-Za-z]+)(?: ([A-Za-z]+))?[ \"'.!?]*")
_ZHUYIN = regex.compile(r"\p{Bopomofo}")


def language_probabilities(analysis: Analysis) -> Array:
    """Return a row for each text: the probabilities of Hokkien, Mandarin and another language."""
    return _probabilities(*_with_words(analysis, *_by_spelling(analysis.texts, analysis.stages)))


def text_probabilities(texts: Sequence[str], reader: Reader) -> Array:
    """As `language_probabilities`, but read only the texts whose reading can matter."""
    hokkien, other = _by_spelling(texts, reader.stages)
    rows = zip(texts, hokkien.tolist(), other.tolist(), strict=True)
    unsure = [number for number, row in enumerate(rows) if _needs_reading(*row)]
    if unsure:
        analysis = reader.read([texts[number] for number in unsure])
        hokkien[unsure], other[unsure] = _with_words(analysis, hokkien[unsure], other[unsure])
    return _probabilities(hokkien, other)


def language_numbers(probabilities: Array) -> Array:
    """Index `NAMES` for each row. Another language must outweigh Hokkien and Mandarin together."""
    return np.where(probabilities[:, 2] > 0.5, 2, probabilities[:, :2].argmax(1))


def in_other_language(analysis: Analysis) -> Array:
    """Which texts are neither Hokkien nor Mandarin. Emoji alone belong to every language."""
    _, other = _with_words(analysis, *_by_spelling(analysis.texts, analysis.stages))
    is_other: Array = (other > 0) & _has(analysis, unit.NUMBER)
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


def _probabilities(hokkien: Array, other: Array) -> Array:
    # Unlike `exp`, `tanh` cannot overflow.
    share, chance = 0.5 + 0.5 * np.tanh(0.5 * np.array([hokkien, other]))
    rest = 1 - chance
    return np.array([rest * share, rest * (1 - share), chance]).T


def _by_spelling(texts: Sequence[str], stages: Stages) -> tuple[Array, Array]:
    """Return each text's log-odds of Hokkien against Mandarin, and of another language."""
    odds, lengths = stages.language.log_odds(texts)
    hakka = odds[:, column.HAKKA]
    hakka += np.interp(lengths, _LENGTHS, _HAKKA_PRIORS)[:, None]
    (close,) = ((np.abs(hakka.min(1)) < _DOUBT) & (lengths >= _FEWEST_CHARACTERS)).nonzero()
    if len(close):
        hakka[close] += _RATIO_WEIGHT * _hakka_ratios([texts[one] for one in close], stages)
    # A language must beat both Hokkien and Mandarin.
    others = np.minimum(odds[:, column.AGAINST_HOKKIEN], odds[:, column.AGAINST_MANDARIN])
    return odds[:, column.HOKKIEN] + np.interp(lengths, _LENGTHS, _HOKKIEN_PRIORS), others.max(1)


def _hakka_ratios(texts: list[str], stages: Stages) -> Array:
    """Return each text's log-likelihood ratios, of Hakka to Hokkien and to Mandarin."""
    clauses = ["\n".join(_CLAUSE.findall(text)) + "\n" for text in texts]
    points, sizes = points_of("".join(clauses)), np.array([*map(len, clauses)])
    (alphabet, hakka), folk = _hakka_lm(stages), stages.folk
    symbols = folk.alphabet(points)
    own = (model.log_probabilities(symbols) for model in (folk.hokkien, folk.mandarin))
    scores = np.log(_MIXTURES @ np.exp([hakka.log_probabilities(alphabet(points)), *own]))
    ratios: Array = np.add.reduceat(scores[0] - scores[1:], sizes.cumsum() - sizes, 1)
    return ratios.T


@cache
def _hakka_lm(stages: Stages) -> tuple[Alphabet, CharacterLM]:
    arrays = stages.arrays("hakka_lm")
    return Alphabet(arrays), CharacterLM(arrays)


def _needs_reading(text: str, hokkien: float, other: float) -> bool:
    """Could `_with_words` change these log-odds?"""
    may_be_folk = -_CLEAR < hokkien < _FOLK_SPELT or 0 < other < _CLEAR
    return may_be_folk or not _ONLY_HAN.fullmatch(text)


def _with_words(analysis: Analysis, hokkien: Array, other: Array) -> tuple[Array, Array]:
    """Add what the reader found: folk spelling, syllables in letters and foreign words."""
    units, kinds = analysis.units, analysis.units.kinds
    if np.count_nonzero(is_respelt := units.standard != units.written):
        respelt, han = _by_text(analysis, is_respelt), _by_text(analysis, kinds == unit.HAN)
        is_folk = (respelt > 0) & (hokkien > -_CLEAR)
        hokkien = np.where(is_folk, np.maximum(hokkien, _FOLK_SPELT), hokkien)
        is_by_ear = (respelt > _BY_EAR_SHARE * han) & (other > 0) & (other < _CLEAR)
        other = np.where(is_by_ear, -_FOLK_SPELT, other)
    if analysis.has_romanised or units.has(unit.FOREIGN):
        hokkien = hokkien + _ROMANISED_EVIDENCE * _by_text(analysis, kinds >= unit.SYLLABLE)
        has_letters = _by_text(analysis, (kinds >= unit.FOREIGN) & (kinds != unit.HAN)) > 0
        by_words = _by_text(analysis, _foreign_evidence(analysis))
        other = np.where(has_letters, np.maximum(by_words, other), other)
    return hokkien, np.where(_has(analysis, unit.HAN), other, np.inf)


def _has(analysis: Analysis, least_kind: int) -> Array:
    return _by_text(analysis, analysis.units.kinds >= least_kind) > 0


def _by_text(analysis: Analysis, values: Array) -> Array:
    # A text's first pair starts on the line break before it.
    sums: Array = np.add.reduceat(values, analysis.bounds - 1, dtype=float)[:-1]
    return sums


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
