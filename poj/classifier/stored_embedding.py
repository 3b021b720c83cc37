"""A saved classifier's embedding, left in its bytes: widening it all would delay every start."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from poj.features.spans import Array
from poj.vectors.folder import MATRIX_FILE
from poj.vectors.word_ids import FIRST_WORD_ID


class StoredEmbedding(NamedTuple):
    """`others` has the rows of the ids before the first word, then of those after the last."""

    words: Array
    scales: Array
    others: Array

    @classmethod
    def read(cls, folder: Path, arrays: Mapping[str, Array]) -> StoredEmbedding:
        words = np.load(folder / MATRIX_FILE)
        is_compact = words.dtype == np.int8
        scales = np.load(folder / "scales.npy") if is_compact else np.ones((len(words), 1), "f4")
        return cls(words, scales, arrays["other_rows"])

    def rows(self, ids: Array) -> Array:
        places, count = ids - FIRST_WORD_ID, len(self.words)
        rows: Array = self.words.take(places, 0, mode="clip").astype(np.float32)
        rows *= self.scales.take(places, 0, mode="clip")
        is_other = (places < 0) | (places >= count)
        rows[is_other] = self.others[np.where(places < 0, ids, ids - count)[is_other]]
        return rows

    def matrix(self) -> Array:
        return self.rows(np.arange(len(self.words) + len(self.others)))
