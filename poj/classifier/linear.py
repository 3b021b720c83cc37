"""Fit the linear parts, and weigh them by how they do on texts that they did not learn."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from poj.classifier.examples import Examples
from poj.classifier.experts import (
    Fit,
    Weights,
    ngram_margins,
    ngram_ridge,
    polarity_ridge,
    star_ridge,
    vector_ridge,
)
from poj.classifier.recipe import Recipe
from poj.classifier.splits import Plan
from poj.classifier.stacking import Blend, fit_blend, log_loss
from poj.classifier.views import View
from poj.features.spans import Array

# Each part's say before the held-out texts have had theirs.
_PRIORS = {
    "words": 1.0,
    "characters": 1.0,
    "sentences": 0.75,
    "vectors": 0.5,
    "polarity": 1.0,
    "spelling": 1.0,
}
_USUAL_SCALE = 3.0
_STIFFNESS = 3.0
# Ridge regression among the texts takes cubic time, and naive Bayes ratios need many texts,
# and more with over ten labels.
_MOST_FOR_RIDGE, _FEWEST_FOR_MARGINS = 4000, 500
# Features of the spelling tie a model to that spelling, so they must cut the loss by this much.
_SPELLING_MUST_SAVE = 0.08


class Expert(NamedTuple):
    """One linear model of one part, and its likely share in the blend."""

    part: str
    fit: Fit
    prior: float


class Trial(NamedTuple):
    """An expert's `scores` for each example, out of fold or NaN, and its final `weights`."""

    part: str
    prior: float
    scores: Array
    weights: Weights


class LinearFit(NamedTuple):
    """Calibrated weights for each part. `logits` has a row for each example, as in `Trial`."""

    weights: dict[str, Array]
    bias: Array
    logits: Array


def fit_linear(
    views: Mapping[str, View], examples: Examples, plan: Plan, recipe: Recipe
) -> LinearFit:
    """Fit on every usable row, with the parts and calibration that did best out of fold."""
    trials = [
        _try(expert, view, examples, plan)
        for part, view in views.items()
        for expert in _experts(part, view, examples, len(plan.usable))
    ]
    blend, loss = _weigh(trials, examples.targets)
    if recipe.parts is None and "spelling" in views:
        others = [trial for trial in trials if trial.part != "spelling"]
        other_blend, other_loss = _weigh(others, examples.targets)
        if loss >= min(other_loss * (1 - _SPELLING_MUST_SAVE), other_loss - 3):
            trials, blend = others, other_blend
    weights: dict[str, Array] = {}
    bias = blend.bias
    for trial, share in zip(trials, blend.weights, strict=True):
        if share > 0 or recipe.parts:
            weights[trial.part] = weights.get(trial.part, 0) + share * trial.weights.matrix
            bias = bias + share * trial.weights.bias
    return LinearFit(weights, bias, blend.apply([trial.scores for trial in trials]))


def _experts(part: str, view: View, examples: Examples, size: int) -> Iterator[Expert]:
    fits: list[Callable[[Any, Examples], Fit]] = [
        polarity_ridge if part == "polarity" else vector_ridge
    ]
    if sparse.issparse(view.matrix):
        fits = [ngram_ridge] * (len(examples.targets) <= _MOST_FOR_RIDGE)
        are_many = size >= _FEWEST_FOR_MARGINS * max(1, len(examples.labels) / 10)
        fits += [ngram_margins] * (are_many or not fits)
    for fit in fits:
        yield Expert(part, fit(view.matrix, examples), _PRIORS[part] / len(fits))
    if examples.is_rating and part != "spelling":
        yield Expert(part, star_ridge(view.matrix, examples), _PRIORS[part] / 2)


def _try(expert: Expert, view: View, examples: Examples, plan: Plan) -> Trial:
    scores = np.full((len(examples.targets), len(examples.labels)), np.nan)
    final = expert.fit(plan.usable)
    for train, held_out in plan.splits:
        weights = final if len(train) == len(plan.usable) else expert.fit(train)
        scores[held_out] = view.matrix[held_out] @ weights.matrix + weights.bias
    return Trial(expert.part, expert.prior, scores, final)


def _weigh(trials: Sequence[Trial], targets: Array) -> tuple[Blend, float]:
    """First find the scale of the experts' usual sum, then let each depart from its share."""
    priors = _USUAL_SCALE * np.array([trial.prior for trial in trials])
    rows = np.flatnonzero(~np.isnan(trials[0].scores[:, 0]))
    scores, truth = [trial.scores[rows] for trial in trials], targets[rows]
    usual = Blend(priors, np.zeros(trials[0].scores.shape[1]))
    if not len(rows):
        return usual, 0.0
    priors = priors * fit_blend([usual.apply(scores)], truth, [1.0]).weights[0]
    stiffness = _STIFFNESS / priors.mean() ** 2
    blend = fit_blend(scores, truth, priors.tolist(), stiffness)
    return blend, log_loss(blend.apply(scores), truth)
