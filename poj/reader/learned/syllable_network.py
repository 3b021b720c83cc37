"""A feed-forward language model, which scores a syllable's tones by the three units on each side.

Its embeddings let it judge contexts that no n-gram has seen.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from poj.reader.learned.blas import product_in_blocks
from poj.reader.units import Array

SIDE = 3
EMBEDDING_STEPS, WEIGHT_STEPS, HIDDEN_STEPS = 32, 64, 16  # to 1, in the rounded arrays
PLACES = 4  # alone, or last, first or inside in a word

_OFFSETS = np.arange(-SIDE, SIDE + 1)
_BATCH = 512  # This many windows fit the CPU's cache.
_BLOCK = 7


def windows(symbols: Array, places: Array, positions: Array) -> tuple[Array, Array]:
    """Return a row of symbols and of places round each position, and 0 past a boundary."""
    around = positions[:, None] + _OFFSETS
    near = symbols.take(around, mode="clip")
    for step in range(1, SIDE):
        near[:, SIDE - step - 1] *= near[:, SIDE - step] > 0
        near[:, SIDE + step + 1] *= near[:, SIDE + step] > 0
    return near, places.take(around, mode="clip") * (near > 0)


class SyllableNetwork:
    """All its numbers are whole, so that no sum depends on the order that BLAS adds in."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._rows = arrays["rows"]
        self._embeddings, self._places, self._hidden, self._outputs = (
            arrays[name].astype(np.float32)
            for name in ("embeddings", "places", "hidden", "outputs")
        )
        self._biases = arrays["biases"]

    def score(self, near: Array, places: Array, candidates: Array) -> Array:
        """Score each row of candidate symbols, in nats, given the `windows` round it."""
        batches = (slice(start, start + _BATCH) for start in range(0, len(near), _BATCH))
        return np.vstack([self._score(near[at], places[at], candidates[at]) for at in batches])

    def _score(self, near: Array, places: Array, candidates: Array) -> Array:
        inputs = self._embeddings.take(self._rows.take(near), 0) + self._places.take(places, 0)
        layer = product_in_blocks(inputs.reshape(len(near), -1), self._hidden, _BLOCK)
        layer = np.rint(np.maximum(layer, 0) * (HIDDEN_STEPS / EMBEDDING_STEPS / WEIGHT_STEPS))
        rows = self._rows[candidates]
        steps = np.einsum("ij,ikj->ik", layer, self._outputs.take(rows, 0))
        nats: Array = steps / (HIDDEN_STEPS * WEIGHT_STEPS) + self._biases[rows]
        return nats
