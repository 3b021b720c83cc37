"""Fit the network of tones: its embeddings with AdaGrad, and its hidden layer with Adam."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import softmax

from poj.reader.learned.syllable_network import SIDE
from poj.reader.units import Array

_WIDTH, _HIDDEN = 48, 192
_EMBEDDING_RATE, _OUTPUT_RATE, _HIDDEN_RATE, _DECAY = 0.1, 0.07, 0.004, 0.05
_IMPOSSIBLE = -30


class Batch(NamedTuple):
    """`inputs` has, for each unit of each window, the embeddings to add up. Row 0 is none."""

    inputs: Array
    styles: Array
    outputs: Array
    priors: Array
    answers: Array


class _Table:
    """Vectors of which a batch uses few."""

    def __init__(self, vectors: Array) -> None:
        self.vectors, self._squares = vectors, np.full(len(vectors), 1e-3, np.float32)
        vectors[0] = 0

    def step(self, rows: Array, weights: Array, gradients: Array, rate: float) -> None:
        """Each of the `gradients` goes to its row of `rows`, times their `weights`."""
        is_used = np.zeros(len(self.vectors), bool)
        is_used[rows] = True
        (used,), numbers = is_used.nonzero(), is_used.cumsum(dtype=np.int32) - 1
        sums = _selection(numbers[rows], weights, len(used)).T @ gradients
        self._squares[used] += np.einsum("ij,ij->i", sums, sums) / sums.shape[1]
        self.vectors[used] -= sums * (rate / np.sqrt(self._squares[used]))[:, None]
        self.vectors[0] = 0


def _selection(rows: Array, weights: Array, size: int) -> sparse.csr_matrix:
    """The matrix that adds up each row of `rows` of a table, times their `weights`."""
    starts = np.arange(0, rows.size + 1, rows.shape[1], dtype=np.int32)
    return sparse.csr_matrix((weights.ravel(), rows.ravel(), starts), (len(rows), size))


class Network:
    """Each style of text has its own hidden biases. An output's last weight is its bias."""

    def __init__(self, inputs: int, styles: int, outputs: int, rng: np.random.Generator) -> None:
        size = (2 * SIDE + 1) * _WIDTH
        self.embeddings = _Table(0.1 * rng.standard_normal((inputs, _WIDTH), np.float32))
        self.outputs = _Table(0.03 * rng.standard_normal((outputs, _HIDDEN + 1), np.float32))
        self.hidden = size**-0.5 * rng.standard_normal((size, _HIDDEN), np.float32)
        self.biases = np.zeros((styles, _HIDDEN), np.float32)
        self._moments = [np.zeros((2, *w.shape), np.float32) for w in (self.hidden, self.biases)]

    def learn(self, batch: Batch, pace: float) -> None:
        """Take one step, at this share of the full rates."""
        rows, count = batch.inputs.reshape(-1, batch.inputs.shape[2]), len(batch.answers)
        ones, table = np.ones(rows.shape, np.float32), self.embeddings.vectors
        inputs = (_selection(rows, ones, len(table)) @ table).reshape(count, -1)
        layer = np.ones((count, _HIDDEN + 1), np.float32)
        np.maximum(inputs @ self.hidden + self.biases[batch.styles], 0, out=layer[:, :-1])
        rivals = self.outputs.vectors.take(batch.outputs, 0)
        scores = (rivals @ layer[..., None])[..., 0] + batch.priors
        scores[batch.outputs == 0] = _IMPOSSIBLE
        errors = softmax(scores, 1)
        errors[np.arange(count), batch.answers] -= 1
        errors *= np.abs(errors) > 1e-6  # Denormal numbers are slow.
        by_layer = (errors[:, None] @ rivals)[:, 0, :-1] * (layer[:, :-1] > 0)
        by_input = (by_layer @ self.hidden.T).reshape(-1, _WIDTH)
        self.embeddings.step(rows, ones, by_input, _EMBEDDING_RATE * min(1, 2 * pace))
        self.outputs.step(batch.outputs, errors, layer, _OUTPUT_RATE * min(1, 2 * pace))
        by_style = np.eye(len(self.biases), dtype=np.float32)[batch.styles].T @ by_layer
        self._adam((inputs.T @ by_layer, by_style), _HIDDEN_RATE * pace)

    def _adam(self, gradients: tuple[Array, Array], rate: float) -> None:
        for weights, (mean, square), gradient in zip(
            (self.hidden, self.biases), self._moments, gradients, strict=True
        ):
            # The small terms keep unused weights' moments from sinking to denormal numbers.
            mean += 0.1 * (gradient - mean) + 1e-20
            square += 0.01 * (gradient * gradient - square) + 1e-6
            weights -= rate * (mean / np.sqrt(square) + _DECAY * weights)
