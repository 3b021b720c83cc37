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
from poj.reader.analysis import NO_BREAK, Analysis
from poj.reader.language import possible_english_words
from poj.tokenizer import DEFAULT_TOKENIZER

LEMMA, CHARACTER, CHARACTER_PAIR, SOUND_PAIR, FOREIGN_WORD, STEM, STEM_PAIR = range(7)
PAIR_KINDS = CHARACTER_PAIR, SOUND_PAIR, STEM_PAIR

_KIND_SHIFT = 41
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


def analyses(texts: Iterable[str]) -> Iterator[Analysis]:
    return DEFAULT_TOKENIZER.analyze_all(texts)


def terms_in_batches(texts: Iterable[str]) -> Iterator[Terms]:
    return map(terms_of, analyses(texts))


def terms_of(analysis: Analysis) -> Terms:
    return _counted([*_syllable_terms(analysis), *_word_terms(analysis)], len(analysis.texts))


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
    return _counted(found, len(lemmas))


def _pair_keys(points: Integers) -> Integers:
    return points[:-1] << _POINT_BITS | points[1:]


def count_terms(found: Iterable[tuple[Integers, Integers]], text_count: int) -> Terms:
    """Count occurrences, which come as keys and the numbers of the texts that they are in."""
    # With the text's number in the low bits of the key, one sort brings equal pairs together.
    bits = text_count.bit_length()
    tagged = np.concatenate(
        [keys.astype("u8") << bits | owners.astype("u8") for keys, owners in found]
    )
    tagged.sort()
    edges = np.concatenate((run_starts(tagged), [len(tagged)]))
    tagged, counts = tagged[edges[:-1]], edges[1:] - edges[:-1]
    owners = (tagged & (1 << bits) - 1).astype(np.int32)
    return Terms(tagged >> bits, owners, counts.astype(np.int32), text_count)


def _counted(found: Iterable[tuple[int, Integers, Integers]], text_count: int) -> Terms:
    keyed = ((keys.astype(np.uint64) | kind << _KIND_SHIFT, owners) for kind, keys, owners in found)
    return count_terms(keyed, text_count)


_Found = Iterator[tuple[int, Integers, Integers]]


def _syllable_terms(analysis: Analysis) -> _Found:
    (in_words,) = (analysis.units.kinds >= unit.NUMBER).nonzero()
    owners = owners_of(in_words.searchsorted(analysis.bounds))
    is_hokkien = analysis.units.kinds[in_words] >= unit.HAN
    characters, sounds = analysis.usual[in_words].astype(np.uint64).T
    yield CHARACTER, characters[is_hokkien], owners[is_hokkien]
    paired = is_hokkien[:-1] & is_hokkien[1:] & (analysis.breaks[in_words[1:]] == NO_BREAK)
    for kind, points in (CHARACTER_PAIR, characters), (SOUND_PAIR, sounds):
        yield kind, _pair_keys(points)[paired], owners[1:][paired]


def _word_terms(analysis: Analysis) -> _Found:
    """Lemmas and foreign words. A text of a word or two, such as `sun`, may count as both."""
    words = analysis.words("lemma")
    keys, owners = _keys(words.norms, _WORD_KEYS), owners_of(words.bounds)
    is_foreign = analysis.units.kinds[words.lasts] < unit.HAN
    yield LEMMA, keys[~is_foreign], owners[~is_foreign]
    is_short = words.bounds[1:] - words.bounds[:-1] <= 2
    if len(places := is_foreign.nonzero()[0]):
        is_short[owners[places]] = False
        parts = [words.norms[place].split("-") for place in places.tolist()]
        places = places.repeat(list(map(len, parts)))
        yield from _foreign_terms(list(chain(*parts)), owners[places], np.diff(places) <= 1)
    doubtful = [
        (word, owner)
        for owner in is_short.nonzero()[0].tolist()
        for word in possible_english_words(analysis.texts[owner])
    ]
    if doubtful:
        spelled, texts = zip(*doubtful, strict=True)
        yield from _foreign_terms(list(spelled), np.array(texts), np.ones(len(texts) - 1, bool))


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
    found = places < len(known)
    found[found] = known[places[found]] == wanted[found]
    return places, found


def run_starts(values: Integers) -> Integers:
    """Index the first of each run of equal values."""
    is_first = np.empty(len(values), bool)
    is_first[:1], is_first[1:] = True, values[1:] != values[:-1]
    return is_first.nonzero()[0]
