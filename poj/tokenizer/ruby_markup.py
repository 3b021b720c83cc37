"""HTML that shows each word's reading above its characters."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from poj.errors import AlignmentError, InputError
from poj.orthography import Readable, System
from poj.orthography.scan import require_text
from poj.orthography.tables import HYPHENS
from poj.orthography.transcriptions import as_tailo
from poj.reader import units as unit
from poj.reader.analysis import Analysis
from poj.speech import Voice
from poj.tokenizer.alignment import PairedWord, paired_words
from poj.tokenizer.core import DEFAULT_TOKENIZER, Tokenizer
from poj.tokenizer.pairing import Piece, pieces_by_line

_MOST_LISTED = 20
_SECTION_CHARACTERS = 50_000
_LINE_END = re.compile(rf"[^\s{re.escape(HYPHENS)}]\s*?\n")
_PAGE = """<!doctype html>
<html lang="nan-Hant-TW">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
main {{ max-width: 32em; margin: 1em auto; padding: 0 1em; font: 1.75rem/2.4 serif; }}
ruby {{ ruby-align: center; }}
rt {{ padding: 0 0.25em; font-size: 0.5em; font-family: sans-serif; }}
</style>
<main>
{body}
</main>
</html>
"""


class _Word(NamedTuple):
    han: Sequence[Piece]
    reading: str


def ruby(
    text: str,
    roman: str | None = None,
    to: System = "tailo",
    sandhi: bool = False,
    accent: str | None = None,
    written_in: Readable | None = None,
    tokenizer: Tokenizer = DEFAULT_TOKENIZER,
) -> str:
    """Return HTML with readings above the characters, and `<br>` between lines.

    Args:
        text: text in any spelling. Lines with no characters are given the Ministry's.
        roman: its romanisation, line for line. Without it, poj reads the characters.
        to, sandhi, accent: as for `romanize`.
        written_in: the system of the romanised text, if it is Zhuyin or TLPA.
        tokenizer: one with your own words.

    Raises:
        AlignmentError: `text` and `roman` part. It names the lines.

    >>> ruby("電影<")
    '<ruby>電影<rp>(</rp><rt>tiān-iánn</rt><rp>)</rp></ruby>&lt;'
    """
    voice = Voice(to, sandhi, accent)
    require_text(text)
    if roman is None:
        sections = (tokenizer.analyze([one]) for one in _sections(as_tailo(text, written_in)))
        return "<br>\n".join(_html(one, _read_by_poj(one, voice)) for one in sections)
    require_text(roman)
    written, read = (tokenizer.analyze([one]) for one in (text, as_tailo(roman, written_in)))
    return _html(written, _read_as_given(written, read, voice))


def ruby_page(body: str, title: str) -> str:
    """Put what `ruby` returned in a page that loads nothing and runs nothing."""
    return _PAGE.format(title=escape(title), body=body)


def _sections(text: str) -> Iterator[str]:
    """Cut a long text at line breaks that no word runs across, to keep memory small."""
    start = 0
    while cut := _LINE_END.search(text, start + _SECTION_CHARACTERS):
        yield text[start : cut.end() - 1]
        start = cut.end()
    yield text[start:]


def _read_by_poj(written: Analysis, voice: Voice) -> list[list[_Word]]:
    readings = _readings(written, voice)
    return [_own_words(line, readings) for line in pieces_by_line(written)]


def _html(written: Analysis, lines: list[list[_Word]]) -> str:
    bases, pieces, position = _bases(written, lines), [], 0
    for han, reading in chain.from_iterable(lines):
        first, end = 2 * han[0].place + 1, 2 * han[-1].place + 2
        pieces += [
            escape("".join(bases[position:first])),
            _annotated("".join(bases[first:end]), reading),
        ]
        position = end
    html = "".join(pieces) + escape("".join(bases[position:]))
    return html[2:-2].replace("\n", "<br>\n")  # An analysis puts two line breaks on each side.


def _annotated(base: str, reading: str) -> str:
    if base == reading.lstrip("-"):
        return escape(base)
    return f"<ruby>{escape(base)}<rp>(</rp><rt>{escape(reading)}</rt><rp>)</rp></ruby>"


def _own_words(line: Sequence[Piece], readings: dict[int, str]) -> list[_Word]:
    firsts = [number for number, piece in enumerate(line) if not (number and piece.joined)]
    words = (line[first:end] for first, end in pairwise([*firsts, len(line)]))
    return [_Word(word, _reading_of(word, readings)) for word in words]


def _reading_of(word: Sequence[Piece], readings: dict[int, str]) -> str:
    return "".join(("-" if one.joined else " ") + readings[one.place] for one in word)[1:]


def _read_as_given(written: Analysis, read: Analysis, voice: Voice) -> list[list[_Word]]:
    """poj reads a line whose partner is empty."""
    ours = pieces_by_line(written)
    paired = _paired_lines(written, read, ours, pieces_by_line(read))
    own, given = _readings(written, voice), _readings(read, voice)
    return [
        [_Word(word.han, _reading_of(word.roman, given)) for word in paired[number]]
        if number in paired
        else _own_words(line, own)
        for number, line in enumerate(ours, 1)
    ]


def _paired_lines(
    written: Analysis, read: Analysis, *sides: list[list[Piece]]
) -> dict[int, list[PairedWord]]:
    """Pair lines by number or, if their numbers differ, pair those that are not empty."""
    ours, theirs = (
        [
            (number, line)
            for number, line in enumerate(side, 1)
            if line or len(sides[0]) == len(sides[1])
        ]
        for side in sides
    )
    lines, faults = {}, []
    for (number, han), (_, roman) in zip(ours, theirs, strict=False):
        try:
            if roman:
                lines[number] = paired_words(written, read, han, roman)
        except AlignmentError as error:
            faults.append((number, error))
    listed = [f"Line {number}: {error}" for number, error in faults[:_MOST_LISTED]]
    if len(ours) != len(theirs):
        counts = f"There are {len(ours):,} lines of characters but {len(theirs):,} of romanisation."
        raise InputError(" ".join([counts, *listed[:1]]))
    if faults:
        more = [f"So do {len(faults) - _MOST_LISTED:,} more."] * (len(faults) > _MOST_LISTED)
        first = faults[0][1]
        raise AlignmentError("\n".join(listed + more), first.han_offset, first.roman_offset)
    return lines


def _bases(analysis: Analysis, lines: list[list[_Word]]) -> list[str]:
    """Return the text before each unit and then the unit's own, in turn."""
    text = analysis.text
    edges = np.stack([analysis.units.starts, analysis.ends], 1).ravel().tolist()
    bases = [text[start:end] for start, end in pairwise([0, *edges])]
    romanised = [
        line
        for line in lines
        if line and all(one.kind != unit.HAN for han, _ in line for one in han)
    ]
    characters, afters = analysis.han_pieces() if romanised else ([], [])
    for line in romanised:
        for index in range(line[0].han[0].place, line[-1].han[-1].place + 1):
            bases[2 * index + 1 : 2 * index + 3] = characters[index], afters[index]
    return bases


def _readings(analysis: Analysis, voice: Voice) -> dict[int, str]:
    """Spell each unit, by its index. A word in the neutral tone begins with `--`."""
    utterance = voice.say(analysis)
    signs = np.where(utterance.neutral & ~utterance.joined, "--", "").tolist()
    spellings = map(str.__add__, signs, utterance.spellings(voice.to))
    return dict(zip(utterance.indices.tolist(), spellings, strict=True))
