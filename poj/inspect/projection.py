"""Choose the words of a map, and project their vectors to two dimensions by PCA or t-SNE."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import Any, Literal, NamedTuple

import numpy as np

from poj._utils.arrays import Floats, principal_axes, unit_rows
from poj.errors import InputError
from poj.vectors import Vectors

Projection = Literal["tsne", "pca"]

MOST_WORDS = 2000
PROJECTION_NAMES = {"tsne": "t-SNE", "pca": "PCA"}
# Colours that stay apart for colour-blind readers and are dark enough for text.
COLOURS = ("#0b63a8", "#b8480a", "#08775a", "#a03d82", "#7a6200", "#5546b8", "#b3263c", "#47606b")
_LIGHTEST = 0.17  # Text of this luminance still has a contrast of 4.5 on white.
_SEEN_IN_CHANNELS = (3, 4, 2)  # How much the eye makes of a difference in red, green and blue.
_FEWEST_FOR_TSNE = 5


class Point(NamedTuple):
    """`x` and `y` run from 0 to 1. `group` is the chosen word that this one is closest to.

    `composed` says that the model never saw the word, and made its vector from its parts.
    """

    word: str
    han: str
    x: float
    y: float
    group: str
    composed: bool = False


def require_projection(method: object) -> None:
    if method not in PROJECTION_NAMES:
        raise InputError(f"There is no method {method!r}. Use {' or '.join(PROJECTION_NAMES)}.")


def colours(count: int) -> list[str]:
    """Give `count` colours. Past the usual ones, each is the dark one least like those so far."""
    if count <= len(COLOURS):
        return list(COLOURS[:count])
    usual = [list(bytes.fromhex(colour[1:])) for colour in COLOURS]
    grid = np.array(list(product(range(0, 256, 12), repeat=3)))
    luminance = (grid / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722)
    choices = np.vstack([usual, grid[luminance < _LIGHTEST]])
    # Farthest-point sampling: `distances` are to the nearest colour that has been taken.
    rows, distances = [], np.full(len(choices), np.inf)
    for number in range(count):
        rows.append(number if number < len(COLOURS) else int(distances.argmax()))
        distances = np.minimum(distances, (choices - choices[rows[-1]]) ** 2 @ _SEEN_IN_CHANNELS)
    return [f"#{bytes(colour).hex()}" for colour in choices[rows].tolist()]


def choose_words(
    vectors: Vectors, words: Sequence[str], neighbors: int, top: int
) -> tuple[list[str], list[str]]:
    """Return the chosen tokens, and all tokens to show with the most important first."""
    size = len(words) * (1 + min(neighbors, len(vectors))) if words else min(top, len(vectors))
    if size > MOST_WORDS:
        raise InputError(f"A map holds up to {MOST_WORDS:,} words, not {size:,}. Ask for fewer.")
    if not words:
        return [], [vectors.words[row] for row in vectors.vocabulary.commonest_rows[:top]]
    chosen = {match.word: match.vector for match in map(vectors.announced, words)}
    lists = [vectors.nearest(one, neighbors, chosen) for one in chosen.values() if neighbors]
    by_rank = [neighbor.word for rank in zip(*lists, strict=True) for neighbor in rank]
    return list(chosen), list(dict.fromkeys([*chosen, *by_rank]))


def place_words(
    vectors: Vectors, tokens: Sequence[str], chosen: Sequence[str], method: str, seed: int
) -> tuple[list[Point], Floats]:
    """Return a point for each token, and the cosines between them."""
    directions = unit_rows(vectors.lookup(tokens)[0])
    cosines = directions @ directions.T
    groups = [chosen[row[: len(chosen)].argmax()] if chosen else "" for row in cosines]
    places = project(directions, method, seed).tolist()
    points = [
        Point(token, vectors.han(token), x, y, group, token not in vectors.vocabulary.rows)
        for token, (x, y), group in zip(tokens, places, groups, strict=True)
    ]
    return points, cosines


def project(directions: Floats, method: str, seed: int) -> Any:
    """Return each row's x and y, from 0 to 1. t-SNE starts from the PCA projection."""
    count = len(directions)
    if not np.ptp(directions, axis=0).any():
        return np.full((count, 2), 0.5)
    centred = directions - directions.mean(axis=0)
    axes, _ = principal_axes(centred, 2)
    # An axis's sign is arbitrary, so it is fixed here for the same map on every machine.
    axes *= np.sign(np.take_along_axis(axes, np.abs(axes).argmax(axis=0)[None], axis=0))
    places = centred @ np.pad(axes, ((0, 0), (0, 2 - axes.shape[1])))
    if method == "tsne" and count >= _FEWEST_FOR_TSNE:
        from sklearn.manifold import TSNE
        from threadpoolctl import threadpool_limits

        start = places / places[:, 0].std() * 1e-4
        perplexity = min(30, (count - 1) / 2)
        tsne = TSNE(perplexity=perplexity, metric="cosine", init=start, random_state=seed)
        # At this size threads gain little, and on a busy machine they spin while they wait.
        with threadpool_limits(1):
            places = tsne.fit_transform(directions)
    low, high = places.min(axis=0), places.max(axis=0)
    # An axis that holds only rounding error is not stretched to fill the page.
    spans = np.maximum(high - low, (high - low).max() / 4)
    return ((places - (low + high) / 2) / spans + 0.5).clip(0, 1)
