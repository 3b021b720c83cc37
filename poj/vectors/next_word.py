"""A recurrent language model whose Embedding serves as word vectors."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np

from poj._utils.arrays import Floats
from poj._utils.keras_support import import_keras
from poj.errors import InputError
from poj.orthography import System
from poj.vectors.core import Vectors
from poj.vectors.syllables import reading_of
from poj.vectors.word_ids import FIRST_WORD_ID, UNKNOWN_ID

CONTEXT = 32
_WEIGHTS_FILE = "recurrent.npz"
_LONGEST_COMPLETION = 1000


def build_network(log_shares: Floats, dimensions: int, seed: int = 0) -> Any:
    """Map ids to scores for the next id at every step. The last id marks a line's edge.

    The output reuses the Embedding and adds `log_shares`, so it starts as a unigram model.
    """
    keras = import_keras()
    layers, initial = keras.layers, keras.initializers
    embedding = layers.ReversibleEmbedding(
        len(log_shares), dimensions, embeddings_initializer=initial.RandomNormal(0, 0.1, seed)
    )
    recurrent = layers.GRU(
        dimensions,
        return_sequences=True,
        kernel_initializer=initial.GlorotUniform(seed),
        recurrent_initializer=initial.Orthogonal(seed=seed),
    )
    ids = keras.Input((None,), dtype="int32")
    states = recurrent(layers.Dropout(0.3, seed=seed)(embedding(ids)))
    scores = embedding(layers.Dropout(0.3, seed=seed ^ 1)(states), reverse=True)
    return keras.Model(ids, layers.Rescaling(1.0, offset=log_shares)(scores))


class NextWordModel(Vectors):
    """Vectors that can also continue a phrase. `training` holds the held-out perplexities.

    Args:
        parts: the arguments of `Vectors`.
        recurrent_weights: the log shares, the rows that are not words, and then the GRU's weights.
    """

    kind = "next-word"

    def __init__(self, *parts: Any, recurrent_weights: Sequence[Floats]) -> None:
        super().__init__(*parts)
        self._recurrent_weights = list(recurrent_weights)

    @cached_property
    def network(self) -> Any:
        """The Keras model."""
        log_shares, reserved, *recurrent = self._recurrent_weights
        network = build_network(log_shares, self.dimensions)
        table = np.vstack([reserved[:FIRST_WORD_ID], self.matrix, reserved[FIRST_WORD_ID:]])
        network.set_weights([table, *recurrent])
        return network

    def complete(
        self,
        text: str,
        length: int = 10,
        temperature: float = 0,
        seed: int = 0,
        to: System | Literal["han"] = "tailo",
    ) -> str:
        """Return the text's words and some more, stopping where a line would end.

        Args:
            text: the start of a phrase, in any spelling.
            length: the most words to add.
            temperature: 0 takes the likeliest word each time, and 1 samples them as predicted.
            seed: the same seed gives the same sample.
            to: the system to write the words in, or "han" for their characters.
        """
        if not (1 <= length <= _LONGEST_COMPLETION and temperature >= 0):
            raise InputError(
                f"`length` must be from 1 to {_LONGEST_COMPLETION}, and `temperature` 0 or more."
            )
        tokens, edge = self.tokenizer.tokenize(text), len(self.encoder)
        if tokens and set(self.encoder.ids(tokens)) == {UNKNOWN_ID}:
            raise InputError(f"The model knows no word of {text[:60]!r}. Try another phrase.")
        random = np.random.default_rng(seed)
        for step in range(length):
            ids = [edge, *self.encoder.ids(tokens)][-CONTEXT:]
            scores = np.array(self.network(np.array([ids], np.int32))[0, -1])
            scores = scores[FIRST_WORD_ID : edge + bool(step)]
            row = int(np.argmax(scores + temperature * random.gumbel(size=len(scores))))
            if row == len(self):
                break
            tokens.append(self.words[row])
        if to == "han":
            return " ".join(self.han(token) or token for token in tokens)
        return reading_of(" ".join(tokens), to, self.tokenizer.joiner)

    def _write(self, folder: Path, compact: bool) -> None:
        super()._write(folder, compact)
        np.savez(folder / _WEIGHTS_FILE, *self._recurrent_weights)


def read_recurrent_weights(folder: Path) -> list[Floats]:
    with np.load(folder / _WEIGHTS_FILE) as arrays:
        return list(arrays.values())
