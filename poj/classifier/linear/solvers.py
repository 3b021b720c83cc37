"""The linear models that can be fitted to some `rows` of a design matrix."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from scipy import linalg, sparse
from sklearn.linear_model import Ridge
from sklearn.svm import LinearSVC

from poj.classifier.data.examples import Examples
from poj.features.spans import Array

_SMOOTHING, _POWER = 0.3, 0.75
_NGRAM_L2, _VECTOR_L2 = 0.3, 2.0
# In a handful of texts, sentiment words line up with any labels by chance.
_POLARITY_L2 = 8.0


class Weights(NamedTuple):
    """A column for each label."""

    matrix: Array
    bias: Array


def gram_matrix(bags: Any) -> Array:
    """Each pair of rows' dot product. The 1 is a feature of every text, for the bias."""
    products: Array = (bags @ bags.T).toarray() + 1
    return products


def kernel_ridge(gram: Array, bags: Any, examples: Examples, rows: Array) -> Weights:
    """Ridge regression in its dual form, as the texts are far fewer than their n-grams."""
    wanted, shares = _balanced(examples, rows)
    system = gram[rows].take(rows, axis=1)
    system[np.diag_indices(len(rows))] += _NGRAM_L2 / shares
    cholesky = linalg.cho_factor(system.T, overwrite_a=True, check_finite=False)
    factors = linalg.cho_solve(cholesky, wanted, check_finite=False)
    return Weights(bags[rows].T @ factors, factors.sum(axis=0))


def vector_ridge(vectors: Array, examples: Examples, rows: Array) -> Weights:
    """Ridge regression, with a penalty in proportion to the vectors' variance."""
    ridge = Ridge(alpha=_VECTOR_L2 * float(vectors[rows].var(axis=0).sum()) + 1e-6)
    ridge.fit(vectors[rows], *_balanced(examples, rows))
    return Weights(ridge.coef_.T, ridge.intercept_)


def polarity_ridge(balances: Array, examples: Examples, rows: Array) -> Weights:
    """With no bias, so that a text without sentiment words gets no vote from their absence."""
    ridge = Ridge(_POLARITY_L2, fit_intercept=False).fit(balances[rows], *_balanced(examples, rows))
    return Weights(ridge.coef_.T, np.zeros(len(examples.labels)))


def _balanced(examples: Examples, rows: Array) -> tuple[Array, Array]:
    """Return centred one-hot rows, and the rows' weights, scaled so that all labels count alike."""
    targets, weights, labels = examples.targets[rows], examples.weights[rows], len(examples.labels)
    shares = weights * weights.sum() / labels / np.bincount(targets, weights)[targets]
    return np.eye(labels)[targets] - 1 / labels, shares


def nb_svm(bags: Any, examples: Examples, rows: Array) -> Weights:
    """One SVM a label, on features scaled by their naive Bayes ratio (Wang and Manning, 2012)."""
    bags, (wanted, shares) = bags[rows].astype(float), _balanced(examples, rows)
    labels = wanted.shape[1]
    presence = sparse.csr_matrix((np.ones(bags.nnz), bags.indices, bags.indptr), bags.shape)
    everywhere = shares @ presence
    columns, biases = [], []
    for label in range(labels == 2, labels):
        has_label = wanted[:, label] > 0
        inside = shares[has_label] @ presence[has_label]
        scales = _ratio_scales(inside, everywhere - inside)
        scaled = sparse.csr_matrix(
            (bags.data * scales[bags.indices], bags.indices, bags.indptr), shape=bags.shape
        )
        machine = LinearSVC(dual=True, tol=0.1, random_state=0)
        machine.fit(scaled, has_label, shares)
        columns.append(machine.coef_[0] * scales)
        biases.append(machine.intercept_[0])
    # Two labels have one SVM, whose score they share with opposite signs.
    spread = np.array([[-0.5, 0.5]]) if labels == 2 else np.eye(labels) / 2
    return Weights(np.transpose(columns) @ spread, np.array(biases) @ spread)


def _ratio_scales(inside: Array, outside: Array) -> Array:
    # Smoothing in proportion to size keeps a small label's absent features near a ratio of one.
    share = (inside.sum() + 1) / (inside.sum() + outside.sum() + 2)
    ratios = (inside / share + _SMOOTHING) / (outside / (1 - share) + _SMOOTHING)
    scales: Array = (0.25 + np.abs(np.log(ratios))) ** _POWER
    return scales


def ordinal_ridge(features: Any, examples: Examples, rows: Array) -> Weights:
    """With a bias for each label, logits that are linear in the stars make an ordinal model."""
    stars = np.array(list(map(float, examples.labels)))
    scaled = (stars - stars.mean()) / stars.std()
    ridge = Ridge(alpha=0.5)
    ridge.fit(features[rows], scaled[examples.targets[rows]], examples.weights[rows])
    return Weights(np.outer(ridge.coef_, scaled) / 4, ridge.intercept_ * scaled / 4)
