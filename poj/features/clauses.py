"""The tokens of an analysis, with its clause breaks and emoji among them."""

from __future__ import annotations

import re
from itertools import pairwise

import numpy as np

from poj.features.spans import Array
from poj.reader.analysis import CLAUSE, Analysis, Words
from poj.reader.units import SIGN, points_of, text_of

# Stands between clauses among a text's tokens. No token holds a space, so it is never one.
CLAUSE_MARK = " "
# A text that starts in mid-sentence, as with `…`, has a break before its first word.
_OPENING_BREAK = re.compile(r"\W*?[,.;:!?，。；：！？…]")
# Where each block of pictures starts and stops. Skin tones only colour the picture before them.
_EMOJI_EDGES = np.array([0x2600, 0x27C0, 0x2B50, 0x2B56, 0x1F300, 0x1F3FB, 0x1F400, 0x1FB00])


def is_emoji(text: str) -> bool:
    return bool(are_emoji(points_of(text[:1])).any())


def are_emoji(points: Array) -> Array:
    found: Array = _EMOJI_EDGES.searchsorted(points, "right") % 2 == 1
    return found


def clause_tokens(analysis: Analysis, words: Words) -> list[list[str]]:
    """Return each text's words and emoji, with `CLAUSE_MARK` between its clauses."""
    begins = analysis.breaks[words.firsts] == CLAUSE
    (with_words,) = np.diff(words.bounds).nonzero()
    openings = [bool(_OPENING_BREAK.match(analysis.texts[text])) for text in with_words.tolist()]
    begins[words.bounds[with_words]] = openings
    units = analysis.units
    (signs,) = (units.kinds == SIGN).nonzero()
    emoji = signs[are_emoji(units.written[signs])]
    # Each token is placed by its first unit. A break comes before the word that shares its place.
    places = np.concatenate([words.firsts[begins], words.firsts, emoji])
    order = places.argsort(kind="stable")
    every = [CLAUSE_MARK] * int(begins.sum()) + words.norms + list(text_of(units.written[emoji]))
    tokens = np.array(every, object)[order].tolist()
    bounds = places[order].searchsorted(analysis.bounds).tolist()
    return [tokens[start:end] for start, end in pairwise(bounds)]
