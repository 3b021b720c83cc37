"""A memo that is as fast as a dict on a hit and whose memory stays flat."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")

_LONGEST_KEY = 48


class Memo(dict[str, Value]):
    """Compute missing values on demand, and start afresh when full.

    `functools.lru_cache` costs twice as much per hit, and would hold on to huge keys.
    """

    def __init__(self, compute: Callable[[str], Value], capacity: int = 300_000) -> None:
        super().__init__()
        self._compute = compute
        self._capacity = capacity

    def __missing__(self, key: str) -> Value:
        if len(self) >= self._capacity:
            self.clear()
        value = self._compute(key)
        if len(key) <= _LONGEST_KEY:
            self[key] = value
        return value


class PointMemo(dict[int, Value]):
    """A memo for code points, which are few enough to keep. It serves `str.translate` too."""

    def __init__(self, compute: Callable[[int], Value]) -> None:
        super().__init__()
        self._compute = compute

    def __missing__(self, point: int) -> Value:
        self[point] = value = self._compute(point)
        return value
