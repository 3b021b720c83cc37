"""Give text in characters the full-width punctuation that goes with them."""

from __future__ import annotations

import re
from itertools import chain, pairwise

from poj.orthography.scan import HAN, has_han
from poj.tokenizer.markup import markup_spans

_FULL_WIDTH = str.maketrans(",.!?:;", "，。！？：；")
_OPENS, _CLOSES = f"[{HAN}「『（]", f"[{HAN}」』）]"
_LOAN = "[0-9A-Za-z]"
# Not the eyes of a face such as `:D`, nor the start of a name such as `.com`.
_SIGNS = rf"[,!?]++|[:;](?![-()DP/])|\.{{3,}}+[!?]*+|\.(?!\.|{_LOAN})"
# Emphasis may close between a character and its sign, as in `**注意**:`.
_AFTER_CHARACTER = re.compile(rf"(?<={_CLOSES})([*~]*+) ?((?:{_SIGNS})++)(?: (?=\S))?")
# A stop after a shorter word may be that of `Mr.` or `1.`.
_AFTER_LOAN = re.compile(
    rf"({_CLOSES} ?{_LOAN}++|{_LOAN}(?=[,!?;]++ ?{_OPENS}))([,!?;]++|(?<=[A-Za-z]{{4}})\.)"
    rf"(?: ?(?={_OPENS})|(?=\s*+$))"
)
_PAIRED = re.compile(
    r""" ?(?:\(([^()]*+)\)|“([^“”]*+)”|‘([^‘’]*+)’|"([^"]*+)"|"""
    rf"(?<!{_LOAN})'([^']*+)'(?!{_LOAN})) ?"
)
_BRACKETS = ("（", "）"), ("「", "」"), ("『", "』"), ("「", "」"), ("「", "」")
_DOTS = re.compile(r"\.{3,}")
_ANY_SIGN = re.compile("""[,.!?:;("'“‘]""").search
_HAN_CHARACTERS, _LATIN_WORDS = re.compile(f"[{HAN}]").findall, re.compile("[A-Za-z]+").findall


def with_full_width_signs(text: str) -> str:
    """Change the lines that are mostly in characters, outside their links and tags.

    >>> with_full_width_signs('伊講: "我欲買iPhone, 你咧?"')
    '伊講：「我欲買iPhone，你咧？」'
    """
    return "\n".join(_widened(line) if _ANY_SIGN(line) else line for line in text.split("\n"))


def _widened(line: str) -> str:
    edges = [0, *chain(*markup_spans(line)), len(line)]
    pieces = [line[start:end] for start, end in pairwise(edges)]
    prose = " ".join(pieces[::2])
    # A sentence in English may quote a word or two in characters.
    if not has_han(prose) or 2 * len(_HAN_CHARACTERS(prose)) < len(_LATIN_WORDS(prose)):
        return line
    pieces[::2] = map(_widened_prose, pieces[::2])
    return "".join(pieces)


def _widened_prose(prose: str) -> str:
    return _AFTER_CHARACTER.sub(_signs, _AFTER_LOAN.sub(_signs, _PAIRED.sub(_paired, prose)))


def _signs(found: re.Match[str]) -> str:
    return found[1] + _DOTS.sub("……", found[2]).translate(_FULL_WIDTH)


def _paired(found: re.Match[str]) -> str:
    kind = found.lastindex or 1
    opening, closing = _BRACKETS[kind - 1]
    return opening + found[kind] + closing if has_han(found[kind]) else found[0]
