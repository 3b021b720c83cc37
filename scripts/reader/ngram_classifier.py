"""Weigh the n-grams of short texts, by logistic regression and by language models."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from poj.reader.learned.hashing import BOUNDARY
from poj.reader.learned.language_ngrams import FINE_STEPS
from poj.reader.units import Array
from scripts.reader.kneser_ney import count_ngrams, gains_and_backoffs
from scripts.reader.packing import hash_table, rounded

_LEAST_USES = 3
_SMOOTHING = 0.5
_UNSEEN = -14.0  # the log-probability of a character that the text lacks
_BIAS_SCALE = 3  # liblinear penalises the bias as it does a weight, so it is scaled up.


class Ngrams(NamedTuple):
    """Each n-gram's hash, how often it was seen, and its row of weights."""

    hashes: Array
    uses: Array
    weights: Array


class NgramCounts:
    """A row for each text, and a column for each n-gram that is not rare."""

    def __init__(self, hashes: Array, owners: Array) -> None:
        """`owners` numbers the text that each column of `hashes` lies in."""
        rows = np.broadcast_to(owners.astype(np.int32), hashes.shape)[hashes > 0]
        found, columns, uses = np.unique(
            hashes[hashes > 0], return_inverse=True, return_counts=True
        )
        counts = sparse.csr_matrix((np.ones(len(columns)), (rows, columns)))
        counts.resize(owners[-1], len(found))
        is_kept = uses >= _LEAST_USES
        self._counts, self._hashes, self._uses = counts[:, is_kept], found[is_kept], uses[is_kept]

    def fit(
        self, weights: Array, inverse_penalty: float, bayes_share: float, has_bias: bool
    ) -> tuple[Array, float]:
        """Weigh the n-grams, for texts of positive weight against those of negative weight.

        Counts are scaled by their naive Bayes ratio, which lets telling n-grams move most.
        """
        counts, weights = self._counts[weights != 0], weights[weights != 0]
        ours, theirs = (counts.T @ (side * weights).clip(0) for side in (1, -1))
        odds = (ours + 1) / (theirs + 1) * (theirs + 1).sum() / (ours + 1).sum()
        scales = 0.3 + np.abs(np.log(odds)) / 2
        model = LogisticRegression(
            C=inverse_penalty,
            fit_intercept=has_bias,
            intercept_scaling=_BIAS_SCALE,
            solver="liblinear",
            dual=True,
            tol=0.1,
            random_state=0,
        )
        model.fit(counts.multiply(scales).tocsr(), weights > 0, np.abs(weights))
        # The regression leaves rare n-grams almost no say. Naive Bayes gives them some.
        balance = ours.sum() / theirs.sum()
        ratios = np.log((ours / balance + _SMOOTHING) / (theirs + _SMOOTHING))
        return model.coef_[0] * scales + bayes_share * ratios, float(np.sum(model.intercept_))

    def weighing(self, weights: Array) -> Ngrams:
        return Ngrams(self._hashes, self._uses, weights)


def language_model(symbols: Array, weights: Array, longest: int) -> Ngrams:
    """Return a Kneser-Ney model as weights, whose sum over a text's n-grams is its log-likelihood.

    Each symbol is counted from that of an unseen one, which the table has no place for.
    """
    # Read backwards, an n-gram has the hash that `run_hashes` gives it.
    levels = count_ngrams(symbols[::-1], weights[::-1], np.zeros(len(symbols)), BOUNDARY)[:longest]
    gains, backoffs = gains_and_backoffs(levels)
    gains[0] -= _UNSEEN
    hashes, uses = zip(*((level.hashes, level.uses) for level in levels), strict=True)
    sums = np.concatenate(gains) + np.concatenate(backoffs)
    return Ngrams(np.concatenate(hashes), np.concatenate(uses), sums[:, None])


def ngram_table(parts: list[Ngrams], most: int) -> dict[str, Array]:
    """Add up the weights, which start in the first column. Store the n-grams that matter most."""
    hashes = np.unique(np.concatenate([part.hashes for part in parts]))
    weights = np.zeros((len(hashes), max(part.weights.shape[1] for part in parts)), np.float32)
    uses = np.zeros(len(hashes))
    for part in parts:
        rows = hashes.searchsorted(part.hashes)
        weights[rows, : part.weights.shape[1]] += part.weights
        uses[rows] = np.maximum(uses[rows], part.uses)
    steps = rounded(FINE_STEPS * weights)
    worth = np.abs(steps).max(1) * np.sqrt(uses)
    kept = np.argsort(-worth, kind="stable")[:most]
    kept = kept[worth[kept] > 0]
    return hash_table(hashes[kept], weights=steps[kept])
