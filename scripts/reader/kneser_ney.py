"""Estimate a 4-gram language model with interpolated Kneser-Ney smoothing."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from poj.reader.learned.hashing import LONGEST_NGRAM, ngram_hashes
from poj.reader.units import Array

_DISCOUNTS = np.array([0, 0.75, 1.1, 1.4])  # for n-grams seen never, once, twice and more often
_LEAST_DOUBT = 0.015


@dataclass
class Level:
    """The distinct n-grams of one length. `prefix` and `suffix` index the level below."""

    hashes: Array
    prefix: Array
    suffix: Array
    weight: Array
    uses: Array
    need: Array


def count_ngrams(symbols: Array, weights: Array, doubts: Array, boundary: int = 0) -> list[Level]:
    """Hash n-grams latest symbol first. One is needed as far as its symbols are in doubt."""
    by_end = ngram_hashes(np.pad(symbols[::-1], (0, LONGEST_NGRAM - 1)))[:, ::-1]
    levels, below = [], np.zeros(len(symbols) + 1, np.int64)
    valid, doubt = np.ones(len(symbols), bool), doubts.copy()
    for row in range(LONGEST_NGRAM):
        if row > 1:  # A boundary may only begin or end an n-gram.
            valid &= np.roll(symbols, 1 - row) != boundary
        doubt = np.maximum(doubt, np.roll(doubts, -row))
        (at,) = valid.nonzero()
        hashes, first, index = np.unique(by_end[row, (at + row) % len(symbols)], True, True)
        weight, uses = np.bincount(index, weights[at]), np.bincount(index)
        need = np.bincount(index, (weights * (doubt + _LEAST_DOUBT))[at])
        levels.append(Level(hashes, below[at[first]], below[at[first] + 1], weight, uses, need))
        below = np.zeros_like(below)
        below[at] = index
    return levels


def _discounted_shares(level: Level, above: Level | None) -> Array:
    """Kneser-Ney: below the top level, an n-gram counts once for each symbol seen before it."""
    weight, uses = level.weight, level.uses
    if above is not None:
        size = len(uses)
        contexts = np.bincount(above.suffix, minlength=size)
        continued = np.bincount(above.suffix, above.weight / above.uses, size)
        weight, uses = np.where(contexts, continued, weight), np.where(contexts, contexts, uses)
    discounted = weight * (1 - _DISCOUNTS[uses.clip(max=3)] / uses)
    shares: Array = discounted / np.bincount(level.prefix, weight)[level.prefix]
    return shares


def gains_and_backoffs(
    levels: list[Level], kept: list[Array] | None = None
) -> tuple[list[Array], list[Array]]:
    """Give each n-gram what it adds to its suffix's score, and its own back-off weight, as logs.

    The share of an n-gram that is not `kept` goes to its suffix.
    """
    shares = list(map(_discounted_shares, levels, [*levels[1:], None]))
    probabilities = shares[0] / shares[0].sum()
    gains, weights = [np.log(probabilities)], []
    for row, level in enumerate(levels[1:], 1):
        share = shares[row] * (kept[row] if kept else 1)
        backoffs = 1 - np.bincount(level.prefix, share, len(probabilities))
        backed_off = backoffs[level.prefix] * probabilities[level.suffix]
        probabilities = share + backed_off
        gains.append(np.log(probabilities / backed_off))
        weights.append(np.log(backoffs))
    return gains, [*weights, np.zeros(len(probabilities))]
