"""Align one model's vectors with another's, by orthogonal Procrustes."""

from __future__ import annotations

import numpy as np

from poj._utils.arrays import Floats, Integers, unit_rows
from poj.errors import InputError
from poj.vectors.vocabulary import Vocabulary

ANCHORS = 5000  # How many of the commonest shared words two models are compared by.


def shared_rows(first: Vocabulary, second: Vocabulary) -> tuple[Integers, Integers]:
    """Return each model's rows for the words that both have, the commonest first."""
    pairs = [(row, second.rows[word]) for word, row in first.rows.items() if word in second.rows]
    if len(pairs) < 2:
        raise InputError(
            "The two models share too few words to be compared. "
            "Train both with the same tokenizer settings."
        )
    ours, theirs = np.array(pairs).T
    order = np.argsort(-np.minimum(first.counts[ours], second.counts[theirs]), kind="stable")
    return ours[order], theirs[order]


def rotation(source: Floats, target: Floats, rows: tuple[Integers, Integers]) -> Floats:
    """Return the rotation that best lays the `shared_rows` of two matrices together."""
    one, other = source[rows[0][:ANCHORS]], target[rows[1][:ANCHORS]]
    left, _, right = np.linalg.svd(unit_rows(one).T @ unit_rows(other), full_matrices=False)
    return np.asarray(left @ right, np.float32)
