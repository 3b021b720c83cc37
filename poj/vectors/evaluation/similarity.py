"""Score vectors by how their cosines follow the ratings that people gave to pairs of words."""

from __future__ import annotations

from collections.abc import Iterable
from math import isfinite
from pathlib import Path
from typing import NamedTuple

import numpy as np

from poj._utils.arrays import unit_rows
from poj._utils.storage import StrPath
from poj.corpus.files import File
from poj.errors import InputError
from poj.vectors.core import Vectors
from poj.vectors.evaluation.tables import RATED_COLUMNS, is_number, read_records

_FEWEST_PAIRS = 3


class RatedPair(NamedTuple):
    first: str
    second: str
    score: float


class SimilarityScore(NamedTuple):
    """The correlations are over the `scored` pairs: those in which both words have a vector."""

    pairs: int
    scored: int
    spearman: float
    pearson: float


def evaluate_similarity(
    vectors: Vectors, pairs: Iterable[tuple[str, str, float]], compose: bool = True
) -> SimilarityScore:
    """Correlate the cosines of pairs of words, in any spelling, with their ratings.

    Args:
        vectors: the vectors to score.
        pairs: two words and their rating, on any scale that rises with likeness.
        compose: without it, a pair with a word that is not stored is left out.
    """
    from scipy.stats import pearsonr, spearmanr

    rated = [RatedPair(*pair) for pair in pairs]
    if not all(isfinite(pair.score) for pair in rated):
        raise InputError("Every rating must be a finite number.")
    words = [vectors.canonical(word) for pair in rated for word in pair[:2]]
    matrix, found = vectors.lookup(words)
    if not compose:
        found &= vectors.vocabulary.rows_of(words) >= 0
    scored = found[::2] & found[1::2]
    cosines = np.vecdot(unit_rows(matrix[::2]), unit_rows(matrix[1::2]))[scored]
    ratings = np.array([pair.score for pair in rated])[scored]
    if len(ratings) < _FEWEST_PAIRS or not (np.ptp(ratings) and np.ptp(cosines)):
        raise InputError(
            f"{len(ratings):,} of {len(rated):,} pairs have vectors. A correlation needs "
            f"{_FEWEST_PAIRS} or more, which differ in their ratings and in their cosines."
        )
    spearman, pearson = (float(one(cosines, ratings).statistic) for one in (spearmanr, pearsonr))
    return SimilarityScore(len(rated), len(ratings), spearman, pearson)


def read_rated_pairs(
    path: StrPath, encoding: str | None = None, sheet: str | None = None
) -> list[RatedPair]:
    """Read rows of two words and a rating, as gensim's `evaluate_word_pairs` does, or a table.

    Args:
        path: a text file or a table. A header may name `first`, `second` and `score`.
        encoding: its encoding, which is otherwise detected.
        sheet: a workbook's sheet.
    """
    pairs: list[RatedPair] = []
    rows = read_records(File(Path(path).expanduser(), encoding, sheet), RATED_COLUMNS)
    for place, (line, _, cells, is_named) in enumerate(rows):
        if len(cells) >= 3 and all(cells[:2]) and is_number(cells[2]):
            pairs.append(RatedPair(cells[0], cells[1], float(cells[2])))
        elif place or is_named or not _is_header(cells):
            raise InputError(f"Line {line} of {path} should have two words and then a number.")
    return pairs


def _is_header(cells: list[str]) -> bool:
    """A header may have any names, but a pair whose rating is mistyped or missing is none."""
    return len(cells) >= 3 and cells[2][:1].isalpha()
