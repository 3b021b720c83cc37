"""Small helpers for matrices whose rows are vectors."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


def row_lengths(matrix: Floats) -> Floats:
    """Return lengths that are safe to divide by: a row of zeros counts as 1."""
    lengths = np.sqrt(np.einsum("...i,...i->...", matrix, matrix))
    return np.where(lengths == 0, 1, lengths).astype(np.float32)


def unit_rows(matrix: Floats) -> Floats:
    return (matrix / row_lengths(matrix)[..., None]).astype(np.float32, copy=False)


def highest(scores: Floats, count: int) -> Integers:
    """Return the places of the `count` highest scores, best first. The earlier wins a tie."""
    if count >= len(scores):
        return np.argsort(-scores, kind="stable")
    last = -np.partition(-scores, count)[count]  # Negated, NaN sorts as the worst.
    places = np.flatnonzero(~(scores < last))
    return places[np.argsort(-scores[places], kind="stable")[:count]]


def principal_axes(matrix: Floats, count: int) -> tuple[Floats, Floats]:
    """Return up to `count` axes as columns, strongest first, and the energy along each."""
    energies, axes = np.linalg.eigh((matrix.T @ matrix).astype(np.float64))
    kept = np.flatnonzero(energies > energies[-1] * 1e-6)[::-1][:count]
    return axes[:, kept].astype(np.float32), energies[kept].astype(np.float32)
