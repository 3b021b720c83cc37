"""Find the rows closest to a vector, exactly, while reading a quarter of the bytes."""

from __future__ import annotations

from functools import cached_property
from math import isfinite

import numpy as np

from poj._utils.arrays import Floats, Integers, Mask, highest, row_lengths
from poj.errors import InputError

_LARGEST_BYTE = 127
_ROWS_IN_CACHE = 512
_STRETCHES_EACH = 16


class NearestRows:
    """Rows rounded to bytes rule out all but a few, which are then scored in full."""

    def __init__(self, matrix: Floats) -> None:
        self._matrix = matrix
        self.lengths = row_lengths(matrix)
        self._has_answered = False

    def closest(self, vector: Floats, count: int) -> tuple[Integers, Floats]:
        """Return the `count` rows with the highest cosines, best first, and those cosines."""
        direction = np.asarray(vector, np.float32)
        shape, length = self._matrix.shape[1:], float(np.vdot(direction, direction)) ** 0.5
        if direction.shape != shape or not isfinite(length):
            raise InputError(f"Expected a vector of {shape[0]} finite numbers.")
        direction = direction / (length or 1)
        # Rounding takes as long as many queries, so a command that asks once goes without.
        is_narrowed = self._has_answered and count < len(self._matrix)
        rows = self._candidates(direction, count) if is_narrowed else slice(None)
        self._has_answered = True
        # For one vector, BLAS's threads gain nothing and stall on a busy machine.
        scores = np.einsum("ij,j->i", self._matrix[rows], direction) / self.lengths[rows]
        if isinstance(rows, slice):
            rows = best = highest(scores, count)
        else:
            rows = rows[best := (-scores).argsort(kind="stable")[:count]]
        return rows, np.minimum(np.maximum(scores[best], -1), 1)

    @cached_property
    def _rounded(self) -> tuple[Integers, float, float]:
        """The unit rows as bytes, the worth of a byte's step, and the longest error."""
        matrix, lengths = self._matrix, self.lengths
        step = _step(np.maximum(matrix.max(axis=1), -matrix.min(axis=1)) / lengths)
        rows, error = np.empty(matrix.shape, np.int8), 0.0
        for start in range(0, len(rows), _ROWS_IN_CACHE):
            block = slice(start, start + _ROWS_IN_CACHE)
            rows[block], own = _in_steps(matrix[block] / lengths[block, None], step)
            error = max(error, own)
        return rows, step, error

    def _candidates(self, direction: Floats, count: int) -> Integers:
        from simsimd import dot

        rows, row_step, row_error = self._rounded
        step = _step(np.abs(direction))
        query, error = _in_steps(direction, step)
        scores = np.asarray(dot(rows, query))
        # That many rows reach the `count`th highest peak, which is quicker to find than their own.
        stretches = np.arange(0, len(rows), max(1, len(rows) // (_STRETCHES_EACH * count)))
        reached = np.partition(np.maximum.reduceat(scores, stretches), -count)[-count]
        # No cosine is further than this from its estimate.
        bound = row_error + error + row_error * error
        is_close: Mask = scores >= reached - 2 * bound / (step * row_step)
        return is_close.nonzero()[0]


def _step(sizes: Floats) -> float:
    return (float(sizes.max()) or 1) / _LARGEST_BYTE


def _in_steps(directions: Floats, step: float) -> tuple[Integers, float]:
    """Return the nearest bytes, and the length of the longest error."""
    exact = directions / step
    whole = np.rint(exact)
    exact -= whole
    return whole.astype(np.int8), float(np.vecdot(exact, exact).max()) ** 0.5 * step + 1e-5
