"""The reader's model files: NumPy archives whose arrays are stored one byte plane at a time.

Like bytes then lie together, which compresses a fifth better.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np

from poj._utils.cache import Memo
from poj.reader.units import Array, points_of, text_of


def write_arrays(path: Path, arrays: Mapping[str, Array]) -> None:
    planes = {
        f"{key}:{array.dtype.name}": np.moveaxis(
            array[..., None].copy().view(np.uint8), -1, 0
        ).copy()
        for key, array in arrays.items()
    }
    np.savez_compressed(path, allow_pickle=False, **planes)


class Archive(Mapping[str, Array]):
    """Unpacks each array on first use."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with np.load(path) as archive:
            self._types = dict(stored.split(":") for stored in archive.files)
        self._arrays: dict[str, Array] = {}

    def __getitem__(self, key: str) -> Array:
        if key not in self._arrays:
            with np.load(self._path) as archive:
                planes = archive[f"{key}:{self._types[key]}"]
            self._arrays[key] = np.stack(planes, axis=-1).view(self._types[key])[..., 0]
        return self._arrays[key]

    def lines(self, key: str) -> list[str]:
        return text_of(self[key]).split("\n")

    def __iter__(self) -> Iterator[str]:
        return iter(self._types)

    def __len__(self) -> int:
        return len(self._types)


def text_array(lines: Iterable[str]) -> Array:
    """Hold lines as code points, whose upper bytes hardly vary."""
    return points_of("\n".join(lines))


class SortedLines:
    """Sorted lines, decoded only as far as they are needed, which keeps a cold start short.

    A bucket is the lines that start with one code point.
    """

    def __init__(self, lines: Array) -> None:
        self._lines = lines
        self._ends = np.append((lines == ord("\n")).nonzero()[0], len(lines))
        self._starts = np.append(0, self._ends[:-1] + 1)
        self._keys = lines[self._starts]
        self.buckets = Memo(self._bucket)

    def __getitem__(self, row: int) -> str:
        return text_of(self._lines[self._starts[row] : self._ends[row]])

    def _bucket(self, key: str) -> tuple[int, list[str]]:
        """Return the row of a bucket's first line, and its lines."""
        first, end = self._keys.searchsorted(np.array([ord(key), ord(key) + 1], np.uint32)).tolist()
        if first == end:
            return first, []
        return first, text_of(self._lines[self._starts[first] : self._ends[end - 1]]).split("\n")
