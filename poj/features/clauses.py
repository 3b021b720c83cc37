"""Where the clauses of an analysis begin, and its tokens with those breaks among them."""

from __future__ import annotations

import re
from itertools import pairwise

import numpy as np

from poj.features.spans import Array, rows_of
from poj.reader.analysis import CLAUSE, Analysis, Words
from poj.reader.units import HAN, SIGN, points_of

# Stands between clauses among a text's tokens. No token holds a space, so it is never one.
CLAUSE_MARK = " "
# A text that starts in mid-sentence, as with `…`, has a break before its first word.
_OPENING_BREAK = re.compile(r"\W*?[,.;:!?，。；：！？…]")
# Where each block of pictures starts and stops. Skin tones only colour the picture before them.
_EMOJI_BLOCKS = (0x2600, 0x27C0), (0x2B50, 0x2B56), (0x1F300, 0x1F3FB), (0x1F400, 0x1FB00)
EMOJI = np.concatenate([np.arange(*block) for block in _EMOJI_BLOCKS])
_IS_EMOJI = np.zeros(EMOJI[-1] + 2, bool)
_IS_EMOJI[EMOJI] = True
# Typed in place of a comma or a full stop.
_INFORMAL_STOPS = points_of("~～〜⋯｡､|｜()（）【】")
_SHORTEST_CLAUSES = 2.5  # Characters between spaces, on average. Fewer are words.


def is_emoji(text: str) -> bool:
    return bool(are_emoji(points_of(text[:1])).any())


def are_emoji(points: Array) -> Array:
    return _IS_EMOJI.take(points, mode="clip")


def clause_tokens(analysis: Analysis, words: Words) -> list[list[str]]:
    """Return each text's words and emoji, with `CLAUSE_MARK` between its clauses."""
    begins = analysis.breaks[words.firsts] == CLAUSE
    for text, (start, end) in zip(analysis.texts, pairwise(words.bounds.tolist()), strict=True):
        if start < end:
            begins[start] = _OPENING_BREAK.match(text) is not None
    marks, written = words.firsts[begins], analysis.units.written
    (emoji,) = are_emoji(written).nonzero()
    # Each token is placed by its first unit. A break comes before the word that shares its place.
    places = np.concatenate((marks, words.firsts, emoji))
    order = places.argsort(kind="stable")
    every = [*[CLAUSE_MARK] * len(marks), *words.norms, *map(chr, written[emoji].tolist())]
    tokens = np.fromiter(every, object, len(every))[order].tolist()
    return rows_of(tokens, places[order].searchsorted(analysis.bounds))


def clause_starts(analysis: Analysis) -> Array:
    """Say which units begin a clause, as people type them.

    Besides punctuation, an emoji, a tilde, a bracket or a space between characters ends one.
    Spaces do not in a text that has them between most of its words.
    """
    units = analysis.units
    (in_words,) = (units.kinds > SIGN).nonzero()
    stops = (np.isin(units.written, _INFORMAL_STOPS) | are_emoji(units.written)).cumsum()
    starts: Array = analysis.breaks == CLAUSE
    starts[in_words] |= np.diff(stops[in_words], prepend=0) > 0
    is_han = units.kinds == HAN
    spaced = np.zeros_like(starts)
    spaced[1:] = is_han[1:] & is_han[:-1] & (units.starts[1:] > analysis.ends[:-1])
    spaces, characters = (np.diff(one.cumsum()[analysis.bounds - 1]) for one in (spaced, is_han))
    is_segmented = (spaces > 1) & (characters < _SHORTEST_CLAUSES * (spaces + 1))
    own = slice(analysis.bounds[0], analysis.bounds[-1])
    starts[own] |= spaced[own] & ~is_segmented.repeat(np.diff(analysis.bounds))
    return starts
