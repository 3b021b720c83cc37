"""What the corpora and dictionaries say of the tones of each word, out of context.

The table has an entry for each syllable of each word, found by the word's letters alone.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from poj.reader import codes
from poj.reader.learned.hashing import HashTable
from poj.reader.learned.syllable_lm import FIRST_SYMBOL, SYMBOL_COUNT
from poj.reader.units import Array, word_offsets

PRIOR_STEPS_PER_NAT = 2

# Each symbol without its tone.
LETTERS = np.arange(SYMBOL_COUNT)
LETTERS[FIRST_SYMBOL:] = (LETTERS[FIRST_SYMBOL:] - FIRST_SYMBOL) % codes.BASE_COUNT + FIRST_SYMBOL

_BY_OFFSET = np.array([pow(0xD1342543DE82EF95, 3**n, 1 << 64) for n in range(12)], np.uint64)


def word_hashes(letters: Array, links: Array) -> tuple[Array, Array, Array]:
    """Return each word's hash, and for each unit its word's number and its offset in that word."""
    firsts, numbers, offsets = word_offsets(links)
    terms = letters.view(np.uint64) * _BY_OFFSET.take(offsets, mode="clip")
    return np.add.reduceat(terms, firsts), numbers, offsets


class WordTones:
    """`candidates` has a row of toned symbols for each syllable's letters, padded with 0.

    An entry has its `sure` tone, or else 0 and two rows that score its candidates in steps:
    `priors`, by their uses, and `modernity`, by how much more modern text favours them than older.
    """

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._table, self._lengths = HashTable(arrays), arrays["lengths"]
        self._starts = self._lengths.cumsum(dtype=np.int32) - self._lengths + 1
        self.candidates, self.sure = arrays["candidates"], arrays["sure"].astype(np.uint16)
        self.priors, self.modernity = arrays["priors"], arrays["modernity"]

    def attested(self) -> Array:
        """Map each candidate to itself, and any other symbol to its letters' commonest one."""
        symbols: Array = self.candidates[LETTERS, 0]
        symbols[self.candidates] = self.candidates
        return symbols

    def entries(self, letters: Array, links: Array) -> Array:
        """Return each unit's entry. Entry 0, for an unknown word, says nothing."""
        hashes, numbers, offsets = word_hashes(letters, links)
        slots = self._table.slots(hashes)[numbers]
        entries: Array = (self._starts[slots] + offsets) * (offsets < self._lengths[slots])
        return entries
