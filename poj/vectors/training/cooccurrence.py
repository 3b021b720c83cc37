"""Count-based vectors: the SVD of each word's positive PMI with the words just beside it."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from poj._utils.arrays import Floats
from poj.vectors.training.tokenized import TokenizedCorpus

_WEIGHT_BY_DISTANCE = {1: 1.0, 2: 0.5}
_CONTEXT_SMOOTHING = 0.75
_OVERSAMPLES = 40


def context_vectors(corpus: TokenizedCorpus, dimensions: int, seed: int) -> Floats:
    """Left and right are kept apart, so these see the word order that Word2Vec ignores."""
    following = _following_counts(corpus)
    contexts = sparse.hstack([following, following.T], format="csr")
    left, strengths, _ = randomized_svd(
        _positive_pmi(contexts),
        dimensions,
        n_oversamples=_OVERSAMPLES,
        n_iter=1,
        power_iteration_normalizer="none",
        random_state=seed,
    )
    return np.asarray(left * strengths, np.float32)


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
