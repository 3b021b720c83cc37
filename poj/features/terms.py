"""What a text is searched by: its lemmas, its characters, and pairs of characters and of sounds.

A term is known by a key of 44 bits, whose highest three give its kind. Keys are saved in models
and indexes, so a change in how they are made is a change of format.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from poj._utils.arrays import Integers, Mask
from poj._utils.cache import Memo
from poj.features.hashing import Keys, blake2_hash, mixed
from poj.reader import units as unit
from poj.reader.analysis import Analysis, Words
from poj.reader.language import possible_english_words
from poj.tokenizer import DEFAULT_TOKENIZER

LEMMA, CHARACTER, CHARACTER_PAIR, SOUND_PAIR, FOREIGN_WORD, STEM, STEM_PAIR = range(7)
PAIR_KINDS = CHARACTER_PAIR, SOUND_PAIR, STEM_PAIR

_KIND_SHIFT = 41
_KIND_BITS = [np.uint64(kind << _KIND_SHIFT) for kind in range(STEM_PAIR + 1)]
_POINT_BITS = 20  # Enough for Han characters and for the codes of syllables.
# Taken off in turn, these leave one stem for `carry`, `carries` and `carried`.
_ENDINGS = [
    re.compile(ending)
    for ending in (r"'s$|(?<=..[^s])s$", r"(?<=...)(?:ied?|y|ed?|ing)$", r"(?<=([a-z]))\1$")
]


class Terms(NamedTuple):
    """How often each of `text_count` texts has each of its terms, ordered by key and then text."""

    keys: Keys
    owners: Integers
    counts: Integers
    text_count: int

    def find_in(self, known: Keys) -> tuple[Integers, Mask]:
        """Do as `find_keys` does, with one search for a key that several texts have."""
        if self.text_count == 1:
            return find_keys(known, self.keys)
        starts, sizes = runs(self.keys)
        places, is_known = find_keys(known, self.keys[starts])
        return places.repeat(sizes), is_known.repeat(sizes)

    def by_text(self, chosen: Mask) -> tuple[Integers, Integers]:
        """Index the chosen terms in the order of their texts, and count each text's."""
        (places,) = chosen.nonzero()
        # NumPy sorts 16-bit numbers by radix, in linear time.
        owners = self.owners[places].astype(np.min_scalar_type(self.text_count))
        return places[owners.argsort(kind="stable")], np.bincount(owners, minlength=self.text_count)


def analyses(texts: Iterable[str]) -> Iterator[Analysis]:
    return DEFAULT_TOKENIZER.analyze_all(texts)


def terms_in_batches(texts: Iterable[str]) -> Iterator[Terms]:
    return map(terms_of, analyses(texts))


def terms_of(analysis: Analysis) -> Terms:
    return count_terms(term_occurrences(analysis), len(analysis.texts))


def term_occurrences(analysis: Analysis) -> list[tuple[Keys, Integers]]:
    return _with_kinds([*_syllable_terms(analysis), *_word_terms(analysis)])


def terms_of_lemmas(lemmas: list[str], characters: list[str]) -> Terms:
    """Take each lemma as a text that needs no reading. Pairs of sounds are left out."""
    points = unit.points_of("".join(characters)).astype(np.uint64)
    texts = np.arange(len(lemmas))
    owners = texts.repeat(list(map(len, characters)))
    paired = owners[:-1] == owners[1:]
    found = [
        (LEMMA, _keys(lemmas, _WORD_KEYS), texts),
        (CHARACTER, points, owners),
        (CHARACTER_PAIR, _pair_keys(points)[paired], owners[1:][paired]),
    ]
    return count_terms(_with_kinds(found), len(lemmas))


def _pair_keys(points: Keys) -> Keys:
    return points[:-1] << np.uint64(_POINT_BITS) | points[1:]


def count_terms(found: Iterable[tuple[Keys, Integers]], text_count: int) -> Terms:
    """Count occurrences, which come as keys and the numbers of the texts that they are in."""
    keys, owners = zip(*found, strict=True)
    # With the text's number in the low bits of the key, one sort brings equal pairs together.
    bits = text_count.bit_length()
    tagged = np.concatenate(keys)
    tagged <<= bits
    tagged |= np.concatenate(owners, dtype=np.uint64, casting="unsafe")
    tagged.sort()
    starts, counts = runs(tagged)
    tagged = tagged[starts]
    texts = tagged.astype(np.int32) & (1 << bits) - 1
    return Terms(tagged >> bits, texts, counts.astype(np.int32), text_count)


def _with_kinds(found: Iterable[tuple[int, Keys, Integers]]) -> list[tuple[Keys, Integers]]:
    return [(keys | _KIND_BITS[kind], owners) for kind, keys, owners in found]


_Found = Iterator[tuple[int, Keys, Integers]]


def _syllable_terms(analysis: Analysis) -> _Found:
    """Any sign parts two syllables, except that of the neutral tone."""
    (places,) = (analysis.units.kinds >= unit.HAN).nonzero()
    owners = owners_of(places.searchsorted(analysis.bounds))
    usual = analysis.usual.take(places, axis=0).astype(np.uint64)
    yield CHARACTER, usual[:, 0], owners
    if analysis.marked_neutral:
        places -= analysis.neutral_signs.cumsum()[places]
    (firsts,) = (places[1:] == places[:-1] + 1).nonzero()
    pairs, owners = _pair_keys(usual).take(firsts, axis=0), owners[firsts]
    yield CHARACTER_PAIR, pairs[:, 0], owners
    yield SOUND_PAIR, pairs[:, 1], owners


def _word_terms(analysis: Analysis) -> _Found:
    """Lemmas and foreign words. A text of a word or two, such as `sun`, may count as both."""
    words = analysis.words("lemma")
    sizes = words.bounds[1:] - words.bounds[:-1]
    keys, owners = _keys(words.norms, _WORD_KEYS), np.arange(len(sizes)).repeat(sizes)
    is_short = sizes <= 2
    if analysis.units.has(unit.NUMBER, unit.FOREIGN):
        is_foreign = analysis.units.kinds[words.lasts] < unit.HAN
        yield from _foreign_word_terms(words, is_foreign.nonzero()[0], owners)
        is_short[owners[is_foreign]] = False
        keys, owners = keys[~is_foreign], owners[~is_foreign]
    yield LEMMA, keys, owners
    doubtful = [
        (word, owner)
        for owner in is_short.nonzero()[0].tolist()
        for word in possible_english_words(analysis.texts[owner])
    ]
    if doubtful:
        spelled, texts = zip(*doubtful, strict=True)
        yield from _foreign_terms(list(spelled), np.array(texts), np.ones(len(texts) - 1, bool))


def _foreign_word_terms(words: Words, places: Integers, owners: Integers) -> _Found:
    """The parts of a hyphenated word count as words."""
    parts = [words.norms[place].split("-") for place in places.tolist()]
    places = places.repeat(list(map(len, parts)))
    return _foreign_terms(list(chain(*parts)), owners[places], places[1:] - places[:-1] <= 1)


def _foreign_terms(words: list[str], owners: Integers, adjacent: Mask) -> _Found:
    if words:
        stems = _keys(words, _STEM_KEYS)
        yield FOREIGN_WORD, _keys(words, _WORD_KEYS), owners
        yield STEM, stems, owners
        paired = adjacent & (owners[:-1] == owners[1:])
        pairs = (mixed(stems[:-1]) ^ stems[1:]) & (1 << _KIND_SHIFT) - 1
        yield STEM_PAIR, pairs[paired], owners[1:][paired]


def _stem_key(word: str) -> int:
    for ending in _ENDINGS:
        word = ending.sub("", word)
    return blake2_hash(word)


_WORD_KEYS, _STEM_KEYS = Memo(blake2_hash), Memo(_stem_key)


def _keys(words: list[str], memo: Memo[int]) -> Keys:
    return np.fromiter(map(memo.__getitem__, words), np.uint64, len(words))


def owners_of(bounds: Integers) -> Integers:
    """The row of each item: the bounds 0, 2, 2, 3 give 0, 0, 2."""
    return np.arange(len(bounds) - 1).repeat(bounds[1:] - bounds[:-1])


def kinds_of(keys: Keys) -> Integers:
    return (keys >> _KIND_SHIFT).astype(np.intp)


def find_keys(known: Keys, wanted: Keys) -> tuple[Integers, Mask]:
    """Return each wanted key's place among the sorted known ones, and whether it is there."""
    places = known.searchsorted(wanted)
    if not len(known):
        return places, np.zeros(len(wanted), bool)
    return places, known.take(places, mode="clip") == wanted


def runs(values: Integers) -> tuple[Integers, Integers]:
    """Return where each run of equal values starts, and its size."""
    is_edge = np.empty(len(values) + 1, bool)
    is_edge[0] = is_edge[-1] = True
    np.not_equal(values[1:], values[:-1], out=is_edge[1:-1])
    (edges,) = is_edge.nonzero()
    return edges[:-1], edges[1:] - edges[:-1]


def run_starts(values: Integers) -> Integers:
    return runs(values)[0]
