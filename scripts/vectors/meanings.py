"""Join how words are used with what the sentence model and the dictionaries say that they mean."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

import numpy as np

from poj._utils.arrays import Floats, Integers, unit_rows
from poj.vectors.sentences.embedder import Embedder
from poj.vectors.syllables import morphemes_of, reading_of
from poj.vectors.training.postprocessing import membership, pooled, reduced, whitened
from scripts.vectors.senses import Senses

MORPHEME_WEIGHT = 0.5
MEANING_WEIGHT = 1.1
# The sentence model takes a lone character for its commonest word, so others trust it less.
RARER_READING_WEIGHT = 0.3
LEAST_AGREEMENT, AGREEMENT_POWER = 0.1, 2


def blended(
    words: Sequence[str],
    characters: Sequence[str],
    usage: Floats,
    counts: Integers,
    senses: Sequence[Senses],
    embedder: Embedder,
    dimensions: int,
) -> Floats:
    """Return unit vectors for words that come commonest first."""
    morphemes = pooled(membership([morphemes_of(word, "-") for word in words]), usage, counts)
    own = _own_meanings(
        [han or reading_of(word) for word, han in zip(words, characters, strict=True)], embedder
    )
    glossed = _mean_meanings([one.glosses for one in senses], own, embedder)
    meanings = own + glossed + _mean_meanings([one.definitions for one in senses], own, embedder)
    views = [usage, MORPHEME_WEIGHT * whitened(morphemes), MEANING_WEIGHT * whitened(meanings)]
    matrix = reduced(np.hstack(views), dimensions)
    return _retrofitted(matrix, counts, [one.glosses + one.definitions for one in senses])


def _own_meanings(texts: Sequence[str], embedder: Embedder) -> Floats:
    matrix, firsts = embedder.encode_quietly(texts), dict[str, int]()
    is_rarer = [len(text) == 1 and firsts.setdefault(text, n) != n for n, text in enumerate(texts)]
    matrix[is_rarer] *= RARER_READING_WEIGHT
    return matrix


def _mean_meanings(senses: Sequence[Sequence[str]], own: Floats, embedder: Embedder) -> Floats:
    """A dictionary lists rare senses beside common ones: 手機 is also an old word for a craft."""
    meanings = embedder.encode_quietly(list(dict.fromkeys(chain.from_iterable(senses))))
    listed = membership(senses).tocoo()
    agreement = np.einsum("ij,ij->i", meanings[listed.col], unit_rows(own)[listed.row])
    listed.data = agreement.clip(LEAST_AGREEMENT) ** AGREEMENT_POWER
    return unit_rows(listed @ meanings)


def _retrofitted(matrix: Floats, counts: Integers, senses: Sequence[Sequence[str]]) -> Floats:
    """Draw each word towards those that share a sense with it, as far as they already agree."""
    shared = membership(senses).tocoo()
    weighted = matrix * np.log(counts + 1.5, dtype=np.float32)[:, None]
    sums = shared.T @ weighted
    others = unit_rows(sums[shared.col] - weighted[shared.row])
    shared.data = np.einsum("ij,ij->i", others, matrix[shared.row]).clip(0)
    return whitened(matrix + unit_rows(shared @ unit_rows(sums)))
