"""A feed-forward network, which scores a syllable's tones by the three units on each side.

Its embeddings let it judge contexts that no n-gram has seen. It adds to the word's own priors.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from poj.reader.learned.blas import product_in_blocks
from poj.reader.units import Array

SIDE = 3
EMBEDDING_STEPS, WEIGHT_STEPS, HIDDEN_STEPS, OUTPUT_STEPS = 24, 128, 16, 32  # to 1, when rounded
NEUTRAL = 4  # A syllable's role is this after `--`, and otherwise its place in its word.

_BATCH = 240  # This many windows fit the CPU's cache.
_BLOCK, _PANELS = 12, 3  # BLAS is fastest, yet on one thread, on 12 rows and a third of the layer.


class SyllableNetwork:
    """All its numbers are whole, so that no sum depends on the order that BLAS adds in."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._embeddings = arrays["embeddings"].astype(np.int16)
        self._by_symbol, self._by_role, self._by_entry, self._output_rows = (
            arrays[name] for name in ("by_symbol", "by_role", "by_entry", "output_rows")
        )
        hidden, self._hidden_biases, self._outputs = (
            arrays[name].astype(np.float32) for name in ("hidden", "hidden_biases", "outputs")
        )
        self._panels = [panel.copy() for panel in np.hsplit(hidden, _PANELS)]
        self._biases = arrays["biases"].astype(np.float64)

    def embed(self, symbols: Array, letters: Array, roles: Array, entries: Array) -> Array:
        """Give each unit a vector, for what is known of its syllable, its role and its word."""
        vectors: Array = self._embeddings.take(self._by_symbol.take(symbols), 0)
        vectors += self._embeddings.take(self._by_role[letters, roles], 0)
        vectors += self._embeddings.take(self._by_entry.take(entries), 0)
        return vectors

    def score(self, vectors: Array, around: Array, letters: Array) -> Array:
        """Score the candidates for these letters, in nats, given the `windows` round them."""
        rows = self._output_rows.take(letters, 0)
        steps = np.empty(rows.shape)
        for start in range(0, len(rows), _BATCH):
            batch = slice(start, start + _BATCH)
            inputs = vectors.take(around[:, batch].T, 0).astype(np.float32)
            inputs = inputs.reshape(len(inputs), -1)
            layer = np.hstack([product_in_blocks(inputs, one, _BLOCK) for one in self._panels])
            layer += self._hidden_biases
            layer *= HIDDEN_STEPS / EMBEDDING_STEPS / WEIGHT_STEPS
            np.rint(np.maximum(layer, 0, out=layer), layer)
            steps[batch] = (self._outputs.take(rows[batch], 0) @ layer[..., None])[..., 0]
        nats: Array = steps / (HIDDEN_STEPS * OUTPUT_STEPS) + self._biases.take(rows)
        return nats
