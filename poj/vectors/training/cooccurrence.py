"""Count-based vectors: the SVD of each word's positive PMI with the words just beside it."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy import sparse

from poj._utils.arrays import Floats, principal_axes
from poj.vectors.training.tokenized import TokenizedCorpus

_WEIGHT_BY_DISTANCE = {1: 1.0, 2: 0.5}
_CONTEXT_SMOOTHING = 0.75
_OVERSAMPLES = 40


def context_vectors(corpus: TokenizedCorpus, dimensions: int, seed: int) -> Floats:
    """Left and right are kept apart, so these see the word order that Word2Vec ignores."""
    following = _following_counts(corpus)
    contexts = sparse.hstack([following, following.T], format="csr")
    return _randomised_svd(_positive_pmi(contexts), dimensions, seed)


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


def _positive_pmi(counts: Any) -> Any:
    """Replace counts, in place, by positive pointwise mutual information."""
    contexts = counts.sum(axis=0) ** _CONTEXT_SMOOTHING
    words = np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    counts.data *= contexts.sum() / contexts[counts.indices] / words
    counts.data = np.maximum(np.log(counts.data), 0)
    counts.eliminate_zeros()
    return counts


def _randomised_svd(matrix: Any, dimensions: int, seed: int) -> Floats:
    """Project a sparse matrix's rows on its strongest directions, by a randomised SVD.

    Importing scikit-learn's would add over a quarter to the training of a small corpus.
    """
    width = dimensions + _OVERSAMPLES
    start = np.random.default_rng(seed).standard_normal((matrix.shape[1], width), np.float32)
    rows: Floats = matrix @ start
    for _ in range(2):  # Power iterations, orthogonalised through the small Gram matrix.
        columns = matrix.T @ rows
        axes, energies = principal_axes(columns, width)
        if not len(energies):
            return np.zeros((matrix.shape[0], 1), np.float32)
        rows = matrix @ (columns @ (axes / np.sqrt(energies)))
    return rows @ principal_axes(rows, dimensions)[0]
