"""Weigh texts for Hokkien, Mandarin and any other language, by their n-grams and their words."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Literal, NamedTuple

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
_FEWEST_CHARACTERS = 5  # for a second look at Hakka
# Shares of the models of Hakka, Hokkien and Mandarin in each language. Hakka's text is scarce.
_MIXTURES = np.array([[0.7, 0.15, 0.15], [0, 0.9, 0.1], [0, 0, 1]])
_CLAUSE = regex.compile(f"[{HAN}]+")
# Signs that the reader finds no word in. A brace may open markup, which hides its characters.
_PLAIN_SIGN = r"[[\p{P}\s0-9~～+=$]--\{]"
_ONLY_HAN = regex.compile(f"{_PLAIN_SIGN}*+(?:[{HAN}]++{_PLAIN_SIGN}*+)++", regex.VERSION1)
_BY_SYLLABLE = regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Hangul}]")
_ONE_OR_TWO_WORDS = regex.compile(r"[ \"']*([A-Za-z]+)(?: ([A-Za-z]+))?[ \"'.!?]*")
_ZHUYIN = regex.compile(r"\p{Bopomofo}")


class Calibration(NamedTuple):
    """How log-odds become verdicts. `scripts.reader.calibration` chooses these on held-out text."""

    # Log-odds that are added, by a text's number of characters.
    lengths: tuple[int, ...]
    hokkien_priors: tuple[float, ...]
    hakka_priors: tuple[float, ...]
    cantonese_priors: tuple[float, ...]
    # What is read as folk spelling gets these log-odds of Hokkien, unless another's are clear.
    folk_spelt: float
    clear: float
    by_ear_share: float  # A line of Hakka may have a character respelt, but not this many.
    # Calls on Hakka that are closer than this get a second look, by language models.
    doubt: float
    ratio_weight: float


CALIBRATION = Calibration(
    lengths=(3, 5, 8, 13),
    hokkien_priors=(1.5, 0.5, -0.5, 1.5),
    hakka_priors=(-2.5, -3, 1, 0),
    cantonese_priors=(-0.5, 0, 0, 0),
    folk_spelt=3,
    clear=8,
    by_ear_share=0.25,
    doubt=8,
    ratio_weight=0.3,
)


def language_probabilities(analysis: Analysis, settings: Calibration = CALIBRATION) -> Array:
    """Return a row for each text: the probabilities of Hokkien, Mandarin and another language."""
    odds = _by_spelling(analysis.texts, analysis.stages, settings)
    return _probabilities(*_with_words(analysis, *odds, settings))


def text_probabilities(
    texts: Sequence[str], stages: Stages, read: Callable[[list[str]], Analysis]
) -> Array:
    """As `language_probabilities`, but `read` only the texts whose reading can matter."""
    hokkien, other = _by_spelling(texts, stages, CALIBRATION)
    rows = zip(texts, hokkien.tolist(), other.tolist(), strict=True)
    unsure = [number for number, row in enumerate(rows) if _needs_reading(*row)]
    if unsure:
        analysis = read([texts[number] for number in unsure])
        odds = _with_words(analysis, hokkien[unsure], other[unsure], CALIBRATION)
        hokkien[unsure], other[unsure] = odds
    return _probabilities(hokkien, other)


def language_numbers(probabilities: Array) -> Array:
    """Index `NAMES` for each row. Another language must outweigh Hokkien and Mandarin together."""
    return np.where(probabilities[:, 2] > 0.5, 2, probabilities[:, :2].argmax(1))


def in_other_language(analysis: Analysis) -> Array:
    """Which texts are neither Hokkien nor Mandarin. Emoji alone belong to every language."""
    is_other: Array = (language_probabilities(analysis)[:, 2] > 0.5) & _has(analysis, unit.NUMBER)
    return is_other


def in_foreign_letters(analysis: Analysis) -> Array:
    """Which texts are in another language, and could not be read as syllables instead."""
    has_foreign = analysis.sums(analysis.units.kinds == unit.FOREIGN) > 0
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


def _by_spelling(
    texts: Sequence[str], stages: Stages, settings: Calibration
) -> tuple[Array, Array]:
    """Return each text's log-odds of Hokkien against Mandarin, and of another language."""
    odds, lengths = stages.language.log_odds(texts)
    by_language = settings.hokkien_priors, settings.hakka_priors, settings.cantonese_priors
    priors = np.array([np.interp(lengths, settings.lengths, one) for one in by_language])
    hokkien, hakka = odds[:, column.HOKKIEN] + priors[0], odds[:, column.HAKKA]
    hakka += priors[1, :, None]  # a view, so `odds` changes with it
    odds[:, column.CANTONESE] += priors[2, :, None]
    (close,) = ((np.abs(hakka.min(1)) < settings.doubt) & (lengths >= _FEWEST_CHARACTERS)).nonzero()
    if len(close):
        hakka[close] += settings.ratio_weight * _hakka_ratios([texts[one] for one in close], stages)
    # A language must beat both Hokkien and Mandarin.
    others = np.minimum(odds[:, column.AGAINST_HOKKIEN], odds[:, column.AGAINST_MANDARIN])
    return hokkien, others.max(1)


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
    clear = CALIBRATION.clear
    may_be_folk = -clear < hokkien < CALIBRATION.folk_spelt or 0 < other < clear
    return may_be_folk or not _ONLY_HAN.fullmatch(text)


def _with_words(
    analysis: Analysis, hokkien: Array, other: Array, settings: Calibration
) -> tuple[Array, Array]:
    """Add what the reader found: folk spelling, syllables in letters and foreign words."""
    units, kinds = analysis.units, analysis.units.kinds
    if np.count_nonzero(is_respelt := units.standard != units.written):
        respelt, han = analysis.sums(is_respelt), analysis.sums(kinds == unit.HAN)
        is_folk = (respelt > 0) & (hokkien > -settings.clear)
        hokkien = np.where(is_folk, np.maximum(hokkien, settings.folk_spelt), hokkien)
        is_by_ear = (respelt > settings.by_ear_share * han) & (other > 0) & (other < settings.clear)
        other = np.where(is_by_ear, -settings.folk_spelt, other)
    if analysis.has_romanised or units.has(unit.FOREIGN):
        hokkien = hokkien + _ROMANISED_EVIDENCE * analysis.sums(kinds >= unit.SYLLABLE)
        has_letters = analysis.sums((kinds >= unit.FOREIGN) & (kinds != unit.HAN)) > 0
        by_words = analysis.sums(_foreign_evidence(analysis))
        other = np.where(has_letters, np.maximum(by_words, other), other)
    return hokkien, np.where(_has(analysis, unit.HAN), other, np.inf)


def _has(analysis: Analysis, least_kind: int) -> Array:
    return analysis.sums(analysis.units.kinds >= least_kind) > 0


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
