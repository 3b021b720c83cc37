"""Fit the linear parts, and stack them by their out-of-fold scores."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from poj.classifier.data.examples import Examples
from poj.classifier.data.splits import Plan
from poj.classifier.linear import solvers
from poj.classifier.linear.matrices import DesignMatrix
from poj.classifier.linear.solvers import Weights
from poj.classifier.recipe import Recipe
from poj.classifier.stacking import Stacker, fit_stacker, log_loss
from poj.features.spans import Array

# Each part's prior weight in the stack.
_PRIORS = {
    "words": 1.0,
    "characters": 1.0,
    "sentences": 0.75,
    "vectors": 0.5,
    "polarity": 1.0,
    "spelling": 1.0,
}
_USUAL_SCALE = 3.0
_STACKING_L2 = 3.0
_TEXTS_OF_TRUST = 25
# Kernel ridge regression takes cubic time, and naive Bayes ratios need many texts,
# and more with over ten labels.
_MOST_FOR_RIDGE, _FEWEST_FOR_SVM = 4000, 500
# Features of the spelling tie a model to that spelling, so they must cut the loss by this much.
_SPELLING_MUST_SAVE = 0.08


Solver = Callable[[Any, Examples, Array], Weights]


class BaseModel(NamedTuple):
    """One linear model of one part, with its prior weight in the stack.

    `scores` has a row for each example, out of fold or NaN. `weights` are fitted on all of them.
    """

    part: str
    prior: float
    scores: Array
    weights: Weights


class LinearFit(NamedTuple):
    """Calibrated weights for each part. `logits` has a row for each example, as in `BaseModel`."""

    weights: dict[str, Array]
    bias: Array
    logits: Array


def fit_linear(
    designs: Mapping[str, DesignMatrix], examples: Examples, plan: Plan, recipe: Recipe
) -> LinearFit:
    """Fit on every usable row, with the parts and calibration that did best out of fold."""
    models = [
        BaseModel(part, share * _PRIORS[part], *_cross_fit(solver, design.matrix, examples, plan))
        for part, design in designs.items()
        for solver, share in _solvers(part, design.matrix, examples, len(plan.usable))
    ]
    stacker, loss = _stack(models, examples.targets)
    if recipe.parts is None and "spelling" in designs:
        others = [model for model in models if model.part != "spelling"]
        other_stacker, other_loss = _stack(others, examples.targets)
        if loss >= min(other_loss * (1 - _SPELLING_MUST_SAVE), other_loss - 3):
            models, stacker = others, other_stacker
    weights: dict[str, Array] = {}
    bias = stacker.bias
    for model, share in zip(models, stacker.weights, strict=True):
        if share > 0 or recipe.parts:
            weights[model.part] = weights.get(model.part, 0) + share * model.weights.matrix
            bias = bias + share * model.weights.bias
    return LinearFit(weights, bias, stacker.apply([model.scores for model in models]))


def _solvers(
    part: str, matrix: Any, examples: Examples, size: int
) -> Iterator[tuple[Solver, float]]:
    """Yield the solvers that suit a part, each with its share of the part's prior."""
    chosen: list[Solver] = []
    if not sparse.issparse(matrix):
        chosen.append(solvers.polarity_ridge if part == "polarity" else solvers.vector_ridge)
    else:
        if len(examples.targets) <= _MOST_FOR_RIDGE:
            chosen.append(partial(solvers.kernel_ridge, solvers.gram_matrix(matrix)))
        if not chosen or size >= _FEWEST_FOR_SVM * max(1, len(examples.labels) / 10):
            chosen.append(solvers.nb_svm)
    yield from ((solver, 1 / len(chosen)) for solver in chosen)
    if examples.is_rating and part != "spelling":
        yield solvers.ordinal_ridge, 0.5


def _cross_fit(
    solver: Solver, matrix: Any, examples: Examples, plan: Plan
) -> tuple[Array, Weights]:
    scores = np.full((len(examples.targets), len(examples.labels)), np.nan)
    final = solver(matrix, examples, plan.usable)
    for train, held_out in plan.splits:
        weights = final if len(train) == len(plan.usable) else solver(matrix, examples, train)
        scores[held_out] = matrix[held_out] @ weights.matrix + weights.bias
    return scores, final


def _stack(models: Sequence[BaseModel], targets: Array) -> tuple[Stacker, float]:
    """First find the scale of the models' usual sum, then let each depart from its share."""
    priors = _USUAL_SCALE * np.array([model.prior for model in models])
    rows = np.flatnonzero(~np.isnan(models[0].scores[:, 0]))
    scores, truth = [model.scores[rows] for model in models], targets[rows]
    usual = Stacker(priors, np.zeros(models[0].scores.shape[1]))
    if not len(rows):
        return usual, 0.0
    scale = fit_stacker([usual.apply(scores)], truth, [1.0]).weights[0]
    # A few dozen texts can score badly by chance, which would leave only the bias.
    priors = priors * max(scale, _TEXTS_OF_TRUST / (_TEXTS_OF_TRUST + len(truth)))
    l2 = _STACKING_L2 / priors.mean() ** 2
    stacker = fit_stacker(scores, truth, priors.tolist(), l2)
    return stacker, log_loss(stacker.apply(scores), truth)
