"""Choose a classifier's vocabulary and the vectors that its Embedding starts from."""

from __future__ import annotations

from collections import Counter
from itertools import chain

import numpy as np

from poj.classifier.encoding import Tokens
from poj.classifier.recipe import Recipe
from poj.classifier.spans import Array
from poj.errors import InputError
from poj.orthography import parse_syllable
from poj.vectors import Vectors, load_vectors
from poj.vectors.arrays import unit_rows
from poj.vectors.core import with_reserved_rows

_MOST_WORDS = 50_000
_WORD_DIMENSIONS = 64
_LETTER_DIMENSIONS = 24
_HYBRID_DIMENSIONS = 96
_HYBRID_SPREAD = 0.5


def hokkien_vectors() -> Vectors:
    """The shipped vectors without foreign words and numbers, which must not count as known."""
    vectors = load_vectors()
    rows = [row for row, word in enumerate(vectors) if all(map(parse_syllable, word.split("-")))]
    words = [vectors.words[row] for row in rows]
    return Vectors(words, vectors.matrix[rows], vectors.counts[rows], vectors.tokenizer)


def starting_embedding(
    tokens: Tokens, vectors: Vectors | None, recipe: Recipe
) -> tuple[list[str], Array]:
    """Return the vocabulary, and a matrix with a row for each id."""
    letters = recipe.reads_characters
    counts = Counter(chain.from_iterable(map(" ".join, tokens) if letters else tokens))
    own = [word for word, _ in counts.most_common(_MOST_WORDS)]
    random = np.random.default_rng(recipe.seed)
    if vectors is None:
        shape = len(own), _LETTER_DIMENSIONS if letters else _WORD_DIMENSIONS
        return own, with_reserved_rows(random.uniform(-0.05, 0.05, shape).astype(np.float32))
    stored = set(vectors.words)
    if stored.isdisjoint(own) and recipe.embedding == "frozen" and recipe.architecture != "hybrid":
        raise InputError(
            "The vectors have none of the texts' words. Use other vectors, or learn the embedding."
        )
    wanted = own if recipe.embedding == "tuned" else [word for word in own if word in stored]
    # Words that training never shows keep their vectors, which is how a model generalises.
    words = list(dict.fromkeys([*vectors.words[:_MOST_WORDS], *wanted]))
    matrix, found = vectors.lookup(words)
    spread = np.sqrt(np.square(matrix[found]).mean())
    matrix[~found] = random.normal(0, spread / 10, matrix[~found].shape)
    if recipe.architecture == "hybrid":
        matrix = _standardised(matrix)
    return words, with_reserved_rows(matrix)


def principal_components(matrix: Array, dimensions: int) -> Array:
    """Rows of length 1 along the directions in which the rows differ most."""
    centred = unit_rows(matrix)
    centred -= centred.mean(axis=0)
    _, directions = np.linalg.eigh(centred.T @ centred)
    return unit_rows(centred @ directions[:, ::-1][:, :dimensions])


def _standardised(matrix: Array) -> Array:
    """Give any vectors the size and scale that the hybrid's settings were chosen for."""
    if matrix.shape[1] > _HYBRID_DIMENSIONS:
        matrix = principal_components(matrix, _HYBRID_DIMENSIONS)
    scaled: Array = matrix * (_HYBRID_SPREAD / (np.sqrt(np.square(matrix).mean()) or 1))
    return scaled
