"""Choose a classifier's vocabulary and the vectors that its Embedding starts from."""

from __future__ import annotations

import csv
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain, filterfalse
from typing import NamedTuple

import numpy as np

from poj._utils.arrays import unit_rows
from poj._utils.privacy import is_private
from poj.classifier.inputs.vocabulary import Tokens
from poj.classifier.recipe import Recipe
from poj.corpus.catalogue import bundled_folder
from poj.errors import InputError
from poj.features.clauses import CLAUSE_MARK
from poj.features.spans import Array
from poj.tokenizer import Tokenizer
from poj.vectors import Vectors, load_vectors
from poj.vectors.syllables import is_hokkien
from poj.vectors.word_ids import with_reserved_rows

_MOST_WORDS = 50_000
_WORD_DIMENSIONS = 64
_LETTER_DIMENSIONS = 24
_HYBRID_DIMENSIONS = 64
_HYBRID_RMS = 0.5
_MARK_SIZE = 3
_POLAR = 0.5


def hokkien_vectors() -> Vectors:
    """The shipped vectors without foreign words and numbers, which must not count as known."""
    vectors = load_vectors()
    rows = [row for row, word in enumerate(vectors) if is_hokkien(word)]
    words = [vectors.words[row] for row in rows]
    return Vectors(words, vectors.matrix[rows], vectors.counts[rows], vectors.tokenizer)


def bundled_lexicon() -> dict[str, float]:
    """The model-labelled sentiment words, with scores from -1 to 1."""
    with (bundled_folder() / "sentiment" / "lexicon.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    # A lone syllable would pass its score to whichever word of that sound is commonest.
    spellings = [(row["tailo"], row) for row in rows if len(row["han"]) > 1]
    spellings += [(row["han"], row) for row in rows]
    return {word: int(row["polarity"]) / 2 for word, row in spellings}


class InitialEmbedding(NamedTuple):
    """A vocabulary, with a row of `matrix` and a sign in `polarity` for each id."""

    words: list[str]
    matrix: Array
    polarity: Array


def initial_embedding(
    tokens: Tokens, vectors: Vectors | None, recipe: Recipe, scores: Mapping[str, float]
) -> InitialEmbedding:
    """`scores` are the polarities of canonical tokens, which only the hybrid uses."""
    letters = recipe.reads_letters
    counts = Counter(chain.from_iterable(map(" ".join, tokens) if letters else tokens))
    own = [word for word, _ in counts.most_common(_MOST_WORDS) if word != CLAUSE_MARK]
    polar = [
        word for word, score in scores.items() if abs(score) >= _POLAR and not is_private(word)
    ]
    random = np.random.default_rng(recipe.seed)
    if vectors is None:
        words = list(dict.fromkeys(own + polar))
        shape = len(words), _LETTER_DIMENSIONS if letters else _WORD_DIMENSIONS
        matrix = random.uniform(-0.05, 0.05, shape).astype(np.float32)
    else:
        # Words that training never shows keep their vectors, which is how a model generalises.
        stored = filterfalse(is_private, vectors.words[:_MOST_WORDS])
        words = list(dict.fromkeys([*stored, *_usable(own, vectors, recipe), *polar]))
        matrix, found = _rows_of(words, vectors, may_compose=recipe.embedding == "tuned")
        rms = np.sqrt(np.square(matrix[found]).mean())
        matrix[~found] = random.normal(0, rms / 10, matrix[~found].shape)
        matrix = _standardised(matrix) if recipe.marks_clauses else matrix
    column = with_reserved_rows(np.array([[scores.get(word, 0)] for word in words], np.float32))
    matrix = with_reserved_rows(matrix)
    if recipe.marks_clauses:
        # The hybrid has a column for polarity, and a last row and column for the clause break.
        matrix = np.pad(np.hstack([matrix, _MARK_SIZE * column]), ((0, 1), (0, 1)))
        matrix[-1, -1] = _MARK_SIZE
    polarity = np.sign(column) * (abs(column) >= _POLAR)
    return InitialEmbedding(words, matrix, polarity.astype(np.int8).ravel())


def _rows_of(words: list[str], vectors: Vectors, may_compose: bool) -> tuple[Array, Array]:
    """Composing the first missing word takes seconds, which a few rare ones do not repay."""
    if may_compose:
        return vectors.lookup(words)
    places = vectors.vocabulary.rows_of(words)
    return vectors.matrix[places], places >= 0


def _usable(own: list[str], vectors: Vectors, recipe: Recipe) -> list[str]:
    """The texts' words that get a row: all of them if rows can be learned, else those stored."""
    if recipe.embedding == "tuned":
        return own
    stored = set(vectors.words)
    if stored.isdisjoint(own) and recipe.architecture != "hybrid":
        raise InputError(
            "The vectors have none of the texts' words. Use other vectors, or learn the embedding."
        )
    return [word for word in own if word in stored]


def canonical_scores(lexicon: Mapping[str, float], tokenizer: Tokenizer) -> dict[str, float]:
    if not all(-1 <= score <= 1 for score in lexicon.values()):
        raise InputError("A lexicon's scores must lie between -1 and 1. Scale them.")
    found = {word: score for word, score in lexicon.items() if "|" in word}  # Already lemmas.
    spelled = [word for word in lexicon if word not in found]
    tokens = replace(tokenizer, tones="written").tokenize_all(spelled)
    for word, parts in zip(spelled, tokens, strict=True):
        if len(parts) == 1:
            found[parts[0]] = lexicon[word]
        elif parts:
            found[tokenizer.joiner.join(part.partition("|")[0] for part in parts)] = lexicon[word]
    return found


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
    scaled: Array = matrix * (_HYBRID_RMS / (np.sqrt(np.square(matrix).mean()) or 1))
    return scaled
