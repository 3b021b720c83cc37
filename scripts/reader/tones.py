"""Train the network that restores tones. `poj.tokenizer.tones` runs the same layers in NumPy."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any

import keras
import numpy as np

from poj.tokenizer import codes, tones
from poj.tokenizer import units as unit
from poj.tokenizer.lexicon import Lexicon
from poj.tokenizer.units import Array, points_of
from scripts.reader.data import Line
from scripts.reader.packing import text_array

_WIDTH, _HIDDEN = 96, 192
_WORDS = 10_000
_LENGTH, _BATCH = 128, 24
_UNHYPHENATED_SHARE = 0.04
# How many times over each kind of text is seen in each round. The last favours today's usage.
_ROUNDS = [{"modern": 2, "older": 0.7, "read": 0.5}] * 4 + [
    {"modern": 1, "older": 0.1, "read": 0.1}
]


class _Examples:
    def __init__(self, lexicon: Lexicon, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self._counts = lexicon.toneless_counts
        longer = [word for word in self._counts if len(word) > 1]
        self.words = sorted(longer, key=self._counts.__getitem__, reverse=True)[:_WORDS]
        numbers = {word: number for number, word in enumerate(self.words, 1)}
        self._features = cache(
            lambda word, unseen: tones.word_features(
                word, lexicon, 0 if unseen else numbers.get(word, 0), unseen
            )
        )

    def draw(self, running: dict[str, list[Line]], shares: dict[str, float]) -> tuple[Array, Array]:
        """Return features and tones in rows of equal length. Tone 0 is not scored."""
        lines = [
            running[name][index % len(running[name])]
            for name, share in shares.items()
            for index in self._rng.permutation(int(np.ceil(share)) * len(running[name]))[
                : int(share * len(running[name]))
            ]
        ]
        lines = [lines[index] for index in self._rng.permutation(len(lines))]
        read = points_of("".join(line.read + "\n" for line in lines))
        joins = points_of("".join(line.joins + "0" for line in lines)) == ord("1")
        kinds = unit.KINDS[read]
        keeps_hyphens = self._rng.random(len(lines) + 1) > _UNHYPHENATED_SHARE
        joins &= keeps_hyphens[(kinds == unit.NEWLINE).cumsum()]
        words = tones.toneless_words(read, kinds, joins)
        # Hide rare words from the lexicon, as new ones will be in use.
        chances = self._rng.random(len(words)).tolist()
        hidden = (
            len(word) > 1 and chance * (self._counts.get(word, 0) + 2) < 3
            for word, chance in zip(words, chances, strict=True)
        )
        packed = b"".join(map(self._features, words, hidden))
        features, rows = tones.spaced_lines(np.frombuffer(packed, np.int32).reshape(len(read), -1))
        answers = np.zeros(len(features), np.int8)
        answers[rows] = (read - codes.FIRST_SYLLABLE) // codes.BASE_COUNT * (kinds == unit.SYLLABLE)
        end = len(answers) - len(answers) % (_LENGTH * _BATCH)
        return features[:end].reshape(-1, _LENGTH, tones.FEATURES), answers[:end].reshape(
            -1, _LENGTH
        )


def _network(rows: int) -> Any:
    layers = keras.layers
    features = keras.Input((_LENGTH, tones.FEATURES), dtype="int32")
    used = keras.ops.expand_dims(keras.ops.cast(features > 0, "float32"), -1)
    state = keras.ops.sum(layers.Embedding(rows, _WIDTH, name="embedding")(features) * used, axis=2)
    state = layers.Dropout(0.1, noise_shape=(None, 1, _WIDTH))(state)
    for layer, step in enumerate(tones.DILATIONS):
        padded = layers.ZeroPadding1D(step)(state)
        shifts = (0, step, 2 * step)
        context = layers.Concatenate()([padded[:, shift : shift + _LENGTH] for shift in shifts])
        hidden = layers.Dense(_HIDDEN, "relu", name=f"wide{layer}")(context)
        state += layers.Dense(_WIDTH, use_bias=False, name=f"narrow{layer}")(hidden) * used[:, :, 0]
    return keras.Model(features, layers.Dense(codes.TONE_COUNT, name="output")(state))


def train_tone_model(running: dict[str, list[Line]], lexicon: Lexicon, seed: int = 0) -> dict:
    keras.utils.set_random_seed(seed)
    examples = _Examples(lexicon, seed)
    rounds = [examples.draw(running, shares) for shares in _ROUNDS]
    # Only features that occur get an embedding.
    uses = sum(np.bincount(x.ravel(), minlength=tones.FIRST_WORD + _WORDS) for x, _ in rounds)
    rows = (np.cumsum(uses >= 20) - 1) * (uses >= 20)
    steps = sum(len(answers) for _, answers in rounds) // _BATCH
    model = _network(int(rows.max()) + 1)
    rate = keras.optimizers.schedules.CosineDecay(1e-4, steps - 200, 0.01, "rate", 3e-3, 200)
    model.compile(
        keras.optimizers.AdamW(rate, weight_decay=0.05),
        keras.losses.SparseCategoricalCrossentropy(from_logits=True, ignore_class=0),
    )
    for features, answers in rounds:
        model.fit(rows[features].astype(np.int32), answers, _BATCH, verbose=2)
    return dict(_export(model)) | {
        "rows": rows.astype(np.uint16),
        "words": text_array(examples.words),
    }


def _export(model: Any) -> Iterator[tuple[str, Array]]:
    (embeddings,) = model.get_layer("embedding").get_weights()
    scales = np.abs(embeddings).max(1, keepdims=True) / 63
    yield "embeddings", np.round(embeddings / scales).astype(np.int8)
    scales[0] = 0
    yield "scales", scales
    for layer in range(len(tones.DILATIONS)):
        wide, bias = model.get_layer(f"wide{layer}").get_weights()
        (narrow,) = model.get_layer(f"narrow{layer}").get_weights()
        for name, array in (("wide", wide), ("bias", bias), ("narrow", narrow)):
            yield f"{name}{layer}", array.astype(np.float16)
    output, bias = model.get_layer("output").get_weights()
    yield "output", output
    yield "output_bias", bias + tones.possible_tones()
