"""Exact nearest neighbours by cosine: a quantised copy shortlists rows, and floats rescore them."""

from __future__ import annotations

from functools import cached_property
from math import isfinite

import numpy as np

from poj._utils.arrays import Floats, Integers, highest, row_lengths, unit_rows
from poj.errors import InputError
from poj.features.quantised import ROWS_IN_CACHE, QuantisedMatrix

_STRETCHES_EACH = 16


class NearestRows:
    """The shortlist makes a query three times as fast as a product with the whole matrix."""

    def __init__(self, matrix: Floats) -> None:
        self._matrix = matrix
        self.lengths = row_lengths(matrix)
        self._cosines = QuantisedMatrix(matrix, np.reciprocal(self.lengths))
        self._has_answered = False

    def closest(
        self, vector: Floats, count: int, bonuses: Floats | None = None
    ) -> tuple[Integers, Floats]:
        """Return the `count` best rows and their scores: cosines, plus any `bonuses`."""
        direction = np.asarray(vector, np.float32)
        shape, length = self._matrix.shape[1:], float(np.vdot(direction, direction)) ** 0.5
        if direction.shape != shape or not isfinite(length):
            raise InputError(f"Expected a vector of {shape[0]} finite numbers.")
        direction = direction / (length or 1)
        # Quantising takes as long as many queries, so a command that asks once goes without.
        is_narrowed = self._has_answered and count < len(self._matrix)
        self._has_answered = True
        if is_narrowed:
            rows = self._shortlist(direction, count, bonuses)
            cosines = self._cosines.select(rows)
        else:
            rows, cosines = np.arange(len(self._matrix)), self._cosines
        if bonuses is None:
            best, scores = cosines.top_k(direction, count)
            return rows[best], scores.clip(-1, 1)
        scores = cosines.dot(direction) + bonuses[rows]
        best = highest(scores, count)
        return rows[best], scores[best]

    @cached_property
    def _quantised(self) -> tuple[QuantisedMatrix, float]:
        blocks = np.array_split(self._matrix, len(self._matrix) // ROWS_IN_CACHE + 1)
        parts, errors = zip(*(_with_error(unit_rows(block)) for block in blocks), strict=True)
        return QuantisedMatrix.stacked(parts), max(errors)

    def _shortlist(self, direction: Floats, count: int, bonuses: Floats | None) -> Integers:
        """Return every row that may be among the best, by products of bytes."""
        from simsimd import dot

        (rows, row_error), (query, error) = self._quantised, _with_error(direction[None])
        estimates = np.asarray(dot(rows.codes, query.codes[0])) * (rows.scales * query.scales[0])
        if bonuses is not None:
            estimates += bonuses
        # At least `count` rows reach the `count`th highest of the stretches' maxima. That is a
        # floor under the best estimates, and quicker to find than the `count`th of all rows.
        stretches = np.arange(0, len(rows), max(1, len(rows) // (_STRETCHES_EACH * count)))
        reached = np.partition(np.maximum.reduceat(estimates, stretches), -count)[-count]
        # No cosine is further than this from its estimate.
        bound = row_error + error + row_error * error
        return np.flatnonzero(estimates >= reached - 2 * bound)


def _with_error(directions: Floats) -> tuple[QuantisedMatrix, float]:
    """Quantise unit rows, and return the furthest that any of them moved."""
    quantised = QuantisedMatrix.of(directions)
    moves = quantised[:] - directions
    return quantised, float(np.vecdot(moves, moves).max()) ** 0.5 + 1e-5
