"""The user's own words, which win over the models."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from poj.errors import InputError
from poj.orthography.scan import has_han, require_text, scan
from poj.reader.character_forms import with_plain_characters, with_repeats_written
from poj.reader.codes import Inventory, without_tones

if TYPE_CHECKING:
    from poj.reader.units import Units

WordList = Mapping[str, str] | Iterable[str | tuple[str, str] | list[str]]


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


def _syllables(text: str, inventory: Inventory) -> list[tuple[int, str, bool]]:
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
            found.append((start, inventory.encode([syllable]), index > 0))
    return found


def parse_user_word(word: str, reading: str, inventory: Inventory) -> UserWord:
    word = with_repeats_written(with_plain_characters(word))
    characters = [(place, one, True) for place, one in enumerate(word) if has_han(one)]
    written = "".join(code for _, code, _ in sorted(characters + _syllables(word, inventory)))
    syllables = _syllables(reading or ("" if characters else word), inventory)
    if not written or (reading and len(syllables) != len(written)):
        raise InputError(
            f"The word {word!r} has {len(written)} characters or syllables, and its reading "
            f"{reading!r} has {len(syllables)}. Give one syllable for each."
        )
    joins = [join for *_, join in syllables] or [index > 0 for index in range(len(written))]
    return UserWord(written, "".join(code for _, code, _ in syllables), tuple(joins))


class UserWords:
    def __init__(self, pairs: Iterable[tuple[str, str]], inventory: Inventory) -> None:
        parsed = [parse_user_word(*pair, inventory) for pair in pairs]
        self.readings = tuple(word.read for word in parsed if word.read and all(word.joins[1:]))
        # An entry such as `gún` -> `guán` applies even to plain romanised text.
        self.respells = any(
            word.written != word.read and not has_han(word.written) for word in parsed
        )
        self._words = {without_tones(word.read): word for word in parsed if word.read}
        self._words |= {word.read: word for word in parsed if word.read}
        self._words |= {word.written: word for word in parsed}
        self._lengths = defaultdict(set)
        for written in self._words:
            self._lengths[written[0]].add(len(written))

    def __bool__(self) -> bool:
        return bool(self._words)

    def impose(self, units: Units) -> None:
        """Cut and read each of the user's words as they gave it, in place."""
        if not self:
            return
        from poj.reader.units import BREAK, JOIN, USER_WORD, points_of, text_of

        taken = 0
        for start, word in self._find(text_of(units.written)):
            end = start + len(word.joins)
            # A space inside the word, or a hyphen at its edge, shows that another word was meant.
            before, *inside, after = units.written_links[start : end + 1].tolist()
            is_cut = any(
                j and link == BREAK for link, j in zip(inside, word.joins[1:], strict=True)
            )
            if start < taken or is_cut or JOIN in (before, after):
                continue
            taken = end
            units.links[start:end] = word.joins
            units.links[end] = BREAK
            units.roles[start:end] = USER_WORD
            if has_han(word.written):
                units.given[start:end] = units.standard[start:end] = points_of(word.written)
            if word.read:
                units.read[start:end] = points_of(word.read)

    def _find(self, written: str) -> Iterator[tuple[int, UserWord]]:
        """Yield every occurrence in a string of unit codes, leftmost and then longest first."""
        for start, code in enumerate(written):
            if code in self._lengths:
                for length in sorted(self._lengths[code], reverse=True):
                    if word := self._words.get(written[start : start + length]):
                        yield start, word
