"""Estimate the 4-gram model of toned syllables, and keep the n-grams that the tagger needs."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy.special import softmax

from poj.reader import Stages, codes
from poj.reader.learned import segmenter
from poj.reader.learned.hashing import LONGEST_NGRAM, ngram_hashes
from poj.reader.learned.syllable_lm import (
    LM_STEPS_PER_NAT,
    REACH,
    ngram_keys,
    ngram_symbols,
    word_hashes,
)
from poj.reader.learned.tagger import Tagger
from poj.reader.tone_restoration import toneless
from poj.reader.units import Array, word_positions
from scripts.reader.data import Sources
from scripts.reader.lexicon import WEIGHTS, word_counts
from scripts.reader.lines import Line, Text, coded_lines
from scripts.reader.syllable_network import train_network

_DISCOUNTS = np.array([0, 0.75, 1.1, 1.4])  # for n-grams seen never, once, twice and more often
_KEPT = 1_770_000
_KEYS_PER_NGRAM = 100  # One unseen n-gram in this many is mistaken for a stored one.
_LEAST_DOUBT = 0.015
_KNOWN_WORD = 3.0  # The nats that a word gains by being known. Its count adds half its log.
_LONGEST_WORD = 3  # The n-grams speak for longer ones.


@dataclass
class _Level:
    """The distinct n-grams of one length. `prefix` and `suffix` index the level below."""

    hashes: Array
    prefix: Array
    suffix: Array
    weight: Array
    uses: Array
    need: Array


def _count(symbols: Array, weights: Array, doubts: Array) -> list[_Level]:
    # N-grams are hashed latest symbol first.
    by_end = ngram_hashes(np.pad(symbols[::-1], (0, REACH)))[:, ::-1]
    levels, below = [], np.zeros(len(symbols) + 1, np.int64)
    valid, doubt = np.ones(len(symbols), bool), doubts.copy()
    for row in range(LONGEST_NGRAM):
        if row > 1:  # A boundary may only begin or end an n-gram.
            valid &= np.roll(symbols, 1 - row) != 0
        doubt = np.maximum(doubt, np.roll(doubts, -row))
        (at,) = valid.nonzero()
        hashes, first, index = np.unique(by_end[row, (at + row) % len(symbols)], True, True)
        weight, uses = np.bincount(index, weights[at]), np.bincount(index)
        need = np.bincount(index, (weights * (doubt + _LEAST_DOUBT))[at])
        levels.append(_Level(hashes, below[at[first]], below[at[first] + 1], weight, uses, need))
        below = np.zeros_like(below)
        below[at] = index
    return levels


def _discounted_shares(level: _Level, above: _Level | None) -> Array:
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


def _values(levels: list[_Level], shares: list[Array], kept: list[Array]) -> list[Array]:
    """Give each n-gram what it adds to its suffix's score, plus its own back-off weight."""
    probabilities = shares[0] / shares[0].sum()
    values = [np.log(probabilities / probabilities.min())]
    for level, share, keep in zip(levels[1:], shares[1:], kept[1:], strict=True):
        backoffs = 1 - np.bincount(level.prefix, share * keep, len(probabilities))
        values[-1] += np.log(backoffs)
        backed_off = backoffs[level.prefix] * probabilities[level.suffix]
        probabilities = share * keep + backed_off
        values.append(np.log(probabilities / backed_off))
    return values


def _doubted(lines: list[Line], weight: float, tagger: Tagger) -> tuple[Array, ...]:
    """Return the text's symbols, their weights, and how little the tagger believes each tone."""
    text = Text.of([lines]).without_dashes()
    doubts, wanted = np.zeros(len(text.read)), codes.is_syllable(text.read)
    for positions, candidates, scores in tagger.score(toneless(text.read), text.links, wanted)[1]:
        # It has seen this text, so it is surer of it than it will be of any other.
        beliefs = softmax(scores / (2 * segmenter.STEPS_PER_NAT), axis=1)
        doubts[positions] = 1 - (beliefs * (candidates == text.read[positions, None])).sum(1)
    return ngram_symbols(text.read), np.full(len(doubts), weight), doubts.clip(min=0)


def _words(counts: dict[str, float]) -> tuple[Array, Array]:
    """Return the hashes of the words of several syllables, and their nats."""
    words = sorted(word for word in counts if 1 < len(word) <= _LONGEST_WORD)
    text = Text.of([[Line(word, word, "0".ljust(len(word), "1")) for word in words]])
    hashes = word_hashes(text.read, text.links)[0][word_positions(text.links) == 1]
    return hashes, _KNOWN_WORD + np.log([counts[word] for word in words]) / 2


def _ngrams(
    sources: Sources, running: dict[str, list[Line]], tagger: Tagger
) -> tuple[Array, Array]:
    """Return the hashes of the n-grams that are worth keeping, and their nats."""
    headwords = {line.read: line for line in chain(*sources.dictionaries.values())}
    texts = [(lines, WEIGHTS[name]) for name, lines in running.items()]
    texts.append(([line for read, line in headwords.items() if len(read) > 1], 1.0))
    columns = zip(*(_doubted(lines, weight, tagger) for lines, weight in texts), strict=True)
    symbols, weights, doubts = map(np.concatenate, columns)
    repeats = (symbols == 0) & (np.roll(symbols, 1) == 0)
    levels = _count(symbols[~repeats], weights[~repeats], doubts[~repeats])
    shares = list(map(_discounted_shares, levels, [*levels[1:], None]))
    gains = _values(levels, shares, [np.ones(len(share), bool) for share in shares])
    worth = [level.need * np.abs(gain) for level, gain in zip(levels, gains, strict=True)]
    least = np.sort(np.concatenate(worth))[-_KEPT:][0]
    kept = [np.ones(len(worth[0]), bool), *(value >= least for value in worth[1:])]
    mask = np.concatenate(kept)
    hashes = np.concatenate([level.hashes for level in levels])
    return hashes[mask], np.concatenate(_values(levels, shares, kept))[mask]


def build_syllable_lm(
    sources: Sources, running: dict[str, list[Line]], stages: Stages
) -> dict[str, Array]:
    # The essays are in the Ministry's characters, which are read well enough to count as modern.
    running = running | {"modern": [*running["modern"], *coded_lines(sources.essays, stages)]}
    parts = _ngrams(sources, running, stages.tones), _words(word_counts(sources, running))
    hashes, nats = map(np.concatenate, zip(*parts, strict=True))
    values = np.round(nats * LM_STEPS_PER_NAT)
    hashes = hashes[values != 0]
    key_range = len(hashes) * _KEYS_PER_NGRAM
    keys, first = np.unique(ngram_keys(hashes, key_range), return_index=True)
    # A last key above all others records the range, and ends every search.
    return train_network(running) | {
        "ngram_gaps": np.diff(keys, prepend=0, append=key_range).astype(np.uint16),
        "ngram_values": np.append(values[values != 0][first], 0).astype(np.int8),
    }
