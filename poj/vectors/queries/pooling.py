"""Pool word vectors into a text's: a weighted sum, less the components that all texts share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

from poj._utils.arrays import Floats, principal_axes, unit_rows
from poj.vectors.queries.lookup import Finder
from poj.vectors.vocabulary import Vocabulary

# Below this, the directions that all texts share cannot be told from topics.
_FEWEST_WORDS = 1000
_FEWEST_DIMENSIONS = 16
# A short text has mostly common words and a long one rarer ones too, so their sums head apart.
_TEXT_LENGTHS = 1, 100, 1000, 10_000, 100_000, 1_000_000
_DAMPING, _ENERGY_FLOOR = 0.75, 0.1


def text_space(vocabulary: Vocabulary, matrix: Floats) -> Floats:
    """Return the linear map that takes out what all texts share.

    It removes the directions in which any sum of words heads as it grows, and weakens those in
    which common words differ, since they tell a text's style more than its subject.
    """
    size, dimensions = matrix.shape
    identity = np.eye(dimensions, dtype=np.float32)
    if size < _FEWEST_WORDS or dimensions < _FEWEST_DIMENSIONS:
        return identity
    shares = vocabulary.shares
    table = unit_rows(matrix)
    table *= vocabulary.weights(vocabulary.words)[:, None]
    uses = shares * np.array(_TEXT_LENGTHS, np.float32)[:, None]
    shared, _ = np.linalg.qr((_mean_root(uses) @ table).T)
    table -= table @ shared @ shared.T
    table *= np.sqrt(shares)[:, None]
    axes, energies = principal_axes(table, dimensions)
    if not len(energies):
        return identity
    gains = (energies / energies.mean() + _ENERGY_FLOOR) ** -_DAMPING
    return np.asarray((identity - shared @ shared.T) @ (axes * gains) @ axes.T, np.float32)


def _mean_root(uses: Floats) -> Floats:
    """Nearly the mean square root of a Poisson count, which is a word's damped weight in a text."""
    return np.asarray(np.sqrt(uses * -np.expm1(-uses)), np.float32)


def summed(texts: Sequence[Sequence[str]], finder: Finder, space: Floats) -> Floats:
    """Sum each text's words, with repeats damped, in the `text_space`."""
    words = list(dict.fromkeys(chain.from_iterable(texts)))
    rows = {word: row for row, word in enumerate(words)}
    table = unit_rows(finder.lookup(words)[0]) * finder.vocabulary.weights(words)[:, None]
    table = table @ space
    sums = np.zeros((len(texts), len(space)), np.float32)
    for total, uses in zip(sums, map(Counter, texts), strict=True):
        repeats = np.sqrt(list(uses.values()), dtype=np.float32)
        total[:] = repeats @ table[list(map(rows.__getitem__, uses))]
    return sums
