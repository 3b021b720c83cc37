"""Post-process trained vectors: PCA, whitening, retrofitting to morphemes, a frequency bias."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from scipy import sparse

from poj._utils.arrays import Floats, Integers, principal_axes, unit_rows
from poj._utils.numbering import factorize
from poj.vectors.syllables import morphemes_of

# More than this, and words that merely share a syllable crowd out true synonyms.
_MORPHEME_WEIGHT = 0.6
# A word with this many uses is drawn towards its morphemes half as far as an unseen one would be.
_RARE_COUNT, _RARE_PULL = 20, 0.5
_FREQUENCY_WEIGHT = 0.4
_FREQUENT_COUNT = 200


def reduced(matrix: Floats, dimensions: int) -> Floats:
    """Keep the principal components, padding with zeros if there are too few."""
    axes, _ = principal_axes(matrix, dimensions)
    return unit_rows(matrix @ np.pad(axes, ((0, 0), (0, dimensions - axes.shape[1]))))


def whitened(matrix: Floats) -> Floats:
    """Centre the rows and whiten them halfway, so that no direction drowns out the rest."""
    centred = unit_rows(matrix)
    centred -= centred.mean(axis=0)
    axes, energies = principal_axes(centred, matrix.shape[1])
    return unit_rows(centred @ (axes * energies**-0.25))


def membership(groups_by_word: Sequence[Iterable[str]]) -> Any:
    """Return a sparse matrix with a row for each word and a 1 for each group that it is in."""
    distinct = list(map(dict.fromkeys, groups_by_word))
    columns, _ = factorize(chain.from_iterable(distinct))
    starts = np.cumsum([0, *map(len, distinct)])
    return sparse.csr_array((np.ones(len(columns), np.float32), columns, starts))


def pooled(groups: Any, matrix: Floats, counts: Integers) -> Floats:
    """Give each group the direction of its words, and each word the sum of its groups'."""
    weights = np.log(counts + 1.5, dtype=np.float32)[:, None]
    return unit_rows(groups @ unit_rows(groups.T @ (matrix * weights)))


def retrofitted_to_morphemes(
    words: Sequence[str], usage: Floats, counts: Integers, joiner: str
) -> Floats:
    """Widen unit vectors of how each word is used by how the words with its morphemes are."""
    groups = membership([morphemes_of(word, joiner) for word in words])
    morphemes = pooled(groups, usage, counts)
    pulls = (_RARE_PULL * _RARE_COUNT / (_RARE_COUNT + counts)).astype(np.float32)[:, None]
    return np.hstack([whitened(usage + pulls * morphemes), _MORPHEME_WEIGHT * whitened(morphemes)])


def with_frequency_bias(matrix: Floats, counts: Integers) -> Floats:
    """Add a dimension that grows with a word's count.

    Most words are rare and their vectors noisy, so by chance some would lie near any query.
    """
    share = np.minimum(np.log1p(counts) / np.log(_FREQUENT_COUNT), 1)
    bias = (_FREQUENCY_WEIGHT * share).astype(np.float32)[:, None]
    return np.hstack([matrix * np.sqrt(1 - bias**2), bias])
