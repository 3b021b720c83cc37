"""Pair a text in Han characters with its romanisation, word by word."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain
from operator import attrgetter
from typing import NamedTuple, TypeVar

from poj._utils.display import Records
from poj.errors import AlignmentError
from poj.orthography import Readable
from poj.orthography.scan import require_text
from poj.orthography.transcriptions import as_tailo
from poj.reader import units as unit
from poj.reader.analysis import Analysis
from poj.tokenizer.core import DEFAULT_TOKENIZER
from poj.tokenizer.pairing import Piece, pair, pieces_by_line, words_of
from poj.tokenizer.records import token_kinds, token_records, token_spans
from poj.tokenizer.token import Kind, Token

_QUOTED = 3  # Pieces of each line that a message shows.
_BRACKETS = re.compile("[(（]([^()（）\n]+)[)）]")
_START, _END = attrgetter("start"), attrgetter("end")


class PairedWord(NamedTuple):
    han: Sequence[Piece]
    roman: Sequence[Piece]


class _Stretch(NamedTuple):
    """As much of a token of the Han line as is not taken from the romanisation."""

    start: int
    end: int
    kind: Kind


_Placed = TypeVar("_Placed", Token, _Stretch)


def align(han: str, roman: str, written_in: Readable | None = None) -> list[Token]:
    """Return the tokens of `han`, cut into words and read as `roman` has them.

    Args:
        han: a line in Han characters or Hàn-lô. The tokens' texts and offsets are of this line.
        roman: the same line, romanised. Its punctuation may differ.
        written_in: the system of `roman`, if it is Zhuyin or TLPA.

    Raises:
        AlignmentError: the lines part. It says where.

    >>> [(token.text, token.norm) for token in align("大人物", "Tuā jîn-bu̍t")]
    [('大', 'tuā'), ('人物', 'jîn-bu̍t')]
    """
    require_text(han)
    require_text(roman)
    written, read = (DEFAULT_TOKENIZER.analyze([one]) for one in (han, as_tailo(roman, written_in)))
    pieces = ([*chain.from_iterable(pieces_by_line(one))] for one in (written, read))
    words = paired_words(written, read, *pieces)
    own = _outline(written)
    (theirs,) = token_records(read, read.words(), read.words("lemma"))
    offset = written.offsets[0]
    tokens = [
        _merged(han, _span(word.han, offset), own, _overlapping(theirs, *_span(word.roman, offset)))
        for word in words
    ]
    signs = [
        _sign(han, one)
        for one in own
        if one.kind == "punctuation" and not _overlapping(tokens, one.start, one.end)
    ]
    return Records(sorted(tokens + signs, key=_START))


def paired_words(
    written: Analysis, read: Analysis, han: Sequence[Piece], roman: Sequence[Piece]
) -> list[PairedWord]:
    """Pair pieces of two analyses by words, and give the romanised ones their characters."""
    cuts, parts = pair(han, roman)
    if parts and any(piece.text[-1] in ")）" for piece in han):
        cuts, parts = pair(han, roman := _without_repeats(roman, read.text))
    if parts:
        raise _parting(written, read, han[cuts[-1].han :], roman[cuts[-1].roman :])
    given = read.units.given
    for left, right in cuts[:-1]:
        if han[left].kind == unit.HAN:
            given[roman[right].place] = ord(han[left].text[0])
    spans = words_of(cuts, roman)
    return [
        PairedWord(han[first.han : end.han], roman[first.roman : end.roman]) for first, end in spans
    ]


def _without_repeats(roman: Sequence[Piece], text: str) -> list[Piece]:
    """𠢕（gâu） counts once, but may have been romanised as `gâu (gâu)`."""
    repeated: set[int] = set()
    for found in _BRACKETS.finditer(text, roman[0].start, roman[-1].end + 1) if roman else ():
        if text[max(found.start() - len(found[0]), 0) : found.start()].rstrip().endswith(found[1]):
            repeated.update(range(*found.span()))
    return [piece for piece in roman if piece.start not in repeated]


def _parting(
    written: Analysis, read: Analysis, han: Sequence[Piece], roman: Sequence[Piece]
) -> AlignmentError:
    places, offsets = [], []
    for name, analysis, rest in (
        ("the characters", written, han),
        ("the romanisation", read, roman),
    ):
        if not rest:
            places.append(f"the end of {name}")
            offsets.append(len(analysis.texts[0]))
            continue
        start, end = _span(rest[:_QUOTED], 0)
        column = start - analysis.text.rfind("\n", 0, start)
        places.append(f"{analysis.text[start:end][:40]!r} (column {column} of {name})")
        offsets.append(start - analysis.offsets[0])
    return AlignmentError(f"The two scripts part at {places[0]} and {places[1]}.", *offsets)


def _outline(analysis: Analysis) -> list[_Stretch]:
    firsts, lasts = token_spans(analysis, analysis.words())
    starts, ends = analysis.units.starts[firsts], analysis.ends[lasts]
    offsets = ((one - analysis.offsets[0]).tolist() for one in (starts, ends))
    return [*map(_Stretch, *offsets, token_kinds(analysis.units.kinds, firsts, lasts))]


def _sign(line: str, stretch: _Stretch) -> Token:
    text = line[stretch.start : stretch.end]
    return Token(text, *stretch, text, (), False, text)


def _span(pieces: Sequence[Piece], offset: int) -> tuple[int, int]:
    return pieces[0].start - offset, pieces[-1].end - offset


def _overlapping(tokens: list[_Placed], start: int, end: int) -> list[_Placed]:
    first = bisect_left(tokens, start + 1, key=_END)
    return tokens[first : bisect_left(tokens, end, key=_START)]


def _merged(line: str, span: tuple[int, int], own: list[_Stretch], theirs: list[Token]) -> Token:
    """One token for a word. Digits may have been read as several."""
    text, words = line[slice(*span)], [one for one in theirs if one.kind != "punctuation"]
    kinds = {one.kind for one in _overlapping(own, *span)} - {"punctuation"}
    kind = kinds.pop() if len(kinds) == 1 else "mixed"
    *_, norms, syllables, neutral, characters, lemmas = zip(*words, strict=True)
    han = "".join(characters) if kind in ("roman", "mixed") else text
    return Token(
        text, *span, kind, "-".join(norms), sum(syllables, ()), neutral[0], han, " ".join(lemmas)
    )
