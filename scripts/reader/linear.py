"""A sparse log-linear model in which every feature votes for one candidate."""

from __future__ import annotations

import numpy as np

from poj.reader.units import Array


class Voting:
    """Trained by AdaGrad. Feature 0 is "absent" and never gains weight."""

    def __init__(self, size: int, rate: float) -> None:
        self.weights = np.zeros(size, np.float32)
        self._squares = np.full(size, 0.3, np.float32)
        self._rate = rate

    def learn(self, features: Array, votes: Array, answers: Array, base: Array) -> None:
        """Take one step on a batch. The votes are added to `base[example, candidate]`."""
        count, width = base.shape
        examples, columns = features.nonzero()
        cells = examples * width + votes[examples, columns]
        features = features[examples, columns]
        scores = np.bincount(cells, self.weights[features], count * width).reshape(count, width)
        scores = scores + base
        errors = np.exp(scores - scores.max(1, keepdims=True))
        errors /= errors.sum(1, keepdims=True)
        errors[np.arange(count), answers] -= 1
        gradients = errors.ravel().astype(np.float32)[cells]
        worthwhile = np.abs(gradients) > 0.003
        features, gradients = features[worthwhile], gradients[worthwhile]
        np.add.at(self._squares, features, gradients**2)
        steps = self._rate * gradients / np.sqrt(self._squares[features])
        np.subtract.at(self.weights, features, steps)
