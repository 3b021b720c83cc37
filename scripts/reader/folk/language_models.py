"""Estimate a 4-gram model of characters, and prune it to the n-grams that count most."""

from __future__ import annotations

import numpy as np

from poj.reader.learned.character_lm import STEPS_PER_NAT
from poj.reader.learned.hashing import BOUNDARY, MULTIPLIERS, SALTS, Alphabet
from poj.reader.units import Array, points_of
from scripts.reader.folk.texts import Weighted
from scripts.reader.kneser_ney import count_ngrams, gains_and_backoffs
from scripts.reader.packing import hash_table

_UNSEEN = -14.0  # the log-probability of a character that the text lacks


def build_character_lm(texts: Weighted, alphabet: Alphabet, size: int) -> dict[str, Array]:
    parts = [alphabet(points_of("".join(f"\n{one}" for one in clauses))) for clauses, _ in texts]
    symbols = np.concatenate(parts)
    weights = np.repeat([weight for _, weight in texts], list(map(len, parts)))
    levels = count_ngrams(symbols, weights, np.zeros(len(symbols)), BOUNDARY)
    gains = gains_and_backoffs(levels)[0]
    worth = [level.weight * gain for level, gain in zip(levels, gains, strict=True)]
    least = np.sort(np.concatenate(worth[1:]))[-size:][0]
    kept = [np.ones(len(worth[0]), bool), *(value >= least for value in worth[1:])]
    for row in range(len(levels) - 1, 1, -1):  # An n-gram is found by way of its parts.
        kept[row - 1][levels[row].suffix[kept[row]]] = True
        kept[row - 1][levels[row].prefix[kept[row]]] = True
    first, *longer = (
        np.round(np.stack(pair, 1)[keep] * STEPS_PER_NAT).clip(-126, 126)
        for *pair, keep in zip(*gains_and_backoffs(levels, kept), kept, strict=True)
    )
    unigrams = np.tile(np.array([_UNSEEN * STEPS_PER_NAT, 0], np.int16), (len(alphabet), 1))
    seen = np.unique(symbols)
    unigrams[seen] = first[levels[0].hashes.searchsorted(seen * MULTIPLIERS[0] + SALTS[0])]
    hashes = np.concatenate([level.hashes[keep] for level, keep in zip(levels, kept, strict=True)])
    ngrams = np.concatenate(longer).astype(np.int8)
    return {"unigrams": unigrams} | hash_table(hashes[len(first) :], ngrams=ngrams)
