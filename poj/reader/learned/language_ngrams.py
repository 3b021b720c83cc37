"""Linear models over character n-grams, which tell one language from another."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from poj._utils.unicode import normalize
from poj.reader.learned.hashing import BOUNDARY, LONGEST_NGRAM, Alphabet, HashTable, ngram_hashes
from poj.reader.learned.segmenter import STEPS_PER_NAT
from poj.reader.units import HAN, KINDS, Array, points_of

FINE_STEPS = 4  # Most of these weights are too small for the usual steps.
LONGEST_FOR_MANDARIN = 3
# The first column weighs Hokkien against Mandarin, by Han characters and Zhuyin alone. Then each
# other language has two: against Hokkien, and against Mandarin.
HOKKIEN, HAKKA, CANTONESE = 0, slice(1, 3), slice(3, 5)
AGAINST_HOKKIEN, AGAINST_MANDARIN = slice(1, None, 2), slice(2, None, 2)

_STEPS = FINE_STEPS * STEPS_PER_NAT
_MEMORY = 24  # A run that came this few symbols before is no new evidence.
_WINDOW = 1 << 14  # Windows of this many characters fit the CPU's cache.


def run_hashes(symbols: Array, longest: int = LONGEST_NGRAM) -> Array:
    """Hash the runs that start at each symbol, or give 0. Only their ends may be boundaries."""
    padded = np.full(len(symbols) + LONGEST_NGRAM - 1, BOUNDARY, symbols.dtype)
    np.maximum(symbols, BOUNDARY, out=padded[: len(symbols)])
    hashes, inside = ngram_hashes(padded)[:longest], padded > BOUNDARY
    first, second, third = inside[:-3], inside[1:-2], inside[2:-1]
    hashes *= np.array([first, first | second, second, second & third][:longest])
    return hashes


def fresh_hashes(symbols: Array, points: Array) -> Array:
    """As `run_hashes`, but without a run that its line has just had, as a doubled word has."""
    order, lines = symbols.argsort(kind="stable"), (points == ord("\n")).cumsum()
    later, earlier = order[1:], order[:-1]
    is_repeat = (symbols[later] == symbols[earlier]) & (lines[later] == lines[earlier])
    distances = np.zeros(len(symbols) + 1, np.intp)
    distances[later] = (later - earlier) * (is_repeat & (later - earlier < _MEMORY))
    hashes, is_new = run_hashes(symbols), distances[:-1] == 0
    hashes[0] *= is_new
    hashes[1:] *= is_new | (distances[:-1] != distances[1:])
    return hashes


def spelled_out(texts: Sequence[str]) -> tuple[Array, Array]:
    """Return the letters and marks of the texts, each after a line break, and where those are."""
    forms = [normalize("NFD", text).lower() for text in texts]
    sizes = np.fromiter(map(len, forms), np.intp, len(forms)) + 1
    return points_of("\n".join(["", *forms, ""])), sizes.cumsum() - sizes


class LanguageModel:
    """One table, with a column of weights for each pair of languages that is told apart."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._alphabet, self._table = Alphabet(arrays), HashTable(arrays)
        self._weights, self._biases = arrays["weights"], arrays["biases"]

    def evidence(self, characters: Array) -> Array:
        """Return what each unit adds to the log-odds of Hokkien against Mandarin."""
        slots = self._table.slots(run_hashes(self._alphabet(characters), LONGEST_FOR_MANDARIN))
        nats: Array = self._weights[slots, HOKKIEN].sum(0) / _STEPS
        return nats

    def log_odds(self, texts: Sequence[str]) -> tuple[Array, Array]:
        """Return a row for each text, with the table's columns, and its number of characters."""
        points, starts = spelled_out(texts)
        symbols = self._alphabet(points)
        steps = np.empty((len(symbols), len(self._biases)), np.int16)
        for start in range(0, len(symbols), _WINDOW):
            lead = min(start, _MEMORY)
            seen = slice(start - lead, start + _WINDOW + LONGEST_NGRAM)
            hashes = fresh_hashes(symbols[seen], points[seen])[:, lead : lead + _WINDOW]
            weights = self._weights.take(self._table.slots(hashes), axis=0)
            weights.sum(0, np.int16, steps[start : start + _WINDOW])
        odds = np.add.reduceat(steps, starts, dtype=np.int64) / _STEPS + self._biases
        return odds, np.add.reduceat(KINDS.take(points) == HAN, starts, dtype=np.intp)
