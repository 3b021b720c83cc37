"""The ways to write a word."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from poj.orthography import SYSTEMS, System
from poj.reader.units import text_of
from poj.tokenizer import LEMMATIZER, Tokenizer
from poj.vectors.syllables import reading_of

_COMMON_HAN = range(0x4E00, 0xA000)


def spellings_of(
    word: str, tokenizer: Tokenizer, systems: Iterable[System] = SYSTEMS
) -> dict[str, str]:
    return {system: reading_of(word, system, tokenizer.joiner) for system in systems}


def variants_of(characters: str) -> dict[str, str]:
    """Map every other form of these characters, simplified ones too, to the Ministry's."""
    variants = _variants()
    wanted = {variants.get(one, one) for one in characters}
    return {variant: usual for variant, usual in variants.items() if usual in wanted}


@cache
def _variants() -> dict[str, str]:
    analysis = LEMMATIZER.analyze([" ".join(map(chr, _COMMON_HAN))])
    pairs = zip(text_of(analysis.units.written), text_of(analysis.usual[:, 0]), strict=True)
    return {written: usual for written, usual in pairs if written != usual}
