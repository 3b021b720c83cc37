"""Group a stream of texts, so that work on arrays is fast and memory stays flat."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

Item = TypeVar("Item")


def batched(
    items: Iterable[Item], characters: int, length: Callable[[Any], int] = len
) -> Iterator[list[Item]]:
    """Yield lists of about this many characters, counting a line break for each item."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += length(item) + 1
        if size >= characters:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
