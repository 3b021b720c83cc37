"""The words that stand near each word far more often than chance."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import numpy as np

from poj._utils.arrays import Floats, Integers

_FILE = "associations.npz"
STEPS_PER_NAT = 4


class Associations(NamedTuple):
    """A sparse matrix of positive PMI between the rows of some vectors, in compressed-row form.

    Row `n` has the `partners[bounds[n] : bounds[n + 1]]`. `steps` holds each one's PMI as a byte.
    Vectors tell which words could replace a word. This tells which go with it, as 茶 with 啉.
    """

    bounds: Integers
    partners: Integers
    steps: Integers

    def of(self, row: int | None) -> tuple[Integers, Floats]:
        """Return a row's partners, and its PMI with each. A word with no row has none."""
        own = slice(0) if row is None else slice(self.bounds[row], self.bounds[row + 1])
        return self.partners[own], (self.steps[own] / STEPS_PER_NAT).astype(np.float32)

    def write(self, folder: Path) -> None:
        narrow = [part.astype(np.min_scalar_type(part.max(initial=0))) for part in self]
        np.savez(folder / _FILE, *narrow)

    @classmethod
    def read(cls, folder: Path) -> Associations | None:
        if not (folder / _FILE).is_file():
            return None
        with np.load(folder / _FILE) as arrays:
            return cls(*arrays.values())
