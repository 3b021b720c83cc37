"""Keep e-mail addresses, links and long numbers out of saved models."""

from __future__ import annotations

import re

# Letters that end where Han text starts again: plain, accented and full-width.
_LATIN = r"\wÀ-ɏ\u0300-\u036f\u1e00-\u1eff０-９Ａ-Ｚａ-ｚ"
_OTHER_LETTER = r"(?u:[^\W\0-\x7f])"
_LABEL = rf"(?:[\w-]|{_OTHER_LETTER}){{1,63}}+[.．]"
# Each branch starts only at the edge of a run, so the search takes linear time. A mailbox's name
# in characters has no edge, so such an address is taken from its `@` on.
_ADDRESS = (
    rf"(?:(?<![{_LATIN}.+%-])[{_LATIN}.+%-]++[@＠]|[@＠](?<={_OTHER_LETTER}.))"
    rf"{_LABEL}(?:[{_LATIN}-]++[.．])*(?:[{_LATIN}-]+|[台臺]灣|中國|香港)"
)
# Characters are part of a link only where it goes on after them: `https://台灣.tw`.
_IN_LINK = rf"(?:[!-~]|(?<=[/=]){_OTHER_LETTER}++(?=[./?&#]\w)|(?<=www\.){_OTHER_LETTER}++(?=\.\w))"
_LINK = (
    rf"(?:(?<![a-z])[a-z]{{3,5}}://|www\.){_IN_LINK}++"
    rf"|(?<![\w.-])(?:[\w-]+\.)+(?:(?:com|net|org|edu|gov|tw)\b|[a-z]{{2,}}(?=/))(?:/{_IN_LINK}*+)?"
)
# People group digits with spaces, dashes, slashes, stops and brackets: `+886 (0) 912/345.678`.
_BETWEEN_DIGITS = r"(?:[.,．]|[-－‐-―−/／_＿·・‧•()（） \t\xa0\u2002-\u200d\u202f\u3000]{1,3})?"
_DIGIT = "[0-9０-９]"
# Before a space or slash, a digit that ends a word is its tone, as in `tian7-oe7 12345`.
_TONE = r"(?<=[a-zⁿ·\u0358])[1-9][\s/]"
_NUMBER = rf"(?!{_TONE}){_DIGIT}(?:{_BETWEEN_DIGITS}{_DIGIT}){{5,}}"
# Ratings such as `100/100` and `9/10 8/10` have six digits too.
_RATINGS = re.compile(r"(?:(?:100|\d\d?(?:\.\d)?) ?[/／] ?(?:5|10|100)(?!\d)[ ,]*)+")
_FLAGS = re.ASCII | re.IGNORECASE
_PRIVATE = re.compile(f"{_ADDRESS}|{_LINK}|{_NUMBER}", _FLAGS)
_ADDRESS_OR_LINK = re.compile(f"({_ADDRESS})|{_LINK}", _FLAGS)
# Whatever `_PRIVATE` finds has one of these, which are far quicker to look for.
_HINT = re.compile(rf"[@＠:.0-9０-９](?:(?<=[@＠])|(?<=[:.])[!-~]|{_BETWEEN_DIGITS}{_DIGIT})")
_LINK_HINT = re.compile(r"[:.][/\w]", re.ASCII)


def is_private(token: str) -> bool:
    """Say whether a token holds an e-mail address, a link, or a number of six digits or more.

    >>> [is_private(one) for one in ("a.bi@example.com", "0912 345 678", "a123456789", "2024")]
    [True, True, True, False]
    """
    return not all(map(_is_rating, _PRIVATE.finditer(token)))


def without_private(text: str) -> str:
    """Put a space in place of each e-mail address, link and long number.

    >>> without_private("看https://example.com/a?b=1就知")
    '看 就知'
    """
    if not _HINT.search(text):
        return text
    return _PRIVATE.sub(lambda found: found[0] if _is_rating(found) else " ", text)


def _is_rating(found: re.Match[str]) -> bool:
    return _RATINGS.fullmatch(found[0]) is not None


def address_spans(text: str) -> list[tuple[int, int]]:
    """Return where each e-mail address and link starts and ends.

    >>> address_spans("寄去a.b@台灣.tw予我")
    [(2, 11)]
    """
    return [found.span() for found in _ADDRESS_OR_LINK.finditer(text)] if _HINT.search(text) else []


def split_links(text: str) -> tuple[str, list[str]]:
    """Return a text with a space in place of each link, and the links.

    >>> split_links("看www.example.com就知a@example.com")
    ('看 就知a@example.com', ['www.example.com'])
    """
    if not _LINK_HINT.search(text):
        return text, []
    links = [found[0] for found in _ADDRESS_OR_LINK.finditer(text) if not found[1]]
    return _ADDRESS_OR_LINK.sub(lambda found: found[1] or " ", text), links
