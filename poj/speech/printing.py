"""Set an utterance as romanised text is printed: Western punctuation, and capitals."""

from __future__ import annotations

import numpy as np

from poj._utils.cache import Memo
from poj.orthography.numerals import NUMERALS
from poj.reader import units as unit
from poj.reader.units import Array, following, points_of, previous, text_of
from poj.speech.utterance import TITLE, Utterance
from poj.speech.word_classes import load_word_class

_TO_WESTERN = str.maketrans(
    "，、。．！？；：（）「」『』《》〈〉【】〔〕～％／─", ",,..!?;:()“”‘’“”“”[][]~%/—"
)
_OPENING, _CLOSING = points_of("(“‘["), points_of(",.!?;:)”’]%…")
_SENTENCE_ENDS, _QUOTES = points_of("\n.!?"), points_of('“‘"')
_TITLES = {"先生", "小姐", "太太", "老師", "醫師", "醫生", "教授", "校長", "市長", "總統", "家"}
_IS_NAME = Memo(lambda word: bool(word.strip(NUMERALS)) and load_word_class("names").has(word))


def set_in_print(utterance: Utterance) -> None:
    _set_punctuation(utterance)
    words, numbers = utterance.words()
    named = np.fromiter(map(_IS_NAME.__getitem__, words), bool, len(words))
    for number in named.nonzero()[0].tolist():
        if len(words[number]) == 1:  # 黃 is a surname, or yellow.
            named[number] = (
                named[number + 1] or words[number + 1] in _TITLES or words[number - 1] == "姓"
            )
    is_name = named[numbers]
    is_name |= (utterance.roles == unit.SURNAME) | (utterance.roles == unit.GIVEN_NAME)
    capital = (is_name & ~utterance.joined & ~utterance.neutral) | _sentence_starts(utterance)
    utterance.cases[capital] = np.maximum(utterance.cases[capital], TITLE)


def _set_punctuation(utterance: Utterance) -> None:
    """Western signs need the spaces that full-width ones have built in."""
    points, gaps, in_word = utterance.points, utterance.gaps, utterance.in_word
    eastern = np.isin(points, list(_TO_WESTERN))
    points[eastern] = points_of(text_of(points[eastern]).translate(_TO_WESTERN))
    opens, closes = np.isin(points, _OPENING), np.isin(points, _CLOSING)
    was_eastern = eastern | (utterance.kinds == unit.HAN)
    is_number = utterance.kinds == unit.NUMBER
    apart = (previous(closes) & (in_word | opens)) | (previous(in_word) & opens)
    apart &= was_eastern | previous(was_eastern)
    apart &= ~(is_number & previous(previous(is_number)) & previous(points == ord(":")))  # 10：30
    gaps[gaps == "\u3000"] = " "
    gaps[apart & (gaps == "")] = " "
    gaps[(eastern & closes & previous(in_word)) | (previous(eastern & opens) & in_word)] = ""


def _sentence_starts(utterance: Utterance) -> Array:
    """A sentence starts a line, follows a full stop, or is quoted after a colon."""
    points = utterance.points
    is_dot = points == ord(".")
    is_ellipsis = is_dot & (previous(is_dot) | following(is_dot))
    ends = np.isin(points, _SENTENCE_ENDS) & ~is_ellipsis
    ends |= np.isin(points, _QUOTES) & previous(points == ord(":"))
    (in_words,) = utterance.in_word.nonzero()
    starts = np.zeros(len(points), bool)
    starts[in_words] = np.diff(ends.cumsum()[in_words], prepend=0) > 0
    return starts
