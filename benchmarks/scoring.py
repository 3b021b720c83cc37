"""The reader's measures. Each takes texts, and their references in the other script or spelling."""

from __future__ import annotations

import random
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

import poj
from poj.orthography.scan import HAN
from poj.reader.units import KINDS, SYLLABLE, text_of
from poj.tokenizer import DEFAULT_TOKENIZER, LEMMATIZER

AS_WRITTEN = poj.Tokenizer(tones="written")
_UNIT = re.compile(rf"[{HAN}]|[^\W\d_{HAN}](?:[^\W\d_{HAN}]|[\u0300-\u036f])*")


def without_tones(text: str) -> str:
    return re.sub("[\u0300-\u030d]", "", unicodedata.normalize("NFD", text))


def partly_toneless(text: str, rng: random.Random, share: float = 0.7) -> str:
    return " ".join(without_tones(word) if rng.random() < share else word for word in text.split())


def _share(found: Iterable[Sequence[str]], gold: Iterable[Sequence[str]]) -> float:
    """The share of the references' items that are matched, position by position."""
    right = total = 0
    for ours, theirs in zip(found, gold, strict=True):
        right += sum(map(str.__eq__, ours, theirs))
        total += len(theirs)
    return right / total


def _f1(found: Iterable[Iterable[object]], gold: Iterable[Iterable[object]]) -> float:
    bags = [(Counter(ours), Counter(theirs)) for ours, theirs in zip(found, gold, strict=True)]
    return 2 * sum((a & b).total() for a, b in bags) / sum((a + b).total() for a, b in bags)


def word_f1(
    texts: Sequence[str], gold: Sequence[str], reader: poj.Tokenizer = DEFAULT_TOKENIZER
) -> float:
    """F1 of word spans, counted in syllables."""

    def spans(words: list[str]) -> Iterable[tuple[int, int]]:
        return pairwise(accumulate((word.count("-") + 1 for word in words), initial=0))

    return _f1(map(spans, reader.tokenize_all(texts)), map(spans, AS_WRITTEN.tokenize_all(gold)))


def syllable_share(
    texts: Sequence[str], gold: Sequence[str], reader: poj.Tokenizer = DEFAULT_TOKENIZER
) -> float:
    sides = reader.tokenize_all(texts), AS_WRITTEN.tokenize_all(gold)
    return _share(*(("-".join(words).split("-") for words in side) for side in sides))


def folded_syllable_share(han: Sequence[str], gold: Sequence[str]) -> float:
    """As `syllable_share`, but any accent of a character's reading is right."""
    right = total = 0
    for text, reference in zip(han, gold, strict=True):
        ours, theirs = DEFAULT_TOKENIZER.analyze([text]), AS_WRITTEN.analyze([reference])
        is_read, sounds = (
            KINDS[ours.sounds] >= SYLLABLE,
            theirs.sounds[KINDS[theirs.sounds] >= SYLLABLE],
        )
        characters = ours.characters[is_read][: len(sounds)]
        usual = ours.stages.lemmas.usual(characters, sounds[: len(characters)])
        right += sum(map(str.__eq__, text_of(usual[:, 1]), text_of(ours.usual[is_read, 1])))
        total += len(sounds)
    return right / total


def character_share(texts: Sequence[str], gold: Sequence[str]) -> float:
    written = (text for one in DEFAULT_TOKENIZER.analyze_all(texts) for text in one.han())
    return _share(map(_UNIT.findall, written), map(_UNIT.findall, gold))


def lemma_f1(texts: Sequence[str], others: Sequence[str]) -> float:
    """F1 between the bags of lemmas of two spellings of each text."""
    return _f1(LEMMATIZER.tokenize_all(texts), LEMMATIZER.tokenize_all(others))
