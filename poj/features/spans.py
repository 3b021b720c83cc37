"""Rows of unequal length, kept as stretches of one flat array."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Item = TypeVar("Item")


def rows_of(items: list[Item], bounds: Array) -> list[list[Item]]:
    """Cut a flat list into rows: the bounds 0, 2, 2, 3 cut `a b c` into `a b`, nothing and `c`."""
    return [items[start:end] for start, end in pairwise(bounds.tolist())]


@dataclass(frozen=True)
class Spans:
    """Where each row starts in a flat array, and how long it is."""

    starts: Array
    lengths: Array

    @classmethod
    def from_lengths(cls, lengths: ArrayLike) -> Spans:
        sizes = np.asarray(lengths, np.int64)
        return cls(sizes.cumsum() - sizes, sizes)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: Array) -> Spans:
        return Spans(self.starts[rows], self.lengths[rows])

    def owners(self) -> Array:
        """The row of each item, with the rows laid end to end."""
        return np.arange(len(self.lengths)).repeat(self.lengths)

    def sums(self, values: Array) -> Array:
        """Add up each row's whole numbers or booleans, along the last axis. No row may be empty."""
        return np.add.reduceat(values, self.starts, axis=-1, dtype=int)

    def split(self, parts: Array) -> Spans:
        """Cut each row into its number of nearly equal parts: 7 items in 3 give 2, 2 and 3."""
        groups = Spans.from_lengths(parts)
        owners = groups.owners()
        index = np.arange(len(owners)) - groups.starts[owners]
        lengths, counts = self.lengths[owners], parts[owners]
        first, end = lengths * index // counts, lengths * (index + 1) // counts
        return Spans(self.starts[owners] + first, end - first)

    def pad(self, values: Array, width: int = 1) -> Array:
        """Gather the rows into a matrix, filled with zeros to `width` or the longest row."""
        columns = np.arange(max(width, self.lengths.max()))
        if not len(values):
            return np.zeros((len(self.lengths), len(columns)), values.dtype)
        padded: Array = values.take(self.starts[:, None] + columns, mode="clip")
        padded *= columns < self.lengths[:, None]
        return padded
