"""Estimate the 4-gram model of toned syllables, and keep the n-grams that the tagger needs."""

from __future__ import annotations

from itertools import chain

import numpy as np
from scipy.special import softmax

from poj.reader import Stages, codes
from poj.reader.learned import segmenter
from poj.reader.learned.syllable_lm import (
    LM_STEPS_PER_NAT,
    ngram_keys,
    ngram_symbols,
    word_hashes,
)
from poj.reader.learned.tagger import Tagger
from poj.reader.tone_restoration import toneless
from poj.reader.units import Array, word_positions
from scripts.reader.data import Sources
from scripts.reader.kneser_ney import Level, count_ngrams, gains_and_backoffs
from scripts.reader.lexicon import WEIGHTS, word_counts
from scripts.reader.lines import Line, Text, coded_lines
from scripts.reader.syllable_network import train_network

_KEPT = 1_770_000
_KEYS_PER_NGRAM = 100  # One unseen n-gram in this many is mistaken for a stored one.
_KNOWN_WORD = 3.0  # The nats that a word gains by being known. Its count adds half its log.
_LONGEST_WORD = 3  # The n-grams speak for longer ones.


def _values(levels: list[Level], kept: list[Array] | None = None) -> list[Array]:
    """Fold each n-gram's back-off weight into its gain. An unseen syllable scores as the rarest."""
    gains, backoffs = gains_and_backoffs(levels, kept)
    gains[0] -= gains[0].min()
    return list(map(np.add, gains, backoffs))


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
    levels = count_ngrams(symbols[~repeats], weights[~repeats], doubts[~repeats])
    gains = _values(levels)
    worth = [level.need * np.abs(gain) for level, gain in zip(levels, gains, strict=True)]
    least = np.sort(np.concatenate(worth))[-_KEPT:][0]
    kept = [np.ones(len(worth[0]), bool), *(value >= least for value in worth[1:])]
    mask = np.concatenate(kept)
    hashes = np.concatenate([level.hashes for level in levels])
    return hashes[mask], np.concatenate(_values(levels, kept))[mask]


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
