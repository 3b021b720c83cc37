"""Pair a text in Han characters with its romanisation, word by word."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from poj.errors import AlignmentError
from poj.orthography import Readable
from poj.orthography.foreign import masked
from poj.orthography.scan import require_text
from poj.orthography.transcriptions import as_tailo
from poj.reader import units as unit
from poj.reader.analysis import Analysis, Words, framed
from poj.reader.glosses import without_glosses
from poj.reader.units import Array, Units
from poj.tokenizer.core import DEFAULT_READER
from poj.tokenizer.pairing import Piece, pair, pieces_by_line, plain_partners, words_of
from poj.tokenizer.records import overlapped, token_records
from poj.tokenizer.token import Token

_QUOTED = 3  # Pieces of each line that a message shows.
_BRACKETS = re.compile("[(（]([^()（）\n]+)[)）]")


class PairedWord(NamedTuple):
    han: Sequence[Piece]
    roman: Sequence[Piece]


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
    written, read = _unread(han), DEFAULT_READER.read([as_tailo(roman, written_in)])
    if partners := plain_partners(written, read):
        ours, theirs = partners
        _give_characters(written, read, ours, theirs)
        words = read.words()
        firsts, lasts = (ours[theirs.searchsorted(one)] for one in (words.firsts, words.lasts))
    else:
        written = DEFAULT_READER.read([han])
        words, firsts, lasts = _searched_words(written, read)
    return next(token_records(read, words, read.words("lemma"), (written, firsts, lasts)))


def _unread(han: str) -> Analysis:
    """Find a line's units, which is a tenth of the work of cutting and reading them."""
    reader, text = DEFAULT_READER, framed([han])
    coded, _ = without_glosses(reader.recognizer.code(masked(text)), reader.stages)
    return Analysis([han], text, Units.of(coded), reader.stages)


def _searched_words(written: Analysis, read: Analysis) -> tuple[Words, Array, Array]:
    """Return the romanised words, and the first and last of each one's units in `written`."""
    pieces = ([*chain.from_iterable(pieces_by_line(one))] for one in (written, read))
    places = [
        (han[0].place, han[-1].place, roman[0].place, roman[-1].place)
        for han, roman in paired_words(written, read, *pieces)
    ]
    own_firsts, own_lasts, firsts, lasts = np.array(places, np.intp).reshape(-1, 4).T
    # Digits may have been read as several words.
    norms = [*map("-".join, overlapped(read.words(), firsts, lasts))]
    return Words(norms, firsts, lasts, firsts.searchsorted(read.bounds)), own_firsts, own_lasts


def _give_characters(written: Analysis, read: Analysis, ours: Array, theirs: Array) -> None:
    is_han = written.units.kinds[ours] == unit.HAN
    read.units.given[theirs[is_han]] = written.units.written[ours[is_han]]


def paired_words(
    written: Analysis, read: Analysis, han: Sequence[Piece], roman: Sequence[Piece]
) -> list[PairedWord]:
    """Pair pieces of two analyses by words, and give the romanised ones their characters."""
    cuts, parts = pair(han, roman)
    if parts and any(piece.text[-1] in ")）" for piece in han):
        cuts, parts = pair(han, roman := _without_repeats(roman, read.text))
    if parts:
        raise _parting(written, read, han[cuts[-1].han :], roman[cuts[-1].roman :])
    places = [(han[left].place, roman[right].place) for left, right in cuts[:-1]]
    _give_characters(written, read, *np.array(places, np.intp).reshape(-1, 2).T)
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
        start, end = rest[0].start, rest[:_QUOTED][-1].end
        column = start - analysis.text.rfind("\n", 0, start)
        places.append(f"{analysis.text[start:end][:40]!r} (column {column} of {name})")
        offsets.append(start - analysis.offsets[0])
    return AlignmentError(f"The two scripts part at {places[0]} and {places[1]}.", *offsets)
