"""Write a text in the Ministry's characters, with full-width punctuation."""

from __future__ import annotations

import re

import numpy as np

from poj.reader import units as unit
from poj.reader.analysis import Analysis
from poj.reader.language import NAMES, language_numbers, language_probabilities
from poj.reader.units import Array, points_of, text_of
from poj.tokenizer.markup import markup_spans
from poj.tokenizer.punctuation import with_full_width_signs
from poj.tokenizer.rereading import Analyze, reread
from poj.tokenizer.variants import Variant, is_often_borrowed, variants

_GLOSS = re.compile(" ?[(（].+").search
_EVERYDAY = 100  # uses in the lexicon
# Each encoding has its common characters first, and the rest from these bytes on.
_RARE_IN_BIG5, _RARE_IN_GB2312 = b"\xc6\xa1", b"\xd8"


def standardized(analysis: Analysis, analyze: Analyze) -> list[str]:
    """Return each text in standard characters. Its layout, links and foreign words stay."""
    has_han = analysis.sums(analysis.units.kinds == unit.HAN) > 0
    is_mixed = has_han & (analysis.sums(analysis.units.kinds >= unit.SYLLABLE) > 0)
    # Each line is judged for its own language.
    has_lines = has_han & ["\n" in text for text in analysis.texts]
    numbers = (is_mixed | has_lines).nonzero()[0].tolist()
    characters = reread(analysis, numbers, analyze, _standard_characters)
    pieces, afters = analysis.han_pieces()
    is_han = unit.KINDS.take(characters) == unit.HAN
    for place in is_han.nonzero()[0].tolist():
        if pieces[place][0] != (character := chr(characters[place])):
            gloss = _GLOSS(pieces[place])
            pieces[place] = character + (gloss[0] if gloss else "")
    _drop_neutral_signs(analysis, is_han, pieces, afters)
    _restore_markup(analysis, pieces, afters)
    texts = analysis.by_text(list(map(str.__add__, pieces, afters)))
    return list(map(with_full_width_signs, texts))


def _by_unit(analysis: Analysis, flags: Array) -> Array:
    """Give each unit its text's flag."""
    first = np.zeros(analysis.bounds[0], bool)
    return np.concatenate((first, flags.repeat(np.diff(analysis.bounds))))


def _standard_characters(analysis: Analysis) -> Array:
    """Return each unit's character in the Ministry's spelling. Other languages keep their own."""
    units, characters = analysis.units, analysis.characters.copy()
    if not units.has(unit.HAN):
        return characters
    usual, is_han = analysis.usual[:, 0], units.kinds == unit.HAN
    if not (is_variant := is_han & (usual != characters)).any():
        return characters
    languages = language_numbers(language_probabilities(analysis))
    is_variant &= _by_unit(analysis, languages == NAMES.index("hokkien"))
    is_simplified = is_variant.copy()
    is_simplified[is_variant] = [*map(_is_simplified, text_of(characters[is_variant]))]
    in_simplified = _by_unit(analysis, analysis.sums(is_simplified) > 0)
    for word in variants(analysis, is_han & (units.roles == unit.PLAIN), is_variant):
        spelling = _safe_spelling(word, bool(in_simplified[word.first]))
        characters[word.first : word.end] = points_of(spelling)
    # A name is spelt as its owner likes, but is not left simplified.
    return np.where(is_simplified & (units.roles >= unit.SURNAME), usual, characters)


def _safe_spelling(word: Variant, in_simplified: bool) -> str:
    """A rare word is often a name or a term, such as 杜甫 or 磁浮, whose reading is a guess.

    In simplified text less evidence will do, since 干 and 斗 there stand for other characters too.
    """
    has_evidence = any if in_simplified else all
    if word.uses >= _EVERYDAY or has_evidence((word.is_known, word.is_slip)):
        return word.meant
    return "".join(
        old if _is_traditional(old) and not is_often_borrowed(old, new) else new
        for old, new in zip(word.written, word.meant, strict=True)
    )


def _is_simplified(character: str) -> bool:
    return bool(_encoded(character, "gb2312")) and not _is_traditional(character)


def _is_traditional(character: str) -> bool:
    """Is it in Taiwan's character set, and not as a rare one that is common in China's?"""
    big5, gb2312 = _encoded(character, "big5"), _encoded(character, "gb2312")
    return bool(big5) and (big5 < _RARE_IN_BIG5 or not b"" < gb2312 < _RARE_IN_GB2312)


def _encoded(character: str, encoding: str) -> bytes:
    return character.encode(encoding, "ignore")


def _drop_neutral_signs(
    analysis: Analysis, is_han: Array, pieces: list[str], afters: list[str]
) -> None:
    """Hàn-lô has `--` between characters too, as in 買--落-來. Elsewhere it may be a dash."""
    lines = (analysis.units.kinds == unit.NEWLINE).cumsum()
    has_letters = np.bincount(lines, analysis.units.kinds >= unit.SYLLABLE) > 0
    for place in analysis.marked_neutral:
        is_between = is_han[place - 3] and is_han[place] and pieces[place - 2 : place] == ["-", "-"]
        if is_between and has_letters[lines[place]]:
            pieces[place - 2 : place] = "", ""
            while afters[place] == "-" and is_han[place + 1]:
                afters[place], place = "", place + 1


def _restore_markup(analysis: Analysis, pieces: list[str], afters: list[str]) -> None:
    """Put back each unit in a link or tag, and the gaps round it: `a.png` reads as syllables."""
    text, starts = analysis.text, analysis.units.starts
    for start, end in markup_spans(text):
        first, last = analysis.ends.searchsorted(start, "right"), starts.searchsorted(end)
        for place in range(first, last):
            pieces[place] = text[starts[place] : analysis.ends[place]]
        for place in range(first - 1, last):
            afters[place] = text[analysis.ends[place] : starts[place + 1]]
