"""Find the rows closest to a vector, exactly, while reading a quarter of the bytes."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from poj.arrays import Floats, Integers, highest, row_lengths, unit_rows

_LARGEST_BYTE = 127


class NearestRows:
    """Rows rounded to bytes rule out all but a few, which are then scored in full."""

    def __init__(self, matrix: Floats) -> None:
        self._matrix = matrix
        self.lengths = row_lengths(matrix)
        self._has_answered = False

    def closest(self, vector: Floats, count: int) -> tuple[Integers, Floats]:
        """Return the `count` rows with the highest cosines, best first, and those cosines."""
        direction = unit_rows(np.asarray(vector, np.float32))
        # Rounding takes as long as many queries, so a command that asks once goes without.
        is_narrowed = self._has_answered and count < len(self._matrix)
        rows = self._candidates(direction, count) if is_narrowed else slice(None)
        self._has_answered = True
        # For one vector, BLAS's threads gain nothing and stall on a busy machine.
        scores = np.einsum("ij,j->i", self._matrix[rows], direction) / self.lengths[rows]
        best = highest(scores, count)
        return best if isinstance(rows, slice) else rows[best], scores[best].clip(-1, 1)

    @cached_property
    def _bytes(self) -> tuple[Integers, Floats, float]:
        return _rounded(self._matrix / self.lengths[:, None])

    def _candidates(self, direction: Floats, count: int) -> Integers:
        from simsimd import cdist

        rows, scales, row_error = self._bytes
        query, (scale,), error = _rounded(direction[None].copy())
        scores = np.asarray(cdist(query, rows, "dot", out_dtype="float32"))[0] * scales
        # No cosine is further than this from its estimate.
        bound = row_error + error + row_error * error
        least = np.partition(scores, -count)[-count] - 2 * bound / scale
        return np.flatnonzero(scores >= least)


def _rounded(directions: Floats) -> tuple[Integers, Floats, float]:
    """Return rows of bytes, their scales and the longest error. The input is overwritten."""
    peaks = np.maximum(directions.max(axis=1), -directions.min(axis=1))
    scales = (np.where(peaks > 0, peaks, 1) / _LARGEST_BYTE).astype(np.float32)
    directions /= scales[:, None]
    rows = np.rint(directions, out=np.empty(directions.shape, np.int8), casting="unsafe")
    directions -= rows
    errors = np.sqrt(np.einsum("ij,ij->i", directions, directions)) * scales
    return rows, scales, float(errors.max()) + 1e-5
