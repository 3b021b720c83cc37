"""Resolve queries in which a word's reading matters beside its characters."""

from __future__ import annotations

import re

from poj.orthography.scan import HAN, has_han, require_text
from poj.reader.units import text_of
from poj.tokenizer.query import LONGEST_QUERY
from poj.vectors.syllables import is_han, reading_of
from poj.vectors.vocabulary import Vocabulary

# The reading that a character has alone wins with this many uses for each of its commonest's.
_NEARLY_AS_COMMON = 0.6
_LABEL = re.compile(rf"(.*\S)([ |])([{HAN}]+)|([{HAN}]+)( )(.*)")


def without_label(typed: str, vocabulary: Vocabulary) -> str:
    """Turn a label such as `káu 狗` or `káu|狗` into its stored word, or else its characters.

    Anything else, such as the phrase `ài 食`, is returned as it is.
    """
    require_text(typed)
    label = _LABEL.fullmatch(typed.strip()) if len(typed) <= LONGEST_QUERY else None
    if not label or typed in vocabulary.rows:
        return typed
    reading, mark, characters = label.group(1, 2, 3) if label[1] else label.group(6, 5, 4)
    if has_han(reading):
        return typed
    query = vocabulary.as_written(reading)
    for word in vocabulary.written_as(characters):
        if reading_of(word) in (reading, " ".join(query.tokens)):
            return word
    if len(query.units) == len(characters) and " " not in reading:
        word = vocabulary.as_written(f"{reading}|{characters}").whole
        # A tokenizer of sounds would take any characters for those of `reading`.
        if word in vocabulary.rows and (mark == "|" or vocabulary.tokenizer.unit == "lemma"):
            return word
    sounds = text_of(query.analysis.sounds[query.units])
    written = vocabulary.as_written(characters)
    is_read_so = sounds == text_of(written.analysis.sounds[written.units])
    return characters if is_read_so or (mark == "|" and " " in reading) else typed


def resolve_reading(typed: str, vocabulary: Vocabulary) -> list[str]:
    """As `Vocabulary.resolve`, but a character with two common readings is read as if alone.

    Their counts come from reading a corpus, so a narrow lead says little.
    """
    words = vocabulary.resolve(typed)
    if len(words) == len(typed.strip()) == 1 and words != [typed] and is_han(typed.strip()):
        alone = vocabulary.as_written(typed).whole
        is_same = vocabulary.han(alone) == vocabulary.han(words[0])
        if is_same and vocabulary.uses(alone) > _NEARLY_AS_COMMON * vocabulary.uses(words[0]):
            return [alone]
    return words
