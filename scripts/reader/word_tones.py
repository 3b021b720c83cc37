"""Count the tones that each word has, source by source."""

from __future__ import annotations

import numpy as np

from poj.reader import codes
from poj.reader.learned.hashing import HashTable
from poj.reader.learned.syllable_lm import FIRST_SYMBOL, ngram_symbols
from poj.reader.learned.word_tones import LETTERS, PRIOR_STEPS_PER_NAT, word_hashes
from poj.reader.units import Array
from scripts.reader.lines import INVENTORY, Text
from scripts.reader.packing import hash_table

WIDTH = 6  # candidates for a syllable
# What one use counts for. A logistic regression on held-out modern words gave these.
TRUST = {"modern": 500, "recent": 12, "older": 1.5, "read": 8, "ministry": 150, "dictionaries": 14}
SOURCES = tuple(TRUST)

_LEAST_FOR_WORD, _LEAST_FOR_TONE, _LEAST_SHARE = 8, 20, 1e-4
_SURE = 5.5  # A tone that leads by this many nats needs no context.


def _candidates(symbols: Array, weights: Array) -> Array:
    """List the tones of each syllable's letters, commonest first.

    A syllable which no text has is given the tone that takes no mark.
    """
    uses = np.bincount(symbols, weights, len(LETTERS))[FIRST_SYMBOL:]
    uses = uses.reshape(codes.TONE_COUNT, -1).T
    uses[:, 0] = 0
    uses *= uses >= np.maximum(_LEAST_FOR_TONE, _LEAST_SHARE * uses.sum(1, keepdims=True))
    for base in range(len(INVENTORY)):
        uses[base, INVENTORY.syllable(codes.point_of(base, 0)).tone] += 1
    tones = np.argsort(-uses, 1, kind="stable")[:, :WIDTH]
    toned = ngram_symbols(codes.point_of(np.arange(len(uses))[:, None], tones))
    rows = toned * (np.take_along_axis(uses, tones, 1) > 0)
    rows[len(INVENTORY) :, 0] = ngram_symbols(
        codes.point_of(np.arange(len(INVENTORY), len(uses)), 1)
    )
    return np.pad(rows, ((FIRST_SYMBOL, 0), (0, 0)))


def sure_symbols(priors: Array, candidates: Array) -> Array:
    """Return the candidate that each row of priors is sure of, or 0."""
    second, best = np.sort(priors, 1)[:, -2:].T
    sure: Array = candidates[np.arange(len(priors)), priors.argmax(1)] * (best - second >= _SURE)
    return sure


class ToneCounts:
    """The text's groups are the `SOURCES`. A unit's answer is its tone's column, or -1."""

    def __init__(self, text: Text) -> None:
        self.text, self.symbols = text, ngram_symbols(text.read)
        self.letters = LETTERS.take(self.symbols)
        self._weights = np.array(list(TRUST.values()), np.float32)[text.groups]
        self.candidates = _candidates(self.symbols, self._weights)
        columns = np.full(len(LETTERS), -1, np.int8)
        columns[self.candidates] = np.arange(WIDTH)
        columns[0] = -1
        self.answers = columns[self.symbols]
        self._table, self.entries = self._number_entries()
        self.uses = self._by_entry(self._weights)

    def _number_entries(self) -> tuple[dict[str, Array], Array]:
        hashes, numbers, offsets = word_hashes(self.letters, self.text.links)
        (firsts,), lengths = (offsets == 0).nonzero(), np.bincount(numbers)
        usable = np.logical_and.reduceat(self.answers >= 0, firsts) & (lengths < 256)
        words, examples, kinds = np.unique(hashes, True, True)
        kept = np.bincount(kinds, self._weights[firsts] * usable) >= _LEAST_FOR_WORD
        table = hash_table(words[kept], lengths=lengths[examples[kept]].astype(np.uint8))
        stored = table["lengths"].astype(np.int32)
        slots = HashTable(table).slots(words)[kinds][numbers]
        entries = ((stored.cumsum() - stored + 1)[slots] + offsets) * (offsets < stored[slots])
        return table, entries.astype(np.int32)

    def _by_entry(self, weights: Array) -> Array:
        counted = (self.answers >= 0) & (self.entries > 0)
        cells = (self.entries * WIDTH + self.answers)[counted]
        size = (int(self._table["lengths"].sum()) + 1) * WIDTH
        return np.bincount(cells, weights[counted], size).reshape(-1, WIDTH).astype(np.float32)

    def priors_without(self, units: Array) -> Array:
        """What each unit's entry would say had it not counted that unit."""
        uses, answers = self.uses[self.entries[units]], self.answers[units]
        uses[np.arange(len(units)), answers] -= self._weights[units] * (answers >= 0)
        priors: Array = np.log1p(uses.clip(min=0)) * (uses.sum(1) >= _LEAST_FOR_WORD)[:, None]
        return priors

    def packed(self) -> dict[str, Array]:
        def is_from(*names: str) -> Array:
            return np.isin(self.text.groups, [SOURCES.index(name) for name in names])

        letters = np.zeros(len(self.uses), np.intp)
        letters[self.entries] = self.letters
        priors = np.log1p(self.uses)
        sure = sure_symbols(priors, self.candidates[letters])
        modern = self._by_entry(is_from("modern")) + (self._by_entry(is_from("ministry")) > 0)
        modernity = np.log1p(modern) - np.log1p(self._by_entry(is_from("recent", "older", "read")))

        def rounded(nats: Array) -> Array:
            steps: Array = np.rint(nats * PRIOR_STEPS_PER_NAT * (sure == 0)[:, None])
            return steps.astype(np.int8)

        return self._table | {
            "candidates": self.candidates,
            "sure": ((sure - letters).clip(min=0) // codes.BASE_COUNT).astype(np.uint8),
            "priors": rounded(priors),
            "modernity": rounded(modernity),
        }
