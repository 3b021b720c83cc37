"""Train the next-word model, and measure it on lines that it never saw."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from poj._utils.arrays import Floats, Integers, unit_rows
from poj._utils.keras_support import import_keras
from poj.errors import InputError
from poj.tokenizer import Tokenizer
from poj.vectors.core import Vectors
from poj.vectors.next_word import CONTEXT, NextWordModel, build_network
from poj.vectors.training.hyperparameters import Hyperparameters
from poj.vectors.training.tokenized import TokenizedCorpus
from poj.vectors.word_ids import FIRST_WORD_ID, PADDING_ID, UNKNOWN_ID

# Every step scores every word, so the time grows with the vocabulary.
MOST_WORDS = 10_000
_WORDS_TO_READ = 3_000_000
_MOST_HELD_OUT_LINES = 2000
_FEWEST_STEPS_PER_EPOCH = 20


def scaled(settings: Hyperparameters, size: int) -> Hyperparameters:
    """Fill in the settings that depend on the number of running words."""
    dimensions = settings.dimensions or (64 if size < 200_000 else 128)
    epochs = settings.epochs or min(max(round(_WORDS_TO_READ / size), 1), 20)
    return replace(settings, dimensions=dimensions, epochs=epochs)


def train(
    corpus: TokenizedCorpus,
    settings: Hyperparameters,
    tokenizer: Tokenizer,
    start: Vectors | None,
    advance: Callable[[float], object],
) -> NextWordModel:
    """Train by scaled settings. A twentieth of the lines stops training, and another scores it."""
    assert settings.dimensions
    if corpus.line_count < 3:
        raise InputError("next-word holds some lines out, so it needs at least three. Add text.")
    lines = np.random.default_rng(settings.seed).permutation(corpus.line_count)
    held = min(max(len(lines) // 20, 1), _MOST_HELD_OUT_LINES)
    test, validation, training = (_ids(corpus, part) for part in np.split(lines, [held, 2 * held]))
    edge = len(corpus.words) + FIRST_WORD_ID
    frequencies = np.bincount(training[1:], minlength=edge + 1) + 0.5
    log_shares = np.log(frequencies / frequencies.sum()).astype(np.float32)
    network = build_network(log_shares, settings.dimensions, settings.seed)
    if start is not None:
        table, *recurrent = network.get_weights()
        known, found = start.lookup(corpus.words)
        table[FIRST_WORD_ID:edge][found] = unit_rows(known[found])
        network.set_weights([table, *recurrent])
    _fit(network, training, validation, settings, advance)
    report = {
        "perplexity": _perplexity(network, test),
        "unigram_perplexity": float(np.exp(-log_shares[test[1:]].mean())),
    }
    table, *recurrent = network.get_weights()
    weights = [log_shares, np.delete(table, np.s_[FIRST_WORD_ID:edge], axis=0), *recurrent]
    parts = (
        corpus.words,
        table[FIRST_WORD_ID:edge],
        corpus.counts,
        tokenizer,
        report,
        corpus.characters,
    )
    return NextWordModel(*parts, recurrent_weights=weights)


def _ids(corpus: TokenizedCorpus, lines: Integers) -> Integers:
    """Run lines together, with the edge id before, between and after them."""
    rows, owners = corpus.take(lines)
    ids = np.where(corpus.is_known(rows), rows + FIRST_WORD_ID, UNKNOWN_ID)
    edges = np.searchsorted(owners, np.arange(len(lines) + 1))
    return np.insert(ids, edges, len(corpus.words) + FIRST_WORD_ID)


def _windows(ids: Integers) -> tuple[Integers, Integers, Floats]:
    """Return inputs, the id after each, and weights that leave the padding out."""
    padding = (0, -(len(ids) - 1) % CONTEXT)
    inputs, targets = (np.pad(part, padding).reshape(-1, CONTEXT) for part in (ids[:-1], ids[1:]))
    return inputs, targets, (targets != PADDING_ID).astype(np.float32)


def _fit(
    network: Any,
    training: Integers,
    validation: Integers,
    settings: Hyperparameters,
    advance: Callable[[float], object],
) -> None:
    assert settings.epochs
    keras = import_keras()
    inputs, targets, weights = _windows(training)
    batch = min(max(len(inputs) // _FEWEST_STEPS_PER_EPOCH, 1), 32)
    steps = -(-len(inputs) // batch) * settings.epochs
    rate = keras.optimizers.schedules.CosineDecay(0.01, steps, alpha=0.05)
    loss = keras.losses.SparseCategoricalCrossentropy(True, reduction="mean_with_sample_weight")
    network.compile(keras.optimizers.Adam(rate, global_clipnorm=1.0), loss)
    network.fit(
        inputs,
        targets,
        sample_weight=weights,
        validation_data=_windows(validation),
        batch_size=batch,
        epochs=settings.epochs,
        shuffle=False,
        verbose=0,
        callbacks=[
            keras.callbacks.EarlyStopping(patience=2, restore_best_weights=True),
            keras.callbacks.LambdaCallback(
                on_train_batch_end=lambda batch, logs: advance(1 / steps)
            ),
        ],
    )


def _perplexity(network: Any, ids: Integers) -> float:
    inputs, targets, weights = _windows(ids)
    losses = import_keras().losses.sparse_categorical_crossentropy
    total = 0.0
    for rows in np.array_split(np.arange(len(inputs)), len(inputs) // 32 + 1):
        surprise = losses(targets[rows], network(inputs[rows]), from_logits=True)
        total += float(np.sum(np.asarray(surprise) * weights[rows]))
    return float(np.exp(total / weights.sum()))
