"""Stacking: weigh several models' held-out scores into calibrated logits."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from poj.features.spans import Array

_BIAS_L2 = 0.5


class Stacker(NamedTuple):
    weights: Array
    bias: Array

    @classmethod
    def identity(cls, labels: int) -> Stacker:
        return cls(np.ones(1), np.zeros(labels))

    def apply(self, scores: Sequence[Array]) -> Array:
        logits: Array = np.tensordot(self.weights, np.asarray(scores), 1) + self.bias
        return logits


def softmax(logits: Array) -> Array:
    powers: Array = np.exp(logits - logits.max(axis=1, keepdims=True))
    powers /= powers.sum(axis=1, keepdims=True)
    return powers


def log_loss(logits: Array, targets: Array) -> float:
    """The summed cross-entropy."""
    return -float(np.log(softmax(logits)[np.arange(len(targets)), targets] + 1e-300).sum())


def fit_stacker(
    scores: Sequence[Array], targets: Array, prior: Sequence[float], l2: float = 0.5
) -> Stacker:
    """Find a weight of zero or more for each model, and a bias for each label.

    The penalty `l2` pulls the weights towards `prior`, which decides when there are few texts.
    """
    from scipy.optimize import minimize

    stacked = np.asarray(scores, float)
    models, _, labels = stacked.shape
    start = np.append(prior, np.zeros(labels))
    penalties = np.append(np.full(models, l2), np.full(labels, _BIAS_L2))

    def loss_and_gradient(point: Array) -> tuple[float, Array]:
        logits = Stacker(point[:models], point[models:]).apply(list(stacked))
        errors = softmax(logits)
        errors[np.arange(len(targets)), targets] -= 1
        gradient = np.append((stacked * errors).sum(axis=(1, 2)), errors.sum(axis=0))
        pull = penalties * (point - start)
        return log_loss(logits, targets) + pull @ (point - start) / 2, gradient + pull

    # The first model keeps some weight, so that a handful of texts cannot turn it into a constant.
    bounds = [(prior[0] / 10, None)] + [(0, None)] * (models - 1) + [(None, None)] * labels
    best = minimize(loss_and_gradient, start, jac=True, bounds=bounds, method="L-BFGS-B").x
    return Stacker(best[:models], best[models:])
