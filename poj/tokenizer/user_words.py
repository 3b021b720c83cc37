"""The user's own words, which win over the models."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from poj.errors import InputError
from poj.orthography.scan import HAN, require_text, scan
from poj.tokenizer import codes

WordList = Mapping[str, str] | Iterable[str | tuple[str, str] | list[str]]

_HAN = re.compile(f"[{HAN}]")


class UserWord(NamedTuple):
    """Unit codes as written and as read ("" leaves that to the model), and which units join."""

    written: str
    read: str
    joins: tuple[bool, ...]


def word_pairs(words: WordList) -> tuple[tuple[str, str], ...]:
    """Bring a mapping, pairs or bare words to pairs of word and reading."""
    if isinstance(words, str):
        raise InputError(f"`words` takes a list or a dict. Try words=[{words!r}].")
    pairs = []
    for entry in words.items() if isinstance(words, Mapping) else words:
        match entry:
            case str():
                pairs.append((entry, ""))
            case [str() as word, str() as reading]:
                pairs.append((word, reading))
            case _:
                raise InputError(f"{entry!r} is neither a word nor a word with its reading.")
    return tuple(pairs)


def _syllables(text: str) -> list[tuple[int, str, bool]]:
    """List the offset, code and join of each syllable."""
    require_text(text)
    found = []
    for word in scan(text):
        for index, (start, end, syllable) in enumerate(word.parts):
            if syllable is None:
                raise InputError(
                    f"{text[start:end]!r} in the word {text!r} is not a Hokkien syllable. "
                    "Put a hyphen between syllables; foreign words need no entry."
                )
            found.append((start, codes.encode_syllables([syllable]), index > 0))
    return found


def parse_user_word(word: str, reading: str) -> UserWord:
    characters = [(han.start(), han[0], True) for han in _HAN.finditer(word)]
    written = "".join(code for _, code, _ in sorted(characters + _syllables(word)))
    syllables = _syllables(reading or ("" if characters else word))
    if not written or (reading and len(syllables) != len(written)):
        raise InputError(
            f"The word {word!r} has {len(written)} characters or syllables, and its reading "
            f"{reading!r} has {len(syllables)}. Give one syllable for each."
        )
    joins = [join for *_, join in syllables] or [index > 0 for index in range(len(written))]
    return UserWord(written, "".join(code for _, code, _ in syllables), tuple(joins))


class UserWords:
    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        parsed = [parse_user_word(*pair) for pair in pairs]
        self.readings = tuple(word.read for word in parsed if word.read and all(word.joins[1:]))
        # An entry such as `gún` -> `guán` applies even to plain romanised text.
        self.respells = any(
            word.written != word.read and not _HAN.search(word.written) for word in parsed
        )
        self._words = {codes.without_tones(word.read): word for word in parsed if word.read}
        self._words |= {word.written: word for word in parsed}
        self._lengths = defaultdict(set)
        for written in self._words:
            self._lengths[written[0]].add(len(written))

    def find(self, written: str) -> Iterator[tuple[int, UserWord]]:
        """Yield every occurrence in a string of unit codes, leftmost and then longest first."""
        for start, code in enumerate(written):
            if code in self._lengths:
                for length in sorted(self._lengths[code], reverse=True):
                    if word := self._words.get(written[start : start + length]):
                        yield start, word
