"""Train the Han model: weights for gaps and votes for readings, over a table of n-grams."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from taibun import taibun

from poj.tokenizer import units as unit
from poj.tokenizer.han import GAP_WIDTH, LONGEST_NGRAM, MOST_READINGS, PADDING, ngram_hashes
from poj.tokenizer.units import Array, points_of, word_positions
from scripts.reader.data import Line, Sources
from scripts.reader.inventory import Inventory
from scripts.reader.linear import Voting

_DICTIONARIES = ("moe", "taibun", "taihoa", "chhoetaigi")
# The least uses for an n-gram of each length to be kept; a modern use counts twice.
_LEAST_USES = (1, 2, 4, 4)
_EPOCHS = 6
_BATCH = 256
_OLDER_SHARE = 0.35  # of the older corpora, in each epoch
# Hiding n-grams leaves something to learn for the dictionary features.
_GAP_DROPOUT, _READING_DROPOUT = 0.3, 0.15
_GAP_RATE = 0.1
_READING_RATE = 0.2
_GAPS = [(n, k) for n in range(LONGEST_NGRAM) for k in range(n + 4)]
_VOTES = [(n, k) for n in range(1, LONGEST_NGRAM) for k in range(n + 1)]


@dataclass
class Text:
    """Lines end to end. Domain 0 is the one to imitate; the others only lend evidence."""

    symbols: Array
    is_han: Array
    in_word: Array
    answers: Array
    joins: Array
    domains: Array
    hashes: Array

    @classmethod
    def of(cls, domains: list[list[Line]], inventory: Inventory) -> Text:
        lines = [line for domain in domains for line in domain]
        written, read, joins = (
            "\n" * PADDING + "".join(line[side] + "\n" for line in lines) + "\n" * PADDING
            for side in range(3)
        )
        sizes = [sum(len(line.written) + 1 for line in domain) for domain in domains]
        symbols, kinds = inventory.symbols_of(written), unit.KINDS[points_of(written)]
        hashes = ngram_hashes(np.append(symbols, symbols[: LONGEST_NGRAM - 1]))
        # No n-gram crosses a line break, so a line reads the same alone or in a batch.
        barred = symbols <= 1
        for row in range(1, LONGEST_NGRAM):
            barred = barred | np.roll(symbols <= 1, -row)
            hashes[row, barred] = 0
        return cls(
            symbols,
            kinds == unit.HAN,
            kinds >= unit.HAN,
            inventory.candidates_of(symbols, read),
            (points_of(joins) == ord("1")).astype(np.uint8),
            np.pad(np.repeat(np.arange(len(domains), dtype=np.int8), sizes), PADDING),
            hashes,
        )


def _simplified(lines: list[Line], inventory: Inventory) -> list[Line]:
    """Copies in simplified characters, of the lines that folding does not restore."""
    copies = (line._replace(written=taibun.to_simplified(line.written)) for line in lines)
    return [
        copy
        for copy, line in zip(copies, lines, strict=True)
        if (inventory.symbols_of(copy.written) != inventory.symbols_of(line.written)).any()
    ]


def _mixed_words(lines: list[Line]) -> Iterator[Line]:
    for line in lines:
        if 2 <= len(line.written) <= 3:
            for index, syllable in enumerate(line.read):
                written = line.written[:index] + syllable + line.written[index + 1 :]
                yield line._replace(written=written)


def _mixed_line(line: Line, rng: random.Random) -> Line:
    pairs = zip(line.written, line.read, strict=True)
    return line._replace(written="".join(pair[rng.random() < 0.2] for pair in pairs))


class Trainer:
    def __init__(self, sources: Sources, seed: int = 0) -> None:
        self.inventory = inventory = Inventory(sources)
        self._rng = np.random.default_rng(seed)
        rng = random.Random(seed)
        modern = [line for lines in sources.modern.values() for line in lines]
        copies = [_mixed_line(line, rng) for line in modern[::8]]
        copies += _simplified(modern[::4], inventory)
        self.text = Text.of([modern, copies, *sources.older.values()], inventory)
        words = {name: sources.dictionaries[name] for name in _DICTIONARIES}
        for name in ("moe", "taibun"):
            words[name] = [*words[name], *_simplified(words[name], inventory)]
        words["moe"] += _mixed_words(sources.dictionaries["moe"])
        self.words = Text.of(list(words.values()), inventory)
        self.hashes = self._choose_ngrams()
        self.entries = self._entries(self.text)
        self._word_entries = self._entries(self.words)
        self.gap_classes = self._gap_classes()
        self.votes, self.vote_classes = self._choose_votes()
        # The copies teach spellings, and share domain 0's conventions.
        self.domains = np.maximum(self.text.domains - 1, 0).astype(np.int64)
        self._domain_count = int(self.domains.max()) + 1

    def _choose_ngrams(self) -> Array:
        chosen = [np.zeros(1, np.uint64), self.words.hashes.ravel()]
        is_modern = self.text.domains == 0
        for hashes, least in zip(self.text.hashes, _LEAST_USES, strict=True):
            found, counts = np.unique(np.append(hashes, hashes[is_modern]), return_counts=True)
            chosen.append(found[counts >= least])
        return np.unique(np.concatenate(chosen))

    def _entries(self, text: Text) -> Array:
        entries = self.hashes.searchsorted(text.hashes).clip(max=len(self.hashes) - 1)
        return (entries * (self.hashes[entries] == text.hashes)).astype(np.int32)

    def _gap_classes(self) -> Array:
        """Class the n-grams by how each dictionary and older corpus hyphenates them."""
        classes = np.zeros((len(self.hashes), len(_DICTIONARIES) + 3), np.int64)
        is_break = self.words.symbols == 1
        joins = self.text.joins
        for row in range(1, LONGEST_NGRAM):
            pattern = sum(np.roll(self.words.joins, -k) << (k - 1) for k in range(1, row + 1))
            whole = np.roll(is_break, 1) & np.roll(is_break, -row - 1)
            entries = self._word_entries[row]
            for column in range(len(_DICTIONARIES)):
                found = (whole & (self.words.domains == column)).nonzero()[0][::-1]
                classes[entries[found], column] = 1 + 8 * row + pattern[found]
            listed = (classes[entries, : len(_DICTIONARIES)] > 0) @ (1 << np.arange(4))
            classes[entries, -3] = 1 + 16 * row + listed
            is_word = (joins == 0) & (np.roll(joins, -row - 1) == 0)
            for k in range(1, row + 1):
                is_word &= np.roll(joins, -k) == 1
            for column, older in ((-2, self.text.domains == 2), (-1, self.text.domains > 2)):
                uses = np.bincount(self.entries[row, older], minlength=len(classes))
                as_word = np.bincount(self.entries[row, older & is_word], minlength=len(classes))
                share = np.digitize(as_word / np.maximum(uses, 1), [0.01, 0.25, 0.6, 0.9])
                bucket = 1 + 20 * row + 5 * np.digitize(uses, [2, 5, 20]) + share
                classes[uses > 0, column] = bucket[uses > 0]
        classes[0] = 0
        return (classes + 100 * np.arange(classes.shape[1])) * (classes > 0)

    def _choose_votes(self) -> tuple[Array, Array]:
        """Give each n-gram's characters their commonest reading, and note who agrees with it."""
        votes = np.zeros((len(self.hashes), LONGEST_NGRAM), np.int8)
        classes = np.zeros(votes.shape, np.int64)
        trust = np.array([6, 1, 1, 1, 1])[self.text.domains]
        word_trust = np.array([4, 3, 1.5, 1])[self.words.domains]
        # A dictionary lists a word's main reading first.
        word_trust = word_trust * (1 - 0.01 * np.linspace(0, 1, len(word_trust)))
        size = len(self.hashes) * MOST_READINGS
        for offset in range(LONGEST_NGRAM):
            tally, cells_by_row = np.zeros(size), {}
            for row in range(max(1, offset), LONGEST_NGRAM):
                for text, entries, weights in (
                    (self.text, self.entries, trust),
                    (self.words, self._word_entries, word_trust),
                ):
                    answers = np.roll(text.answers, -offset)
                    cells = np.where(answers >= 0, entries[row] * MOST_READINGS + answers, 0)
                    tally += np.bincount(cells, weights, size)
                cells_by_row[row] = cells
            votes[:, offset] = tally.reshape(-1, MOST_READINGS).argmax(1)
            for row, cells in cells_by_row.items():
                entries, answers = np.divmod(cells, MOST_READINGS)
                agreeing = answers == votes[entries, offset]
                for column in range(len(_DICTIONARIES)):
                    found = entries[agreeing & (self.words.domains == column)]
                    classes[found, offset] |= 1 << column | row << 4
        classes[0] = 0
        return votes, classes

    def _batches(self, eligible: Array) -> Iterator[Array]:
        for epoch in range(_EPOCHS):
            older_share = _OLDER_SHARE if epoch < _EPOCHS - 1 else 0
            drawn = (self.domains == 0) | (self._rng.random(len(eligible)) < older_share)
            positions = self._rng.permutation((eligible & drawn).nonzero()[0])
            yield from np.array_split(positions, len(positions) // _BATCH)

    def _kept(self, shape: tuple[int, ...], dropout: float) -> Array:
        return self._rng.random(shape, np.float32) > dropout

    def train_gaps(self) -> Array:
        """Return each n-gram's weights. Each has a shared part and a part for every domain."""
        rows, offsets = np.array(_GAPS).T
        block = len(self.hashes) * GAP_WIDTH
        class_start = block * (1 + self._domain_count)
        class_block = 100 * self.gap_classes.shape[1] * GAP_WIDTH
        model = Voting(class_start + class_block * self._domain_count, _GAP_RATE)
        text = self.text
        eligible = text.in_word & np.roll(text.in_word, 1)
        for positions in self._batches(eligible):
            entries = self.entries[rows, positions[:, None] + 1 - offsets].astype(np.int64)
            domains = self.domains[positions, None]
            own = entries * GAP_WIDTH + offsets
            seen = (entries > 0) & (self._kept(own.shape, _GAP_DROPOUT) | (rows == 0))
            classes = self.gap_classes[entries[:, rows > 0]]
            classes[domains[:, 0] > 0, :, -2:] = 0  # These were counted from the answers.
            by_class = classes * GAP_WIDTH + offsets[rows > 0, None] + class_start
            by_class = (by_class + class_block * domains[:, :, None]) * (classes > 0)
            features = np.hstack(
                [own * seen, (own + block * (1 + domains)) * seen, by_class.reshape(len(own), -1)]
            )
            allowed = np.ones((len(positions), 2), bool)
            model.learn(features, np.ones_like(features), text.joins[positions], allowed)
        shared, modern = model.weights[: 2 * block].reshape(2, -1, GAP_WIDTH)
        by_class = model.weights[class_start:][:class_block].reshape(-1, GAP_WIDTH)
        weights = (shared + modern) * (1 - _GAP_DROPOUT)
        unigrams = np.unique(self.entries[0])
        weights[unigrams] /= 1 - _GAP_DROPOUT
        return weights + sum(by_class[column] for column in self.gap_classes.T)

    def train_readings(self) -> tuple[Array, Array]:
        """Return the votes' weights, and each character's priors by its place in a word."""
        rows, offsets = np.array(_VOTES).T
        allowed = self.inventory.readings > 0
        block = self.votes.size + allowed.size * 5
        class_start = 2 * block
        model = Voting(class_start + 64, _READING_RATE)
        text, candidates = self.text, np.arange(MOST_READINGS)
        places = word_positions(text.joins)
        for positions in self._batches((text.answers >= 0) & allowed[text.symbols, 1]):
            entries = self.entries[rows, positions[:, None] - offsets].astype(np.int64)
            symbols = text.symbols[positions].astype(np.int64)
            own = (
                (entries * LONGEST_NGRAM + offsets)
                * (entries > 0)
                * self._kept(entries.shape, _READING_DROPOUT)
            )
            prior = self.votes.size + symbols[:, None] * 5 * MOST_READINGS + candidates
            by_place = prior + (places[positions, None].astype(np.int64) + 1) * MOST_READINGS
            features = np.hstack([own, prior, by_place])
            votes = self.votes[entries, offsets]
            choices = np.broadcast_to(candidates, prior.shape)
            is_modern = self.domains[positions, None] == 0
            classes = self.vote_classes[entries, offsets]
            model.learn(
                np.hstack([
                    features,
                    (features + block) * (features > 0) * is_modern,
                    (classes + class_start) * (classes > 0),
                ]),
                np.hstack([votes, choices, choices] * 2 + [votes]),
                text.answers[positions],
                allowed[symbols],
            )  # fmt: skip
        summed = model.weights[:class_start].reshape(2, -1).sum(0)
        own = summed[: self.votes.size].reshape(self.votes.shape) * (1 - _READING_DROPOUT)
        priors = summed[self.votes.size :].reshape(-1, 5, MOST_READINGS)
        priors = np.where(allowed[:, None], priors[:, :1] + priors[:, 1:], -np.inf)
        return own + model.weights[class_start:][self.vote_classes], priors
