"""What a verdict hangs on: clause breaks, negation, and words of praise or blame."""

from __future__ import annotations

import re
from itertools import pairwise

import numpy as np

from poj._utils.unicode import normalize
from poj.features.spans import Array, Spans
from poj.reader.analysis import CLAUSE, Analysis, Words
from poj.reader.units import SIGN, points_of, text_of

# Stands between clauses among a text's tokens. No token holds a space, so it is never one.
CLAUSE_MARK = " "
# A text that starts in mid-sentence, as with `…`, has a break before its first word.
_OPENING_BREAK = re.compile(r"\W*?[,.;:!?，。；：！？…]")
NEGATORS = frozenset({"bô", "buē", "bē", "bēr", "m̄", "mài", "bián", "put"})
_NEGATING_CHARACTERS = "無袂未毋莫免不沒勿別"
# Where each block of pictures starts and stops. Skin tones only colour the picture before them.
_EMOJI_EDGES = np.array([0x2600, 0x27C0, 0x2B50, 0x2B56, 0x1F300, 0x1F3FB, 0x1F400, 0x1FB00])
# A syllable's role. `INSIDE` is a later syllable of a word of praise or blame.
PLAIN, NEGATOR, PRAISE, BLAME, INSIDE, EDGE = range(6)
_SCOPE = 8


def is_emoji(text: str) -> bool:
    return bool(are_emoji(points_of(text[:1])).any())


def are_emoji(points: Array) -> Array:
    found: Array = _EMOJI_EDGES.searchsorted(points, "right") % 2 == 1
    return found


def clause_tokens(analysis: Analysis, words: Words, with_emoji: bool = False) -> list[list[str]]:
    """Return each text's tokens, with `CLAUSE_MARK` between its clauses."""
    begins = analysis.breaks[words.firsts] == CLAUSE
    (with_words,) = np.diff(words.bounds).nonzero()
    openings = [bool(_OPENING_BREAK.match(analysis.texts[text])) for text in with_words.tolist()]
    begins[words.bounds[with_words]] = openings
    units = analysis.units
    (signs,) = ((units.kinds == SIGN) & with_emoji).nonzero()
    emoji = signs[are_emoji(units.written[signs])]
    # Each token is placed by its first unit. A break comes before the word that shares its place.
    places = np.concatenate([words.firsts[begins], words.firsts, emoji])
    order = places.argsort(kind="stable")
    every = [CLAUSE_MARK] * int(begins.sum()) + words.norms + list(text_of(units.written[emoji]))
    tokens = np.array(every, object)[order].tolist()
    bounds = places[order].searchsorted(analysis.bounds).tolist()
    return [tokens[start:end] for start, end in pairwise(bounds)]


def is_negator(syllable: str, character: str) -> bool:
    """`character` is empty unless the word's lemma sets it apart from a commoner homophone."""
    return syllable in NEGATORS and character in _NEGATING_CHARACTERS


def without_accent(syllable: str) -> str:
    """Merge the two main accents' `ue` and `e`, as in `buē` and `bē`."""
    return re.sub("(?<=[a-z])u(?=e)", "", normalize("NFD", syllable))


def clause_states(roles: Array, spans: Spans) -> tuple[Array, Array]:
    """Say of each syllable whether a negator governs it, and whether it is in the last clause.

    Each text's roles start and end with `EDGE`, which also stands between clauses.
    """
    places = np.arange(len(roles), dtype=np.int32)
    last_edge = np.maximum.accumulate(places * (roles == EDGE))
    last_negator = np.roll(np.maximum.accumulate(places * (roles == NEGATOR)), 1)
    negated = (last_negator > last_edge) & (places > last_negator)
    negated &= places - last_negator <= _SCOPE
    final_edges = last_edge[spans.starts + spans.lengths - 2]
    return negated, last_edge == np.repeat(final_edges, spans.lengths)
