"""Tell a plainly English line by rule, so that `chat` in it is not taken for a syllable."""

from __future__ import annotations

import re

from poj._utils.cache import Memo
from poj.orthography.scan import Word, has_han, scan, whole_syllable
from poj.orthography.syllable import PARSED

# Syllables that are English words too.
_BOTH_WORDS = """
    a an at be been ban bang bat bee bin bit boat bun but chain chap chat chin chip chop gap go goat
    gun gut ha ham hang hat he hen hi him hip hit hoe hong hop hut i in it jam jut king kit kong lap
    lie lip lit loan long man map mat me moan nap no nun nut oat oh oi ok pan pat pie pin pit pop
    pun put sang sap sat sin sing sip sit so soak song sue sun sung tan tap than that thin thing
    thou tie tin tip to too top
"""
# These are syllables only in a regional accent, or rarely.
_MOSTLY_ENGLISH_WORDS = "am are burn her here hurt more nor or see sir sore term the there turn"
_BOTH, _MOSTLY_ENGLISH = frozenset(_BOTH_WORDS.split()), frozenset(_MOSTLY_ENGLISH_WORDS.split())
ENGLISH_SYLLABLES = _BOTH | _MOSTLY_ENGLISH
PUNCTUATION = ',.;:!?()[]"“”'
_ENGLISH_LETTERS = re.compile("[A-Za-z'’-]+")
# Evidence for English. A word with a capital may be a name, which is at home in either language.
_ENGLISH, _NAME, _EITHER, _HOKKIEN, _TONED = 1.0, 0.5, 0.25, -1.0, -2.0
_OPENING = 3  # Most Hokkien lines show themselves in this many words.


def is_english(line: str) -> bool:
    """Do English words outweigh Hokkien ones? One word alone is too little to tell by.

    >>> is_english("We chat in the boat"), is_english("goa beh chat"), is_english("chat")
    (True, False, False)
    """
    opening = line.split(None, _OPENING)[:_OPENING]
    return (
        len(opening) > 1
        and sum(map(_EVIDENCE.__getitem__, opening)) > _HOKKIEN * _OPENING
        and sum(map(_EVIDENCE.__getitem__, line.split())) > _NAME
    )


def _weigh_chunk(chunk: str) -> float:
    first = PARSED[chunk.partition("-")[0].strip(PUNCTUATION)]
    if first and first.written_tone:
        return _TONED
    parts = [*map(whole_syllable, chunk.strip(PUNCTUATION).split("-"))]
    if all(parts) and any(part and part.written_tone for part in parts):
        return _TONED
    if has_han(chunk):
        return _HOKKIEN * len(chunk) / 2
    return sum(_weigh_word(word, chunk) for word in scan(chunk))


def _weigh_word(word: Word, chunk: str) -> float:
    text = chunk[word.parts[0].start : word.parts[-1].end]
    if word.has_tone:
        return _TONED
    if text.lower() in _BOTH:
        return _EITHER
    if text.lower() in _MOSTLY_ENGLISH:
        return _ENGLISH
    if any(part.syllable for part in word.parts):
        return _HOKKIEN * len(word.parts)
    if not _ENGLISH_LETTERS.fullmatch(text):
        return 0.0
    return _ENGLISH if text.islower() else _NAME


_EVIDENCE = Memo(_weigh_chunk)
