"""The training texts as each linear part sees them: a matrix with a row for each."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from poj._utils.arrays import row_lengths
from poj.classifier.features import count_features, polarity_bags, word_bags
from poj.classifier.featurizer import Featurized
from poj.classifier.parts import LinearPart
from poj.features.ngrams import Bags, Counts, NgramTable, key_of
from poj.features.spans import Array
from poj.vectors.embedder import Embedder

_MOST_NGRAMS = 300_000
_MOST_WEIGHTS = 5_000_000


class View(NamedTuple):
    """`part` takes weights, with a row for each column of `matrix`, and makes the part of them."""

    matrix: Any
    part: Callable[[Array], LinearPart]


def ngram_view(name: str, batches: Sequence[Featurized], usable: int, labels: int) -> View:
    """Only the first `usable` texts decide which n-grams there are."""
    counts = [count_features(name, batch) for batch in batches]
    learned = counts[: np.cumsum(list(map(len, batches))).searchsorted(usable) + 1]
    table = NgramTable.fit(learned, usable, min(_MOST_NGRAMS, _MOST_WEIGHTS // labels))
    return View(_weighed(table, counts, batches), partial(LinearPart.rounded, name, table))


def vector_view(batches: Sequence[Featurized], embedding: Array) -> View:
    means = _stacked(map(word_bags, batches), len(embedding)) @ embedding
    return View(means, partial(LinearPart, "vectors", None, embedding.T))


def polarity_view(batches: Sequence[Featurized]) -> View:
    """One number, praise less blame, which a handful of texts is enough to learn from."""
    signs = np.array([[0, 1, -1]], np.float32)
    balances = _stacked(map(polarity_bags, batches), signs.size) @ signs.T
    return View(balances, partial(LinearPart, "polarity", None, signs))


def sentence_view(batches: Sequence[Featurized], embedder: Embedder) -> View:
    """The sentence model is folded into the part, which then needs it no more.

    A sentence vector is a sum of rows. Scaled by the rows' lengths instead of by its own, it is
    linear in them, so each row can be replaced by its logits.
    """
    keys, firsts = np.unique(key_of(embedder.table.keys), return_index=True)
    rows = embedder.table.matrix(firsts)
    lengths = row_lengths(rows)
    rows /= lengths[:, None]
    # As a saved table has them.
    importance = lengths.astype(np.float16).astype(np.float32)
    table = NgramTable(keys, importance, 0.0)

    def part(weights: Array) -> LinearPart:
        if weights.shape[1] > len(weights):
            return LinearPart.rounded("sentences", table, rows, weights)
        return LinearPart.rounded("sentences", table, rows @ weights.astype(np.float32))

    counts = (count_features("sentences", batch) for batch in batches)
    return View(_weighed(table, counts, batches) @ rows, part)


def _weighed(table: NgramTable, counts: Iterable[Counts], batches: Sequence[Featurized]) -> Any:
    bags = map(table.weigh, counts, map(len, batches))
    return _stacked((one._replace(ids=one.ids - 1) for one in bags), len(table.keys))


def _stacked(batches: Iterable[Bags], width: int) -> Any:
    blocks = [
        sparse.csr_matrix((values, ids, np.append(spans.starts, len(ids))), (len(spans), width))
        for ids, values, spans in batches
    ]
    return sparse.vstack(blocks, format="csr")
