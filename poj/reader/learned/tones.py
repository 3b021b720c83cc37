"""Score each missing tone by its word and by a network, before the other missing ones are known."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from poj.reader import codes
from poj.reader.learned.syllable_lm import FIRST_SYMBOL, windows
from poj.reader.learned.syllable_network import SIDE, SyllableNetwork
from poj.reader.learned.word_tones import LETTERS, PRIOR_STEPS_PER_NAT, WordTones
from poj.reader.units import Array


class Doubts(NamedTuple):
    """Syllables, the `windows` round them, and for each a row of candidates and of their nats."""

    positions: Array
    around: Array
    candidates: Array
    scores: Array
    modernity: Array


class ToneModel:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._words, self._network = WordTones(arrays), SyllableNetwork(arrays)
        self.attested = self._words.attested()

    def score(self, symbols: Array, links: Array, roles: Array) -> Doubts:
        """Fill in, in place, the tones that their words leave in no doubt. Score the others."""
        words, letters = self._words, LETTERS.take(symbols)
        entries = words.entries(letters, links)
        is_open = (symbols == letters) & (symbols >= FIRST_SYMBOL)
        sure = words.sure.take(entries * is_open)
        symbols += sure * codes.BASE_COUNT
        (positions,) = (is_open & (sure == 0)).nonzero()
        vectors = self._network.embed(symbols, letters, roles, entries)
        around = windows(symbols, positions, SIDE)
        letters, entries = letters[positions], entries[positions]
        scores = self._network.score(vectors, around, letters)
        scores += words.priors.take(entries, 0) / PRIOR_STEPS_PER_NAT
        modernity = words.modernity.take(entries, 0) / PRIOR_STEPS_PER_NAT
        return Doubts(positions, around, words.candidates.take(letters, 0), scores, modernity)
