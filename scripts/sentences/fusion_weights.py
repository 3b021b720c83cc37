"""Fit the weights by which an index fuses its scores, on the held-out tasks."""

from __future__ import annotations

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from poj._utils.arrays import Floats
from poj.search import Index
from poj.search.fusion import WEIGHTS
from poj.vectors import Embedder
from scripts.sentences.validation import Tasks

_HOPELESS = 0.2
_L2 = 1e-6


def evidence(embedder: Embedder, pairs: list[tuple[str, str]]) -> Floats:
    """Index by query, by weight and by document: the right one comes last, and so loses ties."""
    index = Index([document for _, document in pairs], embedder)
    rows = []
    for right, (query, _) in enumerate(pairs):
        scores = index.hybrid_scores(query)
        rolled = np.roll(scores.by_text, -1 - right, axis=1)
        rows.append(np.vstack([share * rolled for share in scores.gates]))
    return np.array(rows)


def fitted(tasks: list[Floats]) -> Floats:
    """Raise the right document's chance, with all tasks alike and no weight negative.

    `_HOPELESS` keeps queries that no weights can answer from deciding them.
    """

    def loss(weights: Floats) -> tuple[float, Floats]:
        total, slope = 0.0, np.zeros_like(weights)
        for task in tasks:
            chances = softmax(weights.astype(np.float32) @ task, axis=1)
            right = chances[:, -1]
            total -= np.log(right + _HOPELESS).mean(dtype=float)
            lead = task[:, :, -1] - np.einsum("qwd,qd->qw", task, chances)
            slope -= right / (right + _HOPELESS) @ lead / len(task)
        return float(total + _L2 * weights @ weights), slope + 2 * _L2 * weights

    limits = [(0, None)] * WEIGHTS.size
    best: Floats = minimize(loss, np.full(WEIGHTS.size, 5.0), jac=True, bounds=limits).x
    return best


def report(embedder: Embedder, tasks: Tasks) -> None:
    found = {name: evidence(embedder, pairs) for name, pairs in tasks.items()}
    best = fitted(list(found.values()))
    print(
        "The best weights for poj/search/fusion.py:", best.reshape(WEIGHTS.shape).round(1).tolist()
    )
    for name, task in found.items():
        now, then = (
            (one.ravel() @ task).argmax(axis=1) == len(task) - 1 for one in (WEIGHTS, best)
        )
        print(f"{name:18} Index: right first {now.mean():.3f}, and with those {then.mean():.3f}")
