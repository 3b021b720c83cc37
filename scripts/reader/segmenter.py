"""Train the segmenter. It learns on modern text alone how far to trust each source's counts."""

from __future__ import annotations

from itertools import chain

import numpy as np
from sklearn.neural_network import MLPClassifier

from poj.reader import units as unit
from poj.reader.learned.hashing import LONGEST_NGRAM, Alphabet
from poj.reader.learned.segmenter import (
    DOUBT,
    GAP_WIDTH,
    OFFSETS,
    PADDING,
    REDUPLICATION_CLASSES,
    ROWS,
    reduplication,
    second_look_inputs,
)
from poj.reader.units import Array
from scripts.reader.alphabets import build_alphabet
from scripts.reader.data import Sources
from scripts.reader.headwords import join_headwords
from scripts.reader.linear import Voting
from scripts.reader.lines import Line, Text
from scripts.reader.packing import hash_table, rounded
from scripts.reader.readings import mixed_words, respelled
from scripts.reader.segmenter_evidence import CLASSES, MODERN, Evidence, Symbols
from scripts.reader.variants import mandarin_entries, other_spellings, simplified

_EPOCHS, _BATCH, _RATE = 2, 256, 0.05
_SECOND_LOOK_EPOCHS = 30
_FORGETFUL_SHARE = 0.5
_FEWEST_FOR_OWN_WEIGHT = 6
_MOST_NGRAMS = 650_000


def _running_text(sources: Sources, folds: dict[str, str]) -> list[list[Line]]:
    """In the order of the kinds of text. Lines that do not mark `--` are hyphenated like news."""
    modern, older = dict(sources.modern), dict(sources.older)
    news, survey = modern.pop("unmarked") + older.pop("icorpus"), older.pop("ungian-2009")
    imitated = [*chain(*modern.values())]
    return [imitated, news, survey, [*chain(*older.values())], respelled(imitated, folds)]


def _word_lists(sources: Sources, folds: dict[str, str]) -> list[list[Line]]:
    words = dict(sources.dictionaries)
    ministry = words.pop("ministry")
    ministry = [*ministry, *other_spellings(sources, folds), *mixed_words(ministry)]
    mandarin = (entry["traditional"] for entry in mandarin_entries())
    # Learned words are spelled alike in both languages.
    shared = [Line(word, word, "0".ljust(len(word), "1")) for word in mandarin if 1 < len(word) < 5]
    words["taigitv"] = words["taigitv"] + simplified(words["taigitv"], folds)
    return [ministry, *words.values(), shared]


def _symbols(text: Text, alphabet: dict[str, Array]) -> Symbols:
    in_word = unit.KINDS[text.written] >= unit.HAN
    is_gap = in_word & np.roll(in_word, 1)
    return Symbols(Alphabet(alphabet)(text.written), text.links, is_gap, text.groups)


class SegmenterTrainer:
    def __init__(self, sources: Sources, folds: dict[str, str]) -> None:
        self._rng = np.random.default_rng(0)
        running, lists = _running_text(sources, folds), _word_lists(sources, folds)
        text, words = Text.of(running, PADDING), Text.of(lists, PADDING)
        characters = Text.of([sources.ministry.characters]).written
        known = np.concatenate([text.written, text.read, words.written, characters])
        self._alphabet = build_alphabet(known, folds)
        self._text, self._words = _symbols(text, self._alphabet), _symbols(words, self._alphabet)
        lengths = range(1, LONGEST_NGRAM + 1)
        self._evidence = [Evidence(self._text, self._words, length) for length in lengths]
        (self._examples,) = (self._text.is_gap & (text.groups == MODERN)).nonzero()
        self._listed, self._modern = lists[0], running[MODERN]

    def _features(self) -> tuple[Array, list[Array], int]:
        """Index the weights of each example by n-gram, and those of each entry by offset."""
        forgets = self._rng.random(len(self._examples)) < _FORGETFUL_SHARE
        by_example, by_entry, size = [], [], 1 + REDUPLICATION_CLASSES
        for evidence in self._evidence:
            for offset, found in enumerate(evidence.classes(self._examples, forgets)):
                final, uses, seen = found
                starts = (size + CLASSES * np.arange(final.shape[1])).astype(np.int32)
                is_common = (uses >= _FEWEST_FOR_OWN_WEIGHT) & (evidence.hashes > 0)
                own = ((starts[-1] + CLASSES + is_common.cumsum()) * is_common).astype(np.int32)
                size = int(starts[-1] + CLASSES + is_common.sum() + 1)
                owned = own[evidence.entries[self._examples + 1 - offset]]
                by_example.append(np.column_stack([(starts + seen) * (seen > 0), owned]))
                by_entry.append(np.column_stack([(starts + final) * (final > 0), own]))
        return np.stack(by_example, 1), by_entry, size

    def train(self) -> dict[str, Array]:
        features, by_entry, size = self._features()
        model, answers = Voting(size, _RATE), self._text.links[self._examples]
        echo_classes = np.pad(reduplication(self._text.symbols), PADDING)[self._examples]
        parts = np.zeros(features.shape[:2], np.int8)
        for epoch in range(_EPOCHS):
            for rows in np.array_split(self._rng.permutation(len(answers)), len(answers) // _BATCH):
                if epoch == _EPOCHS - 1:
                    parts[rows] = rounded(model.weights[features[rows]].sum(2))
                own = np.column_stack(
                    [features[rows].reshape(len(rows), -1), echo_classes[rows] + 1]
                )
                model.learn(own, np.ones_like(own), answers[rows], np.zeros((len(rows), 2)))
        echo = rounded(model.weights[1 : 1 + REDUPLICATION_CLASSES]).astype(np.int16)
        weights = [np.zeros((len(one.hashes), GAP_WIDTH), np.int8) for one in self._evidence]
        for row, offset, indices in zip(ROWS, OFFSETS, by_entry, strict=True):
            weights[row][:, offset] = rounded(model.weights[indices].sum(1))
        second_look = self._train_second_look(parts, echo[echo_classes])
        arrays = self._alphabet | self._table(weights) | second_look | {"echo_weights": echo}
        join_headwords(arrays, self._listed, self._modern)
        return arrays

    def _train_second_look(self, parts: Array, echo: Array) -> dict[str, Array]:
        scores = np.zeros(self._examples[-1] + PADDING, np.int16)
        scores[self._examples] = parts.sum(1) + echo
        is_gap = self._text.is_gap[: len(scores)]
        doubtful = np.abs(scores[self._examples]) < DOUBT
        places = self._examples[doubtful]
        inputs = second_look_inputs(parts[doubtful].T, scores, is_gap, places)
        network = MLPClassifier([48], alpha=0.01, batch_size=256, random_state=0)
        for _ in range(_SECOND_LOOK_EPOCHS):
            network.partial_fit(inputs, self._text.links[places], classes=[0, 1])
        layers = (
            network.coefs_[0],
            network.intercepts_[0],
            network.coefs_[1][:, 0],
            network.intercepts_[1],
        )
        names = "hidden", "hidden_bias", "output", "output_bias"
        return {name: one.astype(np.float32) for name, one in zip(names, layers, strict=True)}

    def _table(self, weights: list[Array]) -> dict[str, Array]:
        rows = np.concatenate(weights)
        hashes = np.concatenate([evidence.hashes for evidence in self._evidence])
        uses = np.concatenate([evidence.uses for evidence in self._evidence])
        is_headword = np.concatenate([evidence.is_headword for evidence in self._evidence])
        worth = ((np.abs(rows).max(1) - 1.0) * uses + 1e6 * is_headword) * (hashes > 0)
        kept = np.argsort(-worth, kind="stable")[:_MOST_NGRAMS]
        return hash_table(hashes[kept], weights=rows[kept])
