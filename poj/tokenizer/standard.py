"""Write a text in the Ministry's characters, with full-width punctuation."""

from __future__ import annotations

import re

import numpy as np

from poj.orthography.scan import HAN, has_han
from poj.reader import units as unit
from poj.reader.analysis import Analysis
from poj.reader.language import NAMES, language_numbers, language_probabilities
from poj.reader.learned.lemmas import Lemmas
from poj.reader.units import Array, points_of, text_of
from poj.tokenizer.markup import MARKUP

_FULL_WIDTH = str.maketrans(",.!?:;", "，。！？：；")
_EDGE = f"{HAN}」』）"
# Signs that follow a character, unless they are dots of an ellipsis or start a name such as `.com`.
_CLOSING = re.compile(f"(?<=[{_EDGE}]) ?([,!?;]+|:(?![-()DP/])|\\.(?![.0-9A-Za-z]))(?: (?=\\S))?")
_PAIRED = re.compile(' ?(?:\\(([^()\n]*)\\)|“([^“”\n]*)”|‘([^‘’\n]*)’|"([^"\n]*)") ?')
_BRACKETS = ("（", "）"), ("「", "」"), ("『", "』"), ("「", "」")
_GLOSS = re.compile(" ?[(（].+").search


def standard_characters(analysis: Analysis) -> Array:
    """Return each unit's character in the Ministry's spelling. Other languages keep their own."""
    units, characters = analysis.units, analysis.characters.copy()
    is_hokkien = language_numbers(language_probabilities(analysis)) == NAMES.index("hokkien")
    is_other = np.pad(~is_hokkien.repeat(np.diff(analysis.bounds)), (analysis.bounds[0], 0))
    usual, sounds = analysis.usual.T
    is_variant = (usual != characters) & (units.kinds == unit.HAN) & (units.roles == unit.PLAIN)
    (starts,) = (analysis.lemma_links == unit.BREAK).nonzero()
    for word in np.unique(starts.searchsorted((is_variant & ~is_other).nonzero()[0], "right")):
        span = slice(starts[word - 1], starts[word])
        listed = _spelling(text_of(usual[span]), text_of(sounds[span]), analysis.stages.lemmas)
        characters[span] = np.where(is_variant[span], points_of(listed), characters[span])
    return characters


def _spelling(usual: str, sounds: str, lemmas: Lemmas) -> str:
    """A compound is spelt as the word that starts it is, so that 臺灣人 agrees with 臺灣."""
    whole = lemmas.spelling_of(usual, sounds)
    if len(usual) > 2 and lemmas.characters_of(sounds[:2]) == usual[:2]:
        return usual[:2] + whole[2:]
    return whole


def standardized(analysis: Analysis) -> list[str]:
    """Return each text in standard characters. Its layout, links and foreign words stay."""
    pieces, afters = analysis.han_pieces()
    characters = standard_characters(analysis)
    is_prose = analysis.units.kinds == unit.HAN
    for found in MARKUP.finditer(analysis.text):
        is_prose[slice(*analysis.units.starts.searchsorted(found.span()))] = False
    for place in is_prose.nonzero()[0].tolist():
        gloss = _GLOSS(pieces[place])
        pieces[place] = chr(characters[place]) + (gloss[0] if gloss else "")
    texts = analysis.by_text(list(map(str.__add__, pieces, afters)))
    return list(map(_with_full_width_signs, texts))


def _with_full_width_signs(text: str) -> str:
    def paired(found: re.Match[str]) -> str:
        kind = found.lastindex or 1
        opening, closing = _BRACKETS[kind - 1]
        return opening + found[kind] + closing if has_han(found[kind]) else found[0]

    pieces = MARKUP.split(text)
    pieces[::2] = (
        _CLOSING.sub(lambda found: found[1].translate(_FULL_WIDTH), _PAIRED.sub(paired, prose))
        for prose in pieces[::2]
    )
    return "".join(pieces)
