"""Set an utterance as romanised text is printed: Western punctuation, and capitals."""

from __future__ import annotations

import re

import numpy as np

from poj._utils.cache import Memo
from poj.orthography.numerals import NUMERALS
from poj.reader import units as unit
from poj.reader.units import Array, following, points_of, previous, text_of
from poj.speech.names import load_names
from poj.speech.utterance import TITLE, Utterance

_TO_WESTERN = str.maketrans(
    "，、。．！？；：（）「」『』《》〈〉【】〔〕～％／─", ",,..!?;:()“”‘’“”“”[][]~%/—"
)
_OPENING, _CLOSING = points_of("(“‘["), points_of(",.!?;:)”’]%…")
_SENTENCE_ENDS, _QUOTES = points_of("\n.!?"), points_of("“‘")
_BEFORE_LONE_QUOTE = unit.NUMBER, unit.FOREIGN
_MARKUP = 0xFFFC  # The reader's character for each sign of a tag.
_ABBREVIATION = re.compile(
    r"[A-Za-z]|(?:[A-Za-z]{1,2}\.)+[A-Za-z]|(?i:mrs?|ms|dr|prof|rev|st|jr|no|vol|vs|etc|inc|ltd)"
)
# The government's branches and ministries, which the corpora often leave in lower case.
_OFFICE = re.compile(
    "(?:行政|立法|司法|考試|監察)院"
    "|(?:內政|外交|國防|財政|教育|法務|經濟|交通|勞動|農業|衛福|文化|環境|科技)部(?![門長份分])"
)
_IS_NAME = Memo(lambda word: bool(word.strip(NUMERALS)) and load_names().has(word))


def set_in_print(utterance: Utterance) -> None:
    in_abbreviation = _abbreviation_dots(utterance)
    signs = _set_punctuation(utterance)
    signs[in_abbreviation] = 0
    offices = _join_offices(utterance)
    words, numbers = utterance.words()
    named = np.fromiter(map(_IS_NAME.__getitem__, words), bool, len(words))
    for number in named.nonzero()[0].tolist():
        if len(words[number]) == 1:  # 黃 is a surname, or yellow.
            named[number] = named[number + 1] or words[number + 1] == "家"
    is_name = named[numbers]
    is_name |= (utterance.roles == unit.SURNAME) | (utterance.roles == unit.GIVEN_NAME)
    is_name[offices] = True
    capital = is_name & ~utterance.joined & ~utterance.neutral
    capital |= _sentence_starts(signs, utterance.in_word)
    utterance.cases[capital] = np.maximum(utterance.cases[capital], TITLE)


def _abbreviation_dots(utterance: Utterance) -> list[int]:
    """Index the dots that end no sentence. If one does both, the writer's capital shows it."""
    is_dot = (utterance.points == ord(".")) & (utterance.gaps == "")
    (dots,) = (is_dot & previous(utterance.kinds == unit.FOREIGN)).nonzero()
    columns = dots, utterance.points[dots - 1], utterance.literals[dots - 1]
    return [
        dot
        for dot, point, literal in zip(*(column.tolist() for column in columns), strict=True)
        if _ABBREVIATION.fullmatch(chr(point) if point else literal)
    ]


def _join_offices(utterance: Utterance) -> list[int]:
    """Write each office's name as one word, and index its first unit."""
    firsts = []
    for found in _OFFICE.finditer(text_of(utterance.characters)):
        first, last = found.start(), found.end() - 1
        if not (utterance.joined[first] or utterance.joined[last + 1]):
            firsts.append(first)
            if utterance.kinds[last] == unit.HAN and utterance.gaps[last] == " ":
                utterance.joined[last], utterance.gaps[last] = True, "-"
    return firsts


def _set_punctuation(utterance: Utterance) -> Array:
    """Western signs need the spaces that full-width ones have built in.

    Return the signs as they are meant: with no markup, and with each quote curled.
    """
    points, gaps, in_word = utterance.points, utterance.gaps, utterance.in_word
    is_text = utterance.characters != _MARKUP
    eastern = np.isin(points, list(_TO_WESTERN)) & is_text
    points[eastern] = points_of(text_of(points[eastern]).translate(_TO_WESTERN))
    signs = _with_curled_quotes(points * is_text, utterance.kinds)
    opens, closes = np.isin(signs, _OPENING), np.isin(signs, _CLOSING)
    was_eastern = eastern | (utterance.kinds == unit.HAN)
    is_number = utterance.kinds == unit.NUMBER
    apart = (previous(closes) & (in_word | opens)) | (previous(in_word) & opens)
    apart &= was_eastern | previous(was_eastern) | (opens & following(was_eastern))
    apart &= ~(is_number & previous(previous(is_number)) & previous(signs == ord(":")))  # 10：30
    gaps[gaps == "\u3000"] = " "
    gaps[apart & (gaps == "")] = " "
    gaps[(eastern & closes & previous(in_word)) | (previous(eastern & opens) & in_word)] = ""
    return signs


def _with_curled_quotes(signs: Array, kinds: Array) -> Array:
    """A line's straight quotes open and close by turns. One between letters is an apostrophe."""
    is_letter = (kinds == unit.FOREIGN) | (kinds >= unit.SYLLABLE)
    for straight, curled in ('"', "“”"), ("'", "‘’"):
        (quotes,) = (signs == ord(straight)).nonzero()
        if straight == "'":
            quotes = quotes[~(is_letter[quotes - 1] & is_letter[quotes + 1])]
        if len(quotes):
            lines = (kinds == unit.NEWLINE).cumsum()[quotes]
            ranks = np.arange(len(quotes)) - lines.searchsorted(lines)
            # With no partner it opens a longer quotation, unless it is as in 5" or Jones'.
            is_last = np.append(lines[1:] != lines[:-1], True)
            closes = (ranks % 2 == 1) | (is_last & np.isin(kinds[quotes - 1], _BEFORE_LONE_QUOTE))
            closes |= kinds[quotes + 1] == unit.NEWLINE
            signs[quotes] = np.where(closes, ord(curled[1]), ord(curled[0]))
    return signs


def _sentence_starts(signs: Array, in_word: Array) -> Array:
    """A sentence starts a line, follows a full stop, or is quoted after a colon."""
    is_dot = signs == ord(".")
    is_ellipsis = is_dot & (previous(is_dot) | following(is_dot))
    ends = np.isin(signs, _SENTENCE_ENDS) & ~is_ellipsis
    ends |= np.isin(signs, _QUOTES) & previous(signs == ord(":"))
    (in_words,) = in_word.nonzero()
    starts = np.zeros(len(signs), bool)
    starts[in_words] = np.diff(ends.cumsum()[in_words], prepend=0) > 0
    return starts
