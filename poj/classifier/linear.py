"""The hybrid's linear half: n-grams and the mean word vector, solved exactly by scikit-learn."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge
from sklearn.svm import LinearSVC

from poj.classifier.blending import Blend, fit_blend, log_loss
from poj.classifier.encoding import Featurizer, batch_slices
from poj.classifier.examples import Examples, Plan
from poj.classifier.ngrams import NgramTable
from poj.classifier.spans import Array

_MOST_NGRAMS = 300_000
_MOST_WEIGHTS = 5_000_000
_SMOOTHING = 0.3
# Features of the spelling tie a model to that spelling, so they must cut the loss by this much.
_SPELLING_MUST_SAVE = 0.08


class Weights(NamedTuple):
    """A column for each label."""

    matrix: Array
    bias: Array


class Expert(NamedTuple):
    """One linear model: what it reads, how it is fitted, and its likely share in the blend."""

    reads: str
    features: Any
    fit: Callable[[Any, Array], Weights]
    prior: float


class LinearModel(NamedTuple):
    """Calibrated weights. `logits` has a row for each example: out of fold, or NaN."""

    table: NgramTable
    ngram_weights: Array
    vector_weights: Array | None
    bias: Array
    logits: Array


def fit_linear(
    examples: Examples, plan: Plan, featurizer: Featurizer, matrix: Array | None, spelling: str
) -> LinearModel:
    """Fit on every usable row, with the features and calibration that did best out of fold."""
    table, bags = _bags(examples, plan, featurizer, spelling == "auto" and bool(plan.splits))
    means = None if matrix is None else _mean_vectors(examples, featurizer, matrix)
    canonical = table.canonical_part()
    experts = _experts(examples, bags[:, : len(canonical.keys)], means)
    blend, logits, loss = _cross_validate(experts, examples, plan)
    chosen = canonical
    if table.reads_spelling:
        written = _experts(examples, bags, means)
        written_blend, written_logits, written_loss = _cross_validate(written, examples, plan)
        if written_loss < min(loss * (1 - _SPELLING_MUST_SAVE), loss - 3):
            chosen, experts, blend, logits = table, written, written_blend, written_logits
    sums: dict[str, Array] = {}
    bias = blend.bias
    for expert, share in zip(experts, blend.weights, strict=True):
        weights = expert.fit(expert.features[plan.usable], examples.targets[plan.usable])
        sums[expert.reads] = sums.get(expert.reads, 0) + share * weights.matrix
        bias = bias + share * weights.bias
    return LinearModel(chosen, sums["ngrams"], sums.get("vectors"), bias, logits)


def _bags(
    examples: Examples, plan: Plan, featurizer: Featurizer, with_spelling: bool
) -> tuple[NgramTable, Any]:
    def counted(texts: Sequence[str]) -> Any:
        for part in batch_slices(texts):
            encoded = featurizer.encode(examples.tokens[part])
            yield encoded.ngrams(texts[part] if with_spelling else None), len(texts[part])

    usable = examples.texts[: len(plan.usable)]
    limit = min(_MOST_NGRAMS, _MOST_WEIGHTS // len(examples.labels))
    table = NgramTable.fit((counts for counts, _ in counted(usable)), len(usable), limit)
    blocks = []
    for counts, size in counted(examples.texts):
        ids, values, spans = table.weigh(counts, size)
        layout = values, ids - 1, np.append(spans.starts, len(ids))
        blocks.append(sparse.csr_matrix(layout, shape=(size, len(table.keys)), dtype=float))
    return table, sparse.vstack(blocks, format="csr")


def _mean_vectors(examples: Examples, featurizer: Featurizer, matrix: Array) -> Array:
    encoded = featurizer.encode(examples.tokens)
    ids, spans = encoded.ids, encoded.id_spans
    layout = 1 / spans.lengths[spans.owners()], ids, np.append(spans.starts, len(ids))
    means: Array = sparse.csr_matrix(layout, shape=(len(spans.starts), len(matrix))) @ matrix
    return means


def _experts(examples: Examples, bags: Any, means: Array | None) -> list[Expert]:
    identity = np.eye(len(examples.labels))
    experts = [Expert("ngrams", bags, partial(_fit_margins, len(examples.labels)), 3.0)]
    if means is not None:
        experts.append(Expert("vectors", means, partial(_fit_scaled, identity), 2.0))
    if examples.is_rating:
        # With a bias for each label, logits that are linear in the stars make an ordinal model.
        stars = np.array(list(map(float, examples.labels)))
        stars = (stars - stars.mean()) / stars.std()
        experts.append(Expert("ngrams", bags, partial(_fit_stars, stars), 1.0))
    return experts


def _cross_validate(
    experts: Sequence[Expert], examples: Examples, plan: Plan
) -> tuple[Blend, Array, float]:
    targets, priors = examples.targets, [expert.prior for expert in experts]
    scores = np.full((len(experts), len(targets), len(examples.labels)), np.nan)
    if not plan.splits:
        return Blend(np.array(priors), np.zeros(len(examples.labels))), scores[0], 0.0
    for train, held_out in plan.splits:
        for expert, own_scores in zip(experts, scores, strict=True):
            weights = expert.fit(expert.features[train], targets[train])
            own_scores[held_out] = expert.features[held_out] @ weights.matrix + weights.bias
    rows = np.concatenate([split.held_out for split in plan.splits])
    blend = fit_blend(list(scores[:, rows]), targets[rows], priors)
    logits = blend.apply(list(scores))
    return blend, logits, log_loss(logits[rows], targets[rows])


def _fit_margins(labels: int, bags: Any, targets: Array) -> Weights:
    """One SVM a label, on features scaled by their naive Bayes ratio (Wang and Manning, 2012)."""
    columns, biases = [], []
    everywhere = bags.getnnz(axis=0)
    for label in range(labels == 2, labels):
        inside = bags[targets == label].getnnz(axis=0)
        scales = _ratio_scales(inside, everywhere - inside)
        scaled = sparse.csr_matrix(
            (bags.data * scales[bags.indices], bags.indices, bags.indptr), shape=bags.shape
        )
        machine = LinearSVC(C=1, dual=True, tol=0.01, class_weight="balanced", random_state=0)
        machine.fit(scaled, targets == label)
        columns.append(machine.coef_[0] * scales)
        biases.append(machine.intercept_[0])
    spread = np.array([[-0.5, 0.5]]) if labels == 2 else np.eye(labels)
    return Weights(np.transpose(columns) @ spread, np.array(biases) @ spread)


def _ratio_scales(inside: Array, outside: Array) -> Array:
    # Smoothing in proportion to size keeps a small label's absent features near a ratio of one.
    share = (inside.sum() + 1) / (inside.sum() + outside.sum() + 2)
    ratios = (inside / share + _SMOOTHING) / (outside / (1 - share) + _SMOOTHING)
    scales: Array = 0.25 + np.abs(np.log(ratios))
    return scales


def _fit_scaled(one_hot: Array, means: Array, targets: Array) -> Weights:
    """Ridge regression, shrunk in proportion to the vectors' own spread."""
    ridge = Ridge(alpha=2 * means.var(axis=0).sum() + 1e-6).fit(means, one_hot[targets])
    return Weights(ridge.coef_.T, ridge.intercept_ - one_hot[targets].mean(axis=0))


def _fit_stars(stars: Array, bags: Any, targets: Array) -> Weights:
    ridge = Ridge(alpha=0.5).fit(bags, stars[targets])
    return Weights(np.outer(ridge.coef_, stars), ridge.intercept_ * stars)
