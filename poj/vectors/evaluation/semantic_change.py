"""Semantic change: find the words whose neighbours differ between two models."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from poj._utils.arguments import require_count
from poj._utils.arrays import Floats, Integers, highest, unit_rows
from poj._utils.display import Records
from poj.errors import InputError
from poj.vectors.core import Vectors
from poj.vectors.procrustes import ANCHORS, shared_rows

_NEIGHBORS = 10
_NEIGHBORS_SHOWN = 4
_ROWS_AT_ONCE = 1000
_LEAST_DISTANCE = 0.01
_FEWEST_FOR_A_TREND = 100


class Change(NamedTuple):
    """A word's use in two models.

    `distance` is the share of its closeness to its ten neighbours in each model that is lost in
    the other. `score` is that over the distance usual for a word so common, so 1 is ordinary.
    """

    word: str
    han: str
    score: float
    distance: float
    first_count: int
    second_count: int
    first_neighbors: str
    second_neighbors: str


def changed_words(
    first: Vectors, second: Vectors, *, top: int = 20, min_count: int = 20
) -> Records[Change]:
    """Return the words whose use differs most between two models, the most changed first.

    Args:
        first: vectors of one period or group.
        second: vectors of another.
        top: how many words to return.
        min_count: skip words used less often in either corpus, where counts are known.
    """
    require_count("top", top)
    ours, theirs = shared_rows(first.vocabulary, second.vocabulary)
    known = [
        one.counts[rows] for one, rows in [(first, ours), (second, theirs)] if one.counts.any()
    ]
    counts = np.min(known, axis=0) if known else np.full(len(ours), min_count)
    if (kept := counts >= min_count).sum() < 2:
        raise InputError(f"Too few words occur {min_count} times in both. Lower --min-count.")
    ours, theirs = ours[kept], theirs[kept]
    distances = _distances(_centred(first.matrix[ours]), _centred(second.matrix[theirs]))
    scores = distances / _usual_distances(counts[kept], distances)
    changes = Records[Change]()
    for row in highest(scores, top):
        word, measures = first.words[ours[row]], (float(scores[row]), float(distances[row]))
        uses = int(first.counts[ours[row]]), int(second.counts[theirs[row]])
        near = _closest(first, ours[row]), _closest(second, theirs[row])
        changes.append(Change(word, first.han(word), *measures, *uses, *near))
    return changes


def _centred(matrix: Floats) -> Floats:
    directions = unit_rows(matrix)
    return unit_rows(directions - directions.mean(axis=0))


def _distances(one: Floats, other: Floats) -> Floats:
    """Comparing neighbours finds more true changes than comparing aligned vectors does."""
    size = max(1, min(_NEIGHBORS, len(one) // 4))
    found = []
    for start in range(0, len(one), _ROWS_AT_ONCE):
        cosines = [side[start : start + _ROWS_AT_ONCE] @ side[:ANCHORS].T for side in (one, other)]
        for side in cosines:
            np.fill_diagonal(side[:, start:], -1)  # A word is not its own neighbour.
        nearest = [np.argpartition(side, -size)[:, -size:] for side in cosines]
        own, swapped = _mean_cosines(cosines, nearest), _mean_cosines(cosines, nearest[::-1])
        found.append((own - swapped) / np.maximum(own, _LEAST_DISTANCE))
    return np.concatenate(found).astype(np.float32)


def _mean_cosines(cosines: Sequence[Floats], neighbors: Sequence[Integers]) -> Floats:
    """Average each word's cosines with some neighbours, over both models."""
    taken = [np.take_along_axis(*pair, axis=1) for pair in zip(cosines, neighbors, strict=True)]
    return np.asarray(np.hstack(taken).mean(axis=1), np.float32)


def _usual_distances(counts: Any, distances: Floats) -> Any:
    """Rare words have noisy vectors, so they move even between two halves of one corpus."""
    x, y = np.log1p(counts), np.log(np.maximum(distances, _LEAST_DISTANCE))
    has_trend = len(counts) >= _FEWEST_FOR_A_TREND and np.ptp(x) > 0
    return np.exp(np.polyval(np.polyfit(x, y, 1), x) if has_trend else y.mean())


def _closest(vectors: Vectors, row: int) -> str:
    """Go by the row: as a query, a stored word could be taken for a commoner one."""
    near = vectors.nearest(vectors.matrix[row], _NEIGHBORS_SHOWN, [vectors.words[row]])
    return " ".join(one.han or one.word for one in near)
