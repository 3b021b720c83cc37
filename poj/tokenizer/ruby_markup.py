"""HTML that shows each word's reading above its characters."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

import numpy as np

from poj.errors import AlignmentError, InputError
from poj.orthography import Readable, System
from poj.orthography.scan import require_text
from poj.orthography.tables import HYPHENS
from poj.orthography.transcriptions import as_tailo
from poj.reader import units as unit
from poj.reader.analysis import Analysis
from poj.speech import Numbers, Voice
from poj.tokenizer.alignment import PairedWord, paired_words
from poj.tokenizer.core import DEFAULT_TOKENIZER, Tokenizer
from poj.tokenizer.pairing import Piece, pieces_by_line
from poj.tokenizer.ruby_html import annotate

_MOST_LISTED = 20
_SECTION_CHARACTERS = 50_000
_LONGEST_LINE = 50_000  # A longer one is cut at a sentence's end.
_LINE = re.compile(r"(?m)^.*\n")
_LINE_END = re.compile(rf"[^\s{re.escape(HYPHENS)}]\s*?\n")
_ANY_END = re.compile(rf"{_LINE_END.pattern}|[。！？](?=\w)|[.!?] (?=[A-Z])")


# The places of a word's first and last units in an analysis, and its reading.
_Word = tuple[int, int, str]


def ruby(
    text: str,
    roman: str | None = None,
    to: System = "tailo",
    sandhi: bool = False,
    accent: str | None = None,
    written_in: Readable | None = None,
    tokenizer: Tokenizer = DEFAULT_TOKENIZER,
    *,
    numbers: Numbers = "keep",
) -> str:
    """Return HTML with readings above the characters, and `<br>` between lines.

    Each word stands with its punctuation in a span that no line's end can break.

    Args:
        text: text in any spelling. Lines with no characters are given the Ministry's.
        roman: its romanisation, line for line. Without it, poj reads the characters.
        to, sandhi, accent, numbers: as for `romanize`.
        written_in: the system of the romanised text, if it is Zhuyin or TLPA.
        tokenizer: one with your own words.

    Raises:
        AlignmentError: `text` and `roman` part. It names the lines.

    >>> ruby("電影<")
    '<span style="..."><ruby>電影<rp>(</rp><rt>tiān-iánn</rt><rp>)</rp></ruby></span>&lt;'
    """
    voice = Voice(to, sandhi, accent, numbers)
    return "".join(ruby_sections(text, roman, voice, written_in, tokenizer))


def ruby_sections(
    text: str, roman: str | None, voice: Voice, written_in: Readable | None, tokenizer: Tokenizer
) -> Iterable[str]:
    """Give the HTML of `ruby` a part at a time. Any error comes before the first part."""
    require_text(text)
    if roman is None:
        sections = (tokenizer.analyze([one]) for one in _sections(as_tailo(text, written_in)))
        return (_html(one, _read_by_poj(one, voice)) for one in sections)
    require_text(roman)
    html: list[str] = []
    faults: list[AlignmentError] = []
    lines, starts = 0, (0, 0)
    for ours, theirs in _paired_sections(text, as_tailo(roman, written_in)):
        written, read = tokenizer.analyze([ours]), tokenizer.analyze([theirs])
        pieces = pieces_by_line(written)
        paired, parted = _paired_lines(written, read, pieces, pieces_by_line(read))
        faults += (_placed(error, lines + number, starts) for number, error in parted)
        if not faults:
            html.append(_html(written, _read_as_given(written, read, paired, voice)))
        lines, starts = lines + len(pieces) - 1, (starts[0] + len(ours), starts[1] + len(theirs))
    if faults:
        more = [f"So do {len(faults) - _MOST_LISTED:,} more."] * (len(faults) > _MOST_LISTED)
        message = "\n".join([*map(str, faults[:_MOST_LISTED]), *more])
        raise AlignmentError(message, faults[0].han_offset, faults[0].roman_offset)
    return html


def _placed(error: AlignmentError, line: int, starts: tuple[int, int]) -> AlignmentError:
    offsets = starts[0] + error.han_offset, starts[1] + error.roman_offset
    return AlignmentError(f"Line {line}: {error}", *offsets)


def _sections(text: str) -> Iterator[str]:
    """Cut a long text where no word runs across, to keep memory small."""
    start = 0
    while True:
        near = start + _SECTION_CHARACTERS
        far = near + _LONGEST_LINE
        if not (cut := _LINE_END.search(text, near, far) or _ANY_END.search(text, far)):
            break
        yield text[start : cut.end()]
        start = cut.end()
    yield text[start:]


def _paired_sections(text: str, roman: str) -> Iterator[tuple[str, str]]:
    """Cut both texts after the same lines. They stay whole if their counts of lines differ."""
    starts = 0, 0
    if text.count("\n") == roman.count("\n"):
        for ours, theirs in zip(_LINE.finditer(text), _LINE.finditer(roman), strict=True):
            is_due = ours.end() - starts[0] > _SECTION_CHARACTERS
            if is_due and _LINE_END.search(ours[0]) and _LINE_END.search(theirs[0]):
                yield text[starts[0] : ours.end()], roman[starts[1] : theirs.end()]
                starts = ours.end(), theirs.end()
    yield text[starts[0] :], roman[starts[1] :]


def _read_by_poj(written: Analysis, voice: Voice) -> list[list[_Word]]:
    """Return the words of each line."""
    kinds, readings = written.units.kinds, _readings(written, voice)
    (places,) = (kinds >= unit.NUMBER).nonzero()
    lines = np.cumsum(kinds == unit.NEWLINE)
    is_first = (written.units.links[places] == unit.BREAK) | (np.diff(lines[places], prepend=0) > 0)
    firsts, lasts = places[is_first], places[np.roll(is_first, -1)]
    words = [
        (first, last, "".join(readings[first : last + 1]))
        for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True)
    ]
    # An analysis puts two line breaks on each side.
    bounds = lines[firsts].searchsorted(np.arange(2, lines[-1])).tolist()
    return [_tidied(words[start:end]) for start, end in pairwise(bounds)]


def _html(written: Analysis, lines: list[list[_Word]]) -> str:
    bases, position = _bases(written, lines), 0
    words, gaps = [], []
    for first, last, reading in chain.from_iterable(lines):
        start, end = 2 * first + 1, 2 * last + 2
        if (base := "".join(bases[start:end])) != reading.lstrip("-"):
            gaps.append("".join(bases[position:start]))
            words.append((base, reading))
            position = end
    gaps.append("".join(bases[position:]))
    # An analysis puts two line breaks on each side.
    gaps[0] = gaps[0][2:]
    gaps[-1] = gaps[-1][:-2]
    return annotate(words, gaps)


def _tidied(line: Iterable[_Word]) -> list[_Word]:
    """Drop the space or hyphen that leads each reading.

    A date or a time is read as a whole, at its first digits, so the rest join those.
    """
    words: list[_Word] = []
    for first, last, reading in line:
        if words and not reading:
            words[-1] = words[-1][0], last, words[-1][2]
        else:
            words.append((first, last, reading if reading.startswith("--") else reading[1:]))
    return words


def _read_as_given(
    written: Analysis, read: Analysis, paired: dict[int, list[PairedWord]], voice: Voice
) -> list[list[_Word]]:
    """poj reads a line whose partner is empty."""
    lines, given = _read_by_poj(written, voice), _readings(read, voice)
    for number, words in paired.items():
        lines[number - 1] = _tidied(
            (han[0].place, han[-1].place, "".join(given[one.place] for one in roman))
            for han, roman in words
        )
    return lines


def _paired_lines(
    written: Analysis, read: Analysis, *sides: list[list[Piece]]
) -> tuple[dict[int, list[PairedWord]], list[tuple[int, AlignmentError]]]:
    """Pair lines by number or, if their numbers differ, pair those that are not empty.

    Lines that part are returned with their errors.
    """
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
    if len(ours) != len(theirs):
        counts = f"There are {len(ours):,} lines of characters but {len(theirs):,} of romanisation."
        first = [f"Line {number}: {error}" for number, error in faults[:1]]
        raise InputError(" ".join([counts, *first]))
    return lines, faults


def _bases(analysis: Analysis, lines: list[list[_Word]]) -> list[str]:
    """Return the text before each unit and then the unit's own, in turn."""
    text = analysis.text
    edges = np.stack([analysis.units.starts, analysis.ends], 1).ravel().tolist()
    bases = [text[start:end] for start, end in pairwise([0, *edges])]
    is_han = analysis.units.kinds == unit.HAN
    spans = (range(line[0][0], line[-1][1] + 1) for line in lines if line)
    romanised = [span for span in spans if not is_han[span.start : span.stop].any()]
    characters, afters = analysis.han_pieces() if romanised else ([], [])
    for index in chain.from_iterable(romanised):
        bases[2 * index + 1 : 2 * index + 3] = characters[index], afters[index]
    return bases


def _readings(analysis: Analysis, voice: Voice) -> list[str]:
    """Spell each unit after what parts it from the last: a space, a hyphen or the neutral `--`."""
    utterance = voice.say(analysis)
    signs = np.where(utterance.neutral & ~utterance.joined, "--", "").tolist()
    spellings = map(str.__add__, signs, utterance.spellings(voice.to))
    # A number's syllables share one index, which is that of any bracket before its digits.
    (in_words,) = (analysis.units.kinds >= unit.NUMBER).nonzero()
    places = np.append(in_words, -1)[in_words.searchsorted(utterance.indices)].tolist()
    columns = places, spellings, utterance.joined.tolist(), utterance.kinds.tolist()
    links = analysis.units.links.tolist()
    readings = [""] * len(links)
    for place, spelling, is_joined, kind in zip(*columns, strict=True):
        if kind < unit.NUMBER:
            continue
        if readings[place]:
            readings[place] += ("-" if is_joined else " ") + spelling
        elif links[place]:
            readings[place] = spelling if spelling.startswith("--") else f"-{spelling}"
        else:
            readings[place] = f" {spelling}"
    return readings
