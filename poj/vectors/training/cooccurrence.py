"""Counts of words near each other: vectors from their positive PMI, and each word's partners."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse

from poj._utils.arrays import Floats, Integers, principal_axes
from poj.vectors.associations import STEPS_PER_NAT, Associations
from poj.vectors.training.tokenized import TokenizedCorpus

_WEIGHT_BY_DISTANCE = {1: 1.0, 2: 0.5}
_CONTEXT_SMOOTHING = 0.75
_OVERSAMPLES = 40
_ASSOCIATION_WINDOW = 4
# Added to the count that chance would give a pair, so that a few meetings of rare words say little.
_PRIOR_MEETINGS = 3
_WEAKEST_PMI = 0.5


def context_vectors(corpus: TokenizedCorpus, dimensions: int, seed: int) -> Floats:
    """Left and right are kept apart, so these see the word order that Word2Vec ignores."""
    following = _following_counts(corpus, _WEIGHT_BY_DISTANCE)
    contexts = sparse.hstack([following, following.T], format="csr")
    return _randomised_svd(_positive_pmi(contexts), dimensions, seed)


def associations(corpus: TokenizedCorpus, rows: Integers, size: int) -> Associations:
    """Find each word's partners, for vectors of `size` words.

    `rows` has the row there of each of the corpus's words, or -1 for one that is left out.
    """
    following = _following_counts(corpus, dict.fromkeys(range(1, _ASSOCIATION_WINDOW + 1), 1.0))
    meetings = following + following.T
    totals = meetings.sum(axis=1, dtype=float)
    meetings.data[meetings.data <= _PRIOR_MEETINGS] = 0
    meetings.eliminate_zeros()
    pairs = meetings.tocoo()
    by_chance = totals[pairs.row] * totals[pairs.col] / max(totals.sum(), 1)
    pmi = np.log(pairs.data / (by_chance + _PRIOR_MEETINGS))
    first, second = rows[pairs.row], rows[pairs.col]
    kept = (pmi >= _WEAKEST_PMI) & (first >= 0) & (second >= 0) & (first != second)
    steps = np.rint(pmi[kept] * STEPS_PER_NAT).astype(np.uint8)
    table = sparse.csr_array((steps, (first[kept], second[kept])), (size, size))
    return Associations(table.indptr, table.indices, table.data)


def merged(earlier: Associations, later: Associations) -> Associations:
    """Give each pair the higher of its two PMIs. `later` may have further words."""
    size = len(later.bounds) - 1
    first, second = (
        sparse.csr_array(
            (steps, partners, np.pad(bounds, (0, size + 1 - len(bounds)), "edge")), (size, size)
        )
        for bounds, partners, steps in (earlier, later)
    )
    table = first.maximum(second)
    return Associations(table.indptr, table.indices, table.data)


def _following_counts(corpus: TokenizedCorpus, weight_by_distance: Mapping[int, float]) -> Any:
    shape = (len(corpus.words),) * 2
    total = sparse.csr_array(shape, dtype=np.float32)
    for rows, owners in corpus.blocks():
        known = corpus.is_known(rows)
        for gap, weight in weight_by_distance.items():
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
