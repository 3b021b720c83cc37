"""The parts and forms of a token or lemma: its syllables, characters and reading."""

from __future__ import annotations

import re

from poj._utils.cache import Memo
from poj.orthography import System, convert, parse_syllable
from poj.orthography.scan import HAN, has_han
from poj.orthography.syllable import split_syllables
from poj.tokenizer import han_form
from poj.tokenizer.query import split_lemma

_HAN_RUN = re.compile(f"[{HAN}]+")
_PARSED = Memo(parse_syllable)


def is_han(word: str) -> bool:
    return has_han(word) and bool(_HAN_RUN.fullmatch(word))


def is_hokkien(word: str) -> bool:
    """Whether a token or lemma is all romanised syllables, unlike a number or a foreign word."""
    return all(_PARSED[one] for one in re.split("[-_]", reading_of(word)))


def syllables_of(word: str, joiner: str) -> list[str]:
    """Cut a token or lemma into syllables, or into characters if it was left in Han."""
    word = split_lemma(word)[0]
    if joiner and joiner in word:
        return word.split(joiner)
    if is_han(word):
        return list(word)
    return [word] if joiner else next(split_syllables(word), [word])


def characters_of(word: str, joiner: str) -> str:
    """Return a lemma's characters, or those that a token is usually written with, or ""."""
    return split_lemma(word)[1] or han_form("-".join(syllables_of(word, joiner)))


def reading_of(word: str, to: System = "tailo", joiner: str = "-") -> str:
    """Return how a token or lemma is read, in one system. Spaces may part several.

    >>> reading_of("hōo|雨", "poj"), reading_of("chat"), reading_of("tiān_iánn", "poj-number", "_")
    ('hō͘', 'chat', 'tian7-iann2')
    """
    if " " in word:
        return " ".join(reading_of(one, to, joiner) for one in word.split())
    reading = split_lemma(word)[0]
    if to == "tailo" or is_han(reading):
        return reading
    hyphenated = "-".join(syllables_of(reading, joiner))
    is_foreign = convert(hyphenated) != hyphenated
    return reading if is_foreign else convert(hyphenated, to)


def label(word: str, han: str) -> str:
    """Name a word in a message, by its reading and characters."""
    return f"{reading_of(word)} {han}".strip()


def morphemes_of(word: str, joiner: str) -> list[str]:
    """Name each syllable by its character where that is known: `si` alone has many meanings."""
    syllables, characters = syllables_of(word, joiner), characters_of(word, joiner)
    return list(characters) if len(characters) == len(syllables) else syllables
