"""Find what only looks like syllables: acronyms, letters, abbreviations, names and markup.

These are told by what stands round them on their line, so `scan` cannot do it word by word.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from poj._utils.cache import Memo
from poj.orthography import tables
from poj.orthography.case import is_in_capitals
from poj.orthography.english import ENGLISH_SYLLABLES
from poj.orthography.scan import HAN, has_han, scan, whole_syllable
from poj.orthography.syllable import PARSED
from poj.orthography.tables import IN_WORD
from poj.orthography.tags import EXTENSION, FILE_NAME, patterns_to_seek

# What `masked` writes: a letter that no syllable has, and a sign that no word has.
_FOREIGN_LETTER, _MARKUP_SIGN = "Q", "\ufffc"

_HYPHEN = f"[{re.escape(tables.HYPHENS)}]"
_WORD = re.compile(
    rf"(?<![.@])(?:(?:[A-Z]\.)++[A-Z]|(?:[A-Z]\.){{2,}}+|(?:[a-z]\.){{2,}}+|[ap]\.m)(?![{IN_WORD}])"
    rf"|[{IN_WORD}]++(?:{_HYPHEN} ?[{IN_WORD}]++)*+"
)
_TITLE = "[A-Z][a-z]{1,20}+"
# A line with none of these has nothing to find. Each starts with one class, which is fast to seek.
_CAPITAL_IN_DOUBT = re.compile(
    f"[A-ZＡ-Ｚ](?<![{IN_WORD}].)(?:(?<=[AEMOUＡＥＭＯＵ])|[A-ZＡ-Ｚ]{{1,4}}+|\\.[A-Z]"
    f"|[a-z]{{1,20}}+ {_TITLE}|(?<=[JLPST])[aeiou][aem]|nn|k)(?![{IN_WORD}]|{_HYPHEN}[{IN_WORD}])"
)
# Each with a sign without which it need not be sought.
_IN_DOUBT = (
    ("", _CAPITAL_IN_DOUBT),
    ("ok", re.compile(f"ok(?<![{IN_WORD}-]..)(?![{IN_WORD}])")),
    (".", re.compile(rf"\.(?<![{IN_WORD}]..)(?<=[a-z]\.)(?:[a-z]|(?<![^\n]..))")),
    (")", re.compile(r"\)(?<=[aeimou].)(?<![^\n(]..)")),
    ("）", re.compile("）(?<=（[aeimou].)")),
)
# An abbreviation, or a file's name.
_DOT_IN_WORD = re.compile(rf"\.[A-Za-z](?<![{IN_WORD}]...)(?<=[A-Za-z]..)|{EXTENSION.pattern}")

_LONGEST_ACRONYM = 3  # A longer syllable in capitals is stressed, unless it is an English word.
_HOKKIEN_LETTERS = re.compile("H$|^TS|^[KP]H|NN|^KAP")
_FIRST_NAMES = frozenset({"Ann", "Jim", "Joe", "Lee", "Pam", "Sam", "Sue", "Tim", "Tom"})
# Any word may have a capital at a sentence's start. These are then still part of a name.
_NAME_OPENERS = _FIRST_NAMES | {"Hong", "King", "La", "Le", "San", "The"}
# `A` is 阿 before a name, as in A公, but a letter before what letters grade or label.
_LABELLED = "型級等類組班區棟座館款版面片餐咖肝股字點項案隊卷槽菜錢和佮與及抑或到至是的"
_STARTS_HAN_WORD = re.compile(
    f"[AＡ](?<!維他命.|維生素.) ?(?![{_LABELLED}])[{HAN}]|E[晡昏晝暗當使記]|M[知是通免好捌]|U[人影]"
).match
_BEFORE_SPEECH = re.compile(" ?[a-z\xe0-\u024f]| I |[!！?？,，~～…]|--| ?$").match
_SENTENCE_BREAKS = frozenset('.!?:;。！？：；…“‘"「『(（《〈[—─)）' + _MARKUP_SIGN)
_LIST_LABEL = re.compile(r"[(（]?[a-z](?:[)）]|\.(?= *\S))").match
_NUMERALS = "〇一二三四五六七八九十百千"


class Span(NamedTuple):
    start: int
    end: int
    is_markup: bool = False


class _Shape(Enum):
    LETTER = auto()
    ACRONYM = auto()
    ABBREVIATION = auto()
    CAPITALS = auto()  # Plainly Hokkien, as a heading is written.
    NAME = auto()  # It has a capital, and is no syllable.
    NAME_OR_SYLLABLE = auto()
    HOKKIEN = auto()
    OTHER = auto()
    LOWER_CASE = auto()  # One of the two above. Telling which is seldom needed, and takes a scan.


def foreign_spans(text: str) -> list[Span]:
    """Return the spans that are to be left as they are written, in order.

    >>> text = "<i>I tī San Diego o̍h AI</i>"
    >>> [text[start:end] for start, end, _ in foreign_spans(text)]
    ['<i>', 'San', 'AI', '</i>']
    """
    spans: list[Span] = []
    for pattern in patterns_to_seek(text):
        found = [Span(*one.span(), pattern is not FILE_NAME) for one in pattern.finditer(text)]
        text, spans = _covered(text, found), spans + found
    for start, end in _lines_in_doubt(text):
        spans += [Span(start + a, start + b) for a, b in _foreign_words(text[start:end])]
    return sorted(spans)


def masked(text: str) -> str:
    """Return text of the same length, in which each such span is a foreign word or a sign."""
    return _covered(text, foreign_spans(text))


def has_foreign_signs(line: str) -> bool:
    """A romanised line has no such span unless this is true, or `has_foreign_word` of a stretch."""
    has_markup = "<" in line or ">" in line or "]" in line or "{" in line
    return has_markup or bool(_DOT_IN_WORD.search(line) or _LIST_LABEL(line))


def has_foreign_word(stretch: str) -> bool:
    """Has text that lies between spaces and signs a word that its line may show to be foreign?"""
    return not stretch.islower() and any(map(_may_be_foreign, _WORD.findall(stretch)))


def opens_sentence(text: str, position: int) -> bool:
    """Would any word have a capital here?"""
    before = text[max(position - 4, 0) : position].rstrip(" \t\xa0\u3000")[-1:]
    return before in _SENTENCE_BREAKS or not before.strip() or before in "”’」』>]}"


def _has_shape(word: str) -> bool:
    return not word.islower() or "." in word


def _may_be_foreign(word: str) -> bool:
    if "-" in word or not _has_shape(word):
        return False
    return (
        _SHAPES[word] in (_Shape.LETTER, _Shape.ACRONYM, _Shape.ABBREVIATION, _Shape.NAME)
        or word in _FIRST_NAMES
        or _is_english_name(word)
    )


def _covered(text: str, spans: list[Span]) -> str:
    pieces, done = [], 0
    for start, end, is_markup in spans:
        sign = _MARKUP_SIGN if is_markup else _FOREIGN_LETTER
        pieces += [text[done:start], sign * (end - start)]
        done = end
    return "".join([*pieces, text[done:]])


def _lines_in_doubt(text: str) -> set[tuple[int, int]]:
    lines = set()
    for sign, pattern in _IN_DOUBT:
        end = 0 if sign in text else len(text)
        while end < len(text) and (found := pattern.search(text, end)):
            end = found.start() + 1
            if _IS_SETTLED[found[0]] or _STARTS_HAN_WORD(text, found.start()):
                continue
            end = text.find("\n", found.start()) % (len(text) + 1)
            lines.add((text.rfind("\n", 0, found.start()) + 1, end))
    return lines


def _shape_of(word: str) -> _Shape:
    if "." in word:
        return _Shape.ABBREVIATION
    plain, syllable = word.translate(tables.PLAIN_FORMS), PARSED[word]
    is_bare = plain.isascii() and plain.isalpha()
    if is_bare and syllable and plain.isupper():
        if len(plain) == 1:
            return _Shape.HOKKIEN if plain == "I" else _Shape.LETTER
        is_short = len(plain) <= _LONGEST_ACRONYM and not _HOKKIEN_LETTERS.search(plain)
        return _Shape.ACRONYM if is_short or plain.lower() in ENGLISH_SYLLABLES else _Shape.CAPITALS
    if is_bare and plain.istitle() and len(plain) > 1:
        return _Shape.NAME_OR_SYLLABLE if syllable else _Shape.NAME
    parts = (part for one in scan(word) for part in one.parts)
    if not (all(map(whole_syllable, word.split("-"))) or any(part.syllable for part in parts)):
        return _Shape.OTHER
    return _Shape.CAPITALS if is_in_capitals(word) else _Shape.HOKKIEN


def _is_settled(match: str) -> bool:
    """Most capitals need no look at their line: they have no syllable, or nothing foreign."""
    if not match[0].isupper() or "." in match or match == "Ok":
        return False
    words = match.split()
    return not (any(map(PARSED.__getitem__, words)) and any(map(_may_be_foreign, words)))


_SHAPES, _IS_SETTLED = Memo(_shape_of), Memo(_is_settled)


def _foreign_words(line: str) -> Iterator[tuple[int, int]]:
    words = list(_WORD.finditer(line))
    shapes = [_SHAPES[word[0]] if _has_shape(word[0]) else _Shape.LOWER_CASE for word in words]
    is_heading = _is_in_capitals(line, words, shapes)
    named = set(_in_names(line, words, shapes))
    for number, (word, shape) in enumerate(zip(words, shapes, strict=True)):
        if shape is _Shape.LOWER_CASE and number and word[0] != "ok":
            continue
        if shape is _Shape.LETTER:
            is_foreign = not is_heading and _is_letter(line, *word.span())
        elif shape is _Shape.ACRONYM:
            is_foreign = not is_heading and not _is_beside_capitals(words, shapes, number)
        elif word[0] in ("ok", "Ok"):
            is_foreign = has_han(line) and _stands_apart(line, *word.span())
        elif number == 0 and len(word[0]) == 1:
            is_foreign = word.start() < 2 and bool(PARSED[word[0]] and _LIST_LABEL(line))
        else:
            is_foreign = shape is _Shape.ABBREVIATION or number in named
        if is_foreign and not _is_part_of_more(line, *word.span()):
            yield word.span()


def _hokkien(words: list[re.Match[str]]) -> Iterator[str]:
    return (word[0] for word in words if _SHAPES[word[0]] is _Shape.HOKKIEN)


def _is_part_of_more(line: str, start: int, end: int) -> bool:
    """A hyphen ties it to a word, or it is the zeros of 二OO八."""
    before = line[start - 1 : start]
    is_zero = not line[start:end].strip("OＯ") and before in _NUMERALS
    after = line[end : end + 2].rstrip()
    is_open = after == "-" or (end - start == 1 and after[:1] == "-" and after != "--")
    return is_open or (start > 0 and (before in tables.HYPHENS or is_zero))


def _stands_apart(line: str, start: int, end: int) -> bool:
    """No romanised word is next to it."""
    beside = line[max(start - 2, 0) : start].rstrip(" ")[-1:] + line[end : end + 2].lstrip(" ")[:1]
    return not _WORD.search(beside)


def _is_in_capitals(line: str, words: list[re.Match[str]], shapes: list[_Shape]) -> bool:
    """Is the line's Hokkien written in capitals? Then they show nothing."""
    if _Shape.CAPITALS in shapes:
        return shapes.count(_Shape.CAPITALS) >= len([*_hokkien(words)])
    syllables = {word[0] for word in words}
    is_all_syllables = all(map(PARSED.__getitem__, syllables))
    return len(syllables) > 1 and is_all_syllables and line.isupper() and not has_han(line)


def _is_beside_capitals(words: list[re.Match[str]], shapes: list[_Shape], number: int) -> bool:
    start, end = words[number].span()
    return any(
        shapes[other] is _Shape.CAPITALS
        and (words[other].end() + 1 == start or words[other].start() - 1 == end)
        for other in range(max(number - 1, 0), min(number + 2, len(words)))
    )


def _is_letter(line: str, start: int, end: int) -> bool:
    """A lone capital is a syllable where it starts a romanised sentence, or a word such as A公."""
    if _STARTS_HAN_WORD(line, start):
        return False
    return not (opens_sentence(line, start) and _BEFORE_SPEECH(line, end))


def _is_english_name(word: str) -> bool:
    return word.istitle() and word.lower() in ENGLISH_SYLLABLES and word not in ("I", "In", "He")


def _in_names(line: str, words: list[re.Match[str]], shapes: list[_Shape]) -> Iterator[int]:
    """Number the syllables that are in a run of capitalised words which is a foreign name."""
    if _Shape.NAME_OR_SYLLABLE not in shapes:
        return
    have_capitals = all(word[0].isupper() for word in _hokkien(words))
    if have_capitals and len([*_hokkien(words)]) > 1 and not has_han(line):
        return  # A heading gives every word a capital.
    for run in _capitalised_runs(line, words, shapes):
        first = words[run[0]]
        opens = opens_sentence(line, first.start())
        if opens and shapes[run[0]] is not _Shape.NAME and first[0] not in _NAME_OPENERS:
            run, opens = run[1:], False
        texts = [words[number][0] for number in run]
        if (
            any(shapes[number] is _Shape.NAME for number in run)
            or (len(set(texts)) > 1 and all(map(_is_english_name, texts)))
            or (len(run) == 1 and not opens and texts[0] in _FIRST_NAMES)
        ):
            yield from (number for number in run if shapes[number] is not _Shape.NAME)


def _capitalised_runs(
    line: str, words: list[re.Match[str]], shapes: list[_Shape]
) -> list[list[int]]:
    runs: list[list[int]] = []
    end = -2
    for number, word in enumerate(words):
        if shapes[number] in (_Shape.NAME, _Shape.NAME_OR_SYLLABLE):
            if word.start() != end + 1 or line[end] != " ":
                runs.append([])
            runs[-1].append(number)
            end = word.end()
    return runs
