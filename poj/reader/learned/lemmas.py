"""Name each word by its sound and characters: homophones apart, accents together."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import cached_property

import numpy as np

from poj._utils.cache import Memo
from poj.reader import codes
from poj.reader.codes import Inventory
from poj.reader.learned.archive import Archive, SortedLines
from poj.reader.units import Array, text_of

BAR = "|"

_SYLLABLES = re.compile(f"[{codes.ANY_SYLLABLE}]+")
_NOT_A_CHARACTER = re.compile(f"[{codes.ANY_SYLLABLE}\ue000-\uf8ff]")  # Nor is a private one.


class Lemmas:
    """The spellings of known words, each as its characters, a space and its syllables' codes."""

    def __init__(self, arrays: Archive, inventory: Inventory) -> None:
        self._arrays, self._inventory = arrays, inventory
        self._rows = arrays["rows"]
        self._is_commonest = arrays["is_commonest"]
        self.of_word = Memo(self._lemma)
        self.needs_neutral_tone = Memo(frozenset(self._arrays.lines("apart")).__contains__)
        self.is_known = Memo(lambda sounds: self._row_of_sound(sounds) is not None)

    @cached_property
    def _spellings(self) -> SortedLines:
        return SortedLines(self._arrays["spellings"])

    @cached_property
    def _sounds(self) -> SortedLines:
        return SortedLines(self._arrays["sounds"])

    @cached_property
    def _pairs(self) -> tuple[Array, Array]:
        """The sorted pairs of a character and a syllable that are not the usual ones, and those."""
        rows = np.append(self._arrays["pairs"], 0).astype(np.uint32).reshape(-1, 5)
        return rows[:, 0].astype(np.uint64) << 32 | rows[:, 1], rows[:, 2:4]

    def usual(self, characters: Array, sounds: Array) -> Array:
        """Return each unit as a row: the Ministry's character, and its commonest accent."""
        keys, usual = self._pairs
        own = np.empty((len(sounds), 2), np.uint32)
        own[:, 0], own[:, 1] = characters, sounds
        found = own[:, 0].astype(np.uint64) << 32 | sounds
        places = keys.searchsorted(found)
        (listed,) = (keys.take(places, mode="clip") == found).nonzero()
        own[listed] = usual[places[listed]]
        return own

    @cached_property
    def _shown(self) -> dict[int, str]:
        """How a lemma is shown, where that is not as it is stored."""
        return dict(
            zip(self._arrays["shown_rows"].tolist(), self._arrays.lines("shown"), strict=True)
        )

    def characters_of(self, sounds: str) -> str:
        """Return the characters of the commonest word with these syllables, or ""."""
        row = self._row_of_sound(sounds)
        return "" if row is None else self._entry(row)[0]

    def spelling_of(self, characters: str, sounds: str) -> str:
        """Return how the Ministry writes the word that has these usual characters and sounds."""
        row = self._row_of(characters, sounds)
        listed = "" if row is None else self._entry(row)[0]
        return listed if len(listed) == len(characters) else characters

    def is_other_reading(self, characters: Array, sounds: Array) -> bool:
        """Is this a known word, in a reading that is not its usual one?"""
        row = self._row_of(*map(text_of, self.usual(characters, sounds).T))
        return row is not None and self._entry(row)[1] != text_of(sounds)

    def _row_of_sound(self, sounds: str) -> int | None:
        first, bucket = self._sounds.buckets[sounds[:1] or " "]
        place = bisect_left(bucket, sounds)
        found = bucket[place : place + 1] == [sounds]
        return int(self._arrays["sound_rows"][first + place]) if found else None

    def _entry(self, row: int) -> list[str]:
        return (self._shown.get(row) or self._spellings[row]).split(" ")

    def _lemma(self, word: str) -> str:
        """Take the rows of `usual` as text. Give "" unless every unit was read."""
        if not _SYLLABLES.fullmatch(word[1::2]):
            return ""
        characters, sounds = word[::2], word[1::2]
        row = self._row_of(characters, sounds)
        if row is None and _NOT_A_CHARACTER.search(characters):
            row, characters = self._row_of_sound(sounds), ""
        if row is None:
            is_commonest = not characters or not self._is_taken(sounds)
        else:
            (characters, sounds), is_commonest = self._entry(row), self._is_commonest[row]
        return self._inventory.token(sounds) + ("" if is_commonest else BAR + characters)

    def _is_taken(self, sounds: str) -> bool:
        row = self._row_of_sound(sounds)
        return row is not None and self._entry(row)[1] == sounds

    def _row_of(self, characters: str, sounds: str) -> int | None:
        """Find the lemma of this spelling, or of a longer word's characters read much alike."""
        (first, bucket), key = self._spellings.buckets[characters[0]], f"{characters} {sounds}"
        place = bisect_left(bucket, key)
        if bucket[place : place + 1] == [key]:
            return first + place + int(self._rows[first + place])
        bare = codes.without_tones(sounds)
        for near in (
            range(max(place - 1, 0), min(place + 1, len(bucket))) if len(sounds) > 1 else ()
        ):
            other, _, read = bucket[near].partition(" ")
            if other == characters and any(map(str.__eq__, codes.without_tones(read), bare)):
                return first + near + int(self._rows[first + near])
        return None
