"""Vectors from counts of the words just before and just after each word."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy import sparse

from poj._utils.arrays import Floats, principal_axes
from poj.vectors.tokenized import TokenizedCorpus

_WEIGHT_BY_DISTANCE = {1: 1.0, 2: 0.5}
_CONTEXT_SMOOTHING = 0.75
_SPARE_DIMENSIONS = 40


def context_vectors(corpus: TokenizedCorpus, dimensions: int, seed: int) -> Floats:
    """Left and right are kept apart, so these see the word order that Word2Vec ignores."""
    following = _following_counts(corpus)
    contexts = sparse.hstack([following, following.T], format="csr")
    return factorised(_positive_information(contexts), dimensions, seed)


def _following_counts(corpus: TokenizedCorpus) -> Any:
    shape = (len(corpus.words),) * 2
    total = sparse.csr_array(shape, dtype=np.float32)
    for rows, owners in corpus.blocks():
        known = corpus.is_known(rows)
        for gap, weight in _WEIGHT_BY_DISTANCE.items():
            pairs = known[:-gap] & known[gap:] & (owners[:-gap] == owners[gap:])
            weights = np.full(np.count_nonzero(pairs), weight, np.float32)
            total += sparse.csr_array((weights, (rows[:-gap][pairs], rows[gap:][pairs])), shape)
    return total


def _positive_information(counts: Any) -> Any:
    """Replace counts, in place, by positive pointwise mutual information."""
    contexts = counts.sum(axis=0) ** _CONTEXT_SMOOTHING
    words = np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    counts.data *= contexts.sum() / contexts[counts.indices] / words
    counts.data = np.maximum(np.log(counts.data), 0)
    counts.eliminate_zeros()
    return counts


def factorised(matrix: Any, dimensions: int, seed: int) -> Floats:
    """Project a sparse matrix's rows on its strongest directions, by a randomised SVD.

    Orthogonalising through the small Gram matrix is what makes this faster than scikit-learn's.
    """
    width = dimensions + _SPARE_DIMENSIONS
    start = np.random.default_rng(seed).standard_normal((matrix.shape[1], width), np.float32)
    rows: Floats = matrix @ start
    for _ in range(2):
        columns = matrix.T @ rows
        axes, energies = principal_axes(columns, width)
        if not len(energies):
            return np.zeros((matrix.shape[0], 1), np.float32)
        rows = matrix @ (columns @ (axes / np.sqrt(energies)))
    return rows @ principal_axes(rows, dimensions)[0]
