"""Estimate the trigram models of toned syllables, and keep the n-grams that the network needs."""

from __future__ import annotations

from itertools import pairwise

import numpy as np
from scipy.special import softmax

from poj.reader.learned.syllable_lm import LM_STEPS_PER_NAT, ngram_symbols, with_places
from poj.reader.learned.tones import ToneModel
from poj.reader.learned.word_tones import LETTERS
from poj.reader.units import Array, word_positions
from scripts.reader.kneser_ney import Level, count_ngrams, gains_and_backoffs
from scripts.reader.lexicon import WEIGHTS
from scripts.reader.lines import Text
from scripts.reader.packing import hash_table
from scripts.reader.tones import roles_of
from scripts.reader.word_tones import SOURCES

_KEPT_PLAIN, _KEPT_PLACED = 1_750_000, 650_000
# Bigrams recur more than their counts suggest. The 4-grams only count the contexts of trigrams.
_WORTH_BY_LENGTH = (1, 10, 1, 0)
_CLAUSES_AT_ONCE = 20_000


def _values(levels: list[Level], kept: list[Array] | None = None) -> list[Array]:
    """Fold each n-gram's back-off weight into its gain. An unseen syllable scores as the rarest."""
    gains, backoffs = gains_and_backoffs(levels, kept)
    gains[0] -= gains[0].min()
    return list(map(np.add, gains, backoffs))


def _doubts(text: Text, model: ToneModel) -> Array:
    """Say how little the network believes each tone."""
    symbols, roles, doubts = ngram_symbols(text.read), roles_of(text), np.zeros(len(text.read))
    cuts = [*(symbols == 0).nonzero()[0][:-1:_CLAUSES_AT_ONCE], len(symbols) - 1]
    for start, end in pairwise(cuts):
        part = slice(start, end + 1)
        shown = LETTERS.take(symbols[part]).astype(np.uint16)
        found = model.score(shown, text.links[part], roles[part])
        # It has seen this text, so it is surer of it than it will be of any other.
        beliefs, positions = softmax(found.scores / 2, axis=1), found.positions + start
        doubts[positions] = 1 - (beliefs * (found.candidates == symbols[positions, None])).sum(1)
    return doubts.clip(min=0)


def _ngrams(symbols: Array, weights: Array, doubts: Array, count: int) -> tuple[Array, Array]:
    """Return the hashes of the n-grams that are worth keeping, and their nats."""
    levels = count_ngrams(symbols, weights, doubts, boundary=int(symbols[0]))
    gains = _values(levels)
    by_length = zip(levels, gains, _WORTH_BY_LENGTH, strict=True)
    worth = [level.need * np.abs(gain) * share for level, gain, share in by_length]
    least = np.sort(np.concatenate(worth))[-count:][0]
    kept = [np.ones(len(worth[0]), bool), *(value > least for value in worth[1:])]
    mask = np.concatenate(kept)
    hashes = np.concatenate([level.hashes for level in levels])
    return hashes[mask], np.concatenate(_values(levels, kept))[mask]


def build_syllable_lm(text: Text, model: ToneModel) -> dict[str, Array]:
    symbols, places = ngram_symbols(text.read), word_positions(text.links)
    is_listed = text.groups >= SOURCES.index("ministry")
    is_lone = (np.roll(symbols, 1) == 0) & (np.roll(symbols, -1) == 0)
    (used,) = (~(is_listed & is_lone)).nonzero()  # A listed syllable has no context.
    used = used[np.append(True, (symbols[used[1:]] > 0) | (symbols[used[:-1]] > 0))]
    weights = np.array([WEIGHTS.get(name, 1.0) for name in SOURCES])[text.groups[used]]
    symbols, doubts = symbols[used], _doubts(text, model)[used]
    # Older writers hyphenate otherwise, so modern text counts for more where places are seen.
    is_modern = text.groups[used] == SOURCES.index("modern")
    plain = _ngrams(symbols, weights, doubts, _KEPT_PLAIN)
    symbols, weights = with_places(symbols, places[used]), weights * (1 + is_modern)
    placed = _ngrams(symbols, weights, doubts, _KEPT_PLACED)
    hashes, nats = map(np.concatenate, zip(plain, placed, strict=True))
    values = np.rint(nats * LM_STEPS_PER_NAT).astype(np.int8)
    return hash_table(hashes[values != 0], values=values[values != 0])
