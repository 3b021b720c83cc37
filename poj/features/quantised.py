"""A matrix quantised to 8 or 4 bits a number: look up rows, sum them, find the top k."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from poj._utils.arrays import Floats, Integers, highest, row_lengths

_LARGEST_CODE = {8: 127, 4: 7}
# Codes are widened to floats a block at a time, so that the floats never leave the cache.
ROWS_IN_CACHE = 512


@dataclass(frozen=True, eq=False)
class QuantisedMatrix:
    """Row `n` is `codes[n] * scales[n]`.

    The codes' type gives their width: int8 has one number a byte, and uint8 has two, a row's
    first half in the high bits. Codes of float32 are rows that were never rounded.

    >>> matrix = QuantisedMatrix.of(np.array([[127, 2.2], [0, -254]], np.float32))
    >>> matrix.codes.tolist(), matrix.scales.tolist(), matrix[np.array([1])].tolist()
    ([[127, 2], [0, -127]], [1.0, 2.0], [[0.0, -254.0]])
    """

    codes: NDArray[Any]
    scales: Floats

    @classmethod
    def of(cls, matrix: Floats) -> QuantisedMatrix:
        """Quantise to 8 bits, with each row's largest number kept exact (absmax)."""
        scales = np.abs(matrix).max(axis=1, initial=0) / _LARGEST_CODE[8]
        codes = np.rint(matrix / np.where(scales > 0, scales, 1)[:, None])
        return cls(codes.astype(np.int8), scales.astype(np.float32))

    @classmethod
    def keeping_lengths(cls, matrix: Floats, bits: Literal[8, 4] = 8) -> QuantisedMatrix:
        """Quantise with each row's length kept exact, so that unit rows still give cosines."""
        peaks = np.abs(matrix).max(axis=1, keepdims=True)
        rounded = np.rint(matrix * (_LARGEST_CODE[bits] / np.where(peaks > 0, peaks, 1)))
        codes, scales = rounded.astype(np.int8), row_lengths(matrix) / row_lengths(rounded)
        return cls(codes if bits == 8 else _packed(codes), scales)

    @classmethod
    def stacked(cls, parts: Iterable[QuantisedMatrix]) -> QuantisedMatrix:
        """Put matrices below one another. Those of 4 bits are widened to 8, which loses nothing."""
        codes, scales = zip(*((_unpacked(part.codes), part.scales) for part in parts), strict=True)
        return cls(np.concatenate(codes), np.concatenate(scales))

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def dimensions(self) -> int:
        return int(_unpacked(self.codes[:0]).shape[1])

    def __getitem__(self, rows: Integers | slice) -> Floats:
        """Look up rows, by a slice or an array of any shape. `matrix[:]` widens them all."""
        vectors = self._widened(rows)
        vectors *= self.scales[rows][..., None]
        return vectors

    def select(self, rows: Integers) -> QuantisedMatrix:
        """Return some rows, still quantised."""
        return QuantisedMatrix(self.codes[rows], self.scales[rows])

    def sums(self, rows: Integers, weights: Floats, sizes: Integers) -> Floats:
        """Sum each run of weighted rows: sizes [2, 1] give `w0 * r0 + w1 * r1` and `w2 * r2`.

        Runs of one size are summed together, as a stack of products. A sparse product would need
        SciPy and the whole matrix in floats, which doubles a cold start.
        """
        weights = weights * self.scales[rows]
        if len(sizes) == 1:
            return weights[None] @ self._widened(rows)
        sums = np.zeros((len(sizes), self.dimensions), np.float32)
        starts = sizes.cumsum() - sizes
        for size in set(sizes.tolist()) - {0}:
            alike = np.flatnonzero(sizes == size)
            step = -(-ROWS_IN_CACHE // size)
            for first in range(0, len(alike), step):
                runs = alike[first : first + step]
                places = starts[runs, None] + np.arange(size)
                sums[runs] = (weights[places][:, None] @ self._widened(rows[places]))[:, 0]
        return sums

    def dot(self, vector: Floats) -> Floats:
        """Return every row's dot product with a vector."""
        products = np.empty(len(self), np.float32)
        for start in range(0, len(self), ROWS_IN_CACHE):
            block = slice(start, start + ROWS_IN_CACHE)
            products[block] = _unpacked(self.codes[block]).astype(np.float32, copy=False) @ vector
        return products * self.scales

    def top_k(self, vector: Floats, k: int) -> tuple[Integers, Floats]:
        """Return the `k` rows with the highest dot products, best first, and those products."""
        products = self.dot(vector)
        rows = highest(products, k)
        return rows, products[rows]

    def save(self, codes_file: Path, scales_file: Path) -> None:
        np.save(codes_file, self.codes)
        np.save(scales_file, self.scales)

    @classmethod
    def load(cls, codes_file: Path, scales_file: Path) -> QuantisedMatrix:
        """Rows that were never rounded need no file of scales."""
        codes = np.load(codes_file)
        if codes.dtype.kind == "f":
            return cls(codes, np.ones(len(codes), np.float32))
        return cls(codes, np.load(scales_file).ravel())

    def _widened(self, rows: Integers | slice) -> Floats:
        # `take` is several times as fast as indexing by an array.
        codes = self.codes[rows] if isinstance(rows, slice) else self.codes.take(rows, axis=0)
        return _unpacked(codes).astype(np.float32)


def _packed(codes: NDArray[np.int8]) -> NDArray[np.uint8]:
    """Put two codes in each byte: the row [1, 2, -1, 7] becomes [0x1F, 0x27]."""
    high, low = np.hsplit(codes.view(np.uint8), 2)
    return np.asarray(high << 4 | low & 15, np.uint8)


def _unpacked(codes: NDArray[Any]) -> NDArray[Any]:
    if codes.dtype != np.uint8:
        return codes
    # With each code in a byte's high bits, a signed shift brings it down with its sign.
    return np.concatenate([codes, codes * np.uint8(16)], axis=-1).view(np.int8) >> 4
