"""Write words and their readings as HTML that keeps each reading over its own characters."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from html import escape

import regex

from poj.orthography.legibility import EIGHTH_TONE_STYLE, FONTS, legible_html

# Browsers break a ruby at a line's end whatever its own style, but never an inline block.
_UNBROKEN = "display:inline-block;white-space:nowrap"
# What may not begin a line, the text between, and what may not end one.
_GAP = regex.compile(r"""(?s)([\p{Pe}\p{Pf}\p{Po}—～]{0,4})(.*?)([\p{Ps}\p{Pi}"']{0,3})""")
_LETTER_WIDTH = 0.3  # Of a reading, in characters of its base.
_REMEMBERED_WORDS = 20_000
_WIDEST = 11  # A wider word shrinks to fit a phone.
_SHARE_OF_WINDOW = 88
_HEAD = """<!doctype html>
<html lang="nan-Hant-TW">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
main {{ max-width: 32em; margin: 1em auto; padding: 0 16px; overflow-wrap: anywhere; }}
main {{ font: min(1.75rem, 7vw) / 2.4 serif; }}
ruby {{ ruby-align: center; }}
rt {{ padding: 0 0.25em; font-size: 0.5em; font-family: {fonts}, sans-serif; }}
{eighth}
</style>
<main>
"""


def page_pieces(body: Iterable[str], title: str) -> Iterator[str]:
    """Put HTML in a page that loads nothing and runs nothing."""
    yield _HEAD.format(title=escape(title), fonts=FONTS, eighth=EIGHTH_TONE_STYLE)
    yield from body
    yield "\n</main>\n</html>\n"


def annotate(words: Sequence[tuple[str, str]], gaps: Sequence[str]) -> str:
    """Join words, each a base and a reading, with the gaps before, between and after them."""
    cut = cache(_cut)  # Most gaps recur, but one may be too long to keep for good.
    closing, between, opening = cut(gaps[0])
    pieces = [_plain(closing) + between]
    for (base, reading), gap in zip(words, gaps[1:], strict=True):
        closing, between, next_opening = cut(gap)
        pieces += _span(opening, base, reading, closing), between
        opening = next_opening
    return "".join([*pieces, _plain(opening)])


def _plain(text: str) -> str:
    return legible_html(text).replace("\n", "<br>\n")


def _cut(gap: str) -> tuple[str, str, str]:
    found = _GAP.fullmatch(gap)
    assert found
    return found[1], _plain(found[2]), found[3]


@lru_cache(maxsize=_REMEMBERED_WORDS)
def _span(opening: str, base: str, reading: str, closing: str) -> str:
    width = max(len(base), _LETTER_WIDTH * len(reading)) + len(opening + closing)
    fit = f";font-size:min(1em,{_SHARE_OF_WINDOW / width:.1f}vw)" * (width > _WIDEST)
    ruby = f"{legible_html(base)}<rp>(</rp><rt>{legible_html(reading)}</rt><rp>)</rp>"
    inside = f"{escape(opening)}<ruby>{ruby}</ruby>{escape(closing)}"
    return f'<span style="{_UNBROKEN}{fit}">{inside}</span>'
