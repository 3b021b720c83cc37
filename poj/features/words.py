"""A classifier's features of words: n-grams of syllables, with negation and sentiment."""

from __future__ import annotations

import re
from typing import NamedTuple

import numpy as np

from poj._utils.cache import Memo
from poj._utils.unicode import normalize
from poj.features.hashing import crc32_hash
from poj.features.ngrams import Bags, Occurrences, ngrams
from poj.features.spans import Array, Spans

NEGATORS = frozenset({"bô", "buē", "bē", "bēr", "m̄", "mài", "bián", "put"})
NEGATING_CHARACTERS = "無袂未毋莫免不沒勿別"
_NEGATION_SCOPE = 8
# A syllable's role. `INSIDE` is a later syllable of a sentiment word.
PLAIN, NEGATOR, POSITIVE, NEGATIVE, INSIDE, EDGE = range(6)
_IS_POLAR = np.isin(range(EDGE + 1), (POSITIVE, NEGATIVE))
# The skip-grams tie `bô` to the verb in `bô siánn hó-khuànn`.
_PATTERNS = ((0,), (0, 1), (0, 1, 2), (0, 2), (0, 3))


class Syllables(NamedTuple):
    """Columns with an entry for each syllable, and an `EDGE` at each end of a clause.

    `words` has a word's hash at its first syllable, and otherwise 0. `spans` has a row a text.
    """

    hashes: Array
    words: Array
    roles: Array
    spans: Spans


def _syllable_hash(syllable: str) -> int:
    """The two main accents' `ue` and `e`, as in `buē` and `bē`, hash alike."""
    return crc32_hash(re.sub("(?<=[a-z])u(?=e)", "", normalize("NFD", syllable)))


syllable_hash = Memo(_syllable_hash).__getitem__


def negator_roles(syllables: list[str], characters: str) -> list[int]:
    """A word has `characters` only if its lemma sets it apart from a commoner homophone."""
    return [
        NEGATOR if one in NEGATORS and characters[at : at + 1] in NEGATING_CHARACTERS else PLAIN
        for at, one in enumerate(syllables)
    ]


def clause_states(roles: Array, spans: Spans) -> tuple[Array, Array]:
    """Say of each syllable whether a negator governs it, and whether it is in the last clause."""
    # A running maximum of the places that have a role gives the latest such place.
    places = np.arange(len(roles))
    last_edge = np.maximum.accumulate(places * (roles == EDGE))
    negated = np.zeros(len(roles), bool)
    if np.count_nonzero(negates := roles == NEGATOR):
        last_negator = np.maximum.accumulate(places * negates)[:-1]
        negated[1:] = last_negator > np.maximum(last_edge, places - _NEGATION_SCOPE - 1)[1:]
    final_edges = last_edge[spans.starts + spans.lengths - 2]
    return negated, last_edge == final_edges.repeat(spans.lengths)


def word_ngrams(syllables: Syllables) -> Occurrences:
    """Words, n-grams and skip-grams of syllables, and syllables with their clause states."""
    hashes, words, roles, spans = syllables
    rows, (begins,) = spans.owners(), words.nonzero()
    negated, is_last = clause_states(roles, spans)
    yield from ngrams(hashes, rows, _PATTERNS)
    yield from ngrams(words[begins], rows[begins], _PATTERNS[:1], salt=2)
    yield from ngrams(4 * hashes + 2 * is_last + negated, rows, _PATTERNS[:1], salt=3)
    yield from _sentiment_ngrams(syllables, rows, negated)


def _sentiment_ngrams(syllables: Syllables, rows: Array, negated: Array) -> Occurrences:
    """Each polarity by its third of the text, and n-grams with it in place of its word."""
    hashes, _, roles, spans = syllables
    is_polar = _IS_POLAR.take(roles)
    (polar,) = is_polar.nonzero()
    if not len(polar):
        return
    owners = rows[polar]
    thirds = 3 * (polar - spans.starts[owners]) // spans.lengths[owners]
    placed = (roles[polar] * 2 + negated[polar]) * 3 + thirds
    yield from ngrams(placed, owners, _PATTERNS[:1], salt=4)
    (kept,) = (roles != INSIDE).nonzero()
    items = np.where(is_polar, roles, hashes)[kept]
    yield from ngrams(items, rows[kept], _PATTERNS[1:], salt=5, needed=is_polar[kept])


def polarity_bags(syllables: Syllables) -> Bags:
    """Each positive word as id 1 and each negative one as id 2, or the reverse under negation.

    The verdict tends to come last, so a word counts for more the later it stands.
    """
    roles, spans = syllables.roles, syllables.spans
    (polar,) = _IS_POLAR.take(roles).nonzero()
    rows = spans.owners()[polar]
    is_negative = (roles[polar] == NEGATIVE) != clause_states(roles, spans)[0][polar]
    found = Spans.from_lengths(np.bincount(rows, minlength=len(spans)))
    values = (0.5 + (polar - spans.starts[rows]) / spans.lengths[rows]) / found.lengths[rows] ** 0.5
    return Bags(is_negative.astype(np.int32) + 1, values.astype(np.float32), found)
