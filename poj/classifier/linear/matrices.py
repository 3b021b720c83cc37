"""Each linear part's design matrix, with a row for each training text."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from poj._utils.arrays import row_lengths
from poj.classifier.linear.part import LinearPart
from poj.features.hashing import as_ngram_keys
from poj.features.ngrams import Bags, NgramTable
from poj.features.spans import Array
from poj.features.terms import Terms
from poj.vectors.sentences.embedder import Embedder

_MOST_NGRAMS = 300_000
_MOST_WEIGHTS = 5_000_000


class DesignMatrix(NamedTuple):
    """`part` takes weights, with a row for each column of `matrix`, and makes the part of them."""

    matrix: Any
    part: Callable[[Array], LinearPart]


def ngram_matrix(name: str, batches: Iterable[Terms], usable: int, labels: int) -> DesignMatrix:
    """Only the first `usable` texts decide which n-grams there are."""
    counts = list(batches)
    learned = counts[: np.cumsum([one.text_count for one in counts]).searchsorted(usable) + 1]
    table = NgramTable.fit(learned, usable, min(_MOST_NGRAMS, _MOST_WEIGHTS // labels))
    return DesignMatrix(_tfidf(table, counts), partial(LinearPart.quantised, name, table))


def dense_matrix(name: str, batches: Iterable[Bags], rows: Array) -> DesignMatrix:
    """Each text is the weighted sum of its ids' `rows`."""
    return DesignMatrix(_csr(batches, len(rows)) @ rows, partial(LinearPart, name, None, rows.T))


def sentence_matrix(batches: Iterable[Terms], embedder: Embedder) -> DesignMatrix:
    """The sentence model is folded into the part, which then needs it no more.

    A sentence vector is a sum of rows. Scaled by the rows' lengths instead of by its own, it is
    linear in them, so each row can be replaced by its logits.
    """
    keys, firsts = np.unique(as_ngram_keys(embedder.table.keys), return_index=True)
    rows = embedder.table.vectors[firsts]
    lengths = row_lengths(rows)
    rows /= lengths[:, None]
    # The lengths serve as idf, rounded as a saved table has them.
    idf = lengths.astype(np.float16).astype(np.float32)
    table = NgramTable(keys, idf, 0.0)

    def part(weights: Array) -> LinearPart:
        if weights.shape[1] > len(weights):
            return LinearPart.quantised("sentences", table, rows, weights)
        return LinearPart.quantised("sentences", table, rows @ weights.astype(np.float32))

    return DesignMatrix(_tfidf(table, batches) @ rows, part)


def _tfidf(table: NgramTable, batches: Iterable[Terms]) -> Any:
    return _csr(
        (one._replace(ids=one.ids - 1) for one in map(table.tfidf, batches)), len(table.keys)
    )


def _csr(batches: Iterable[Bags], width: int) -> Any:
    blocks = [
        sparse.csr_matrix((values, ids, np.append(spans.starts, len(ids))), (len(spans), width))
        for ids, values, spans in batches
    ]
    return sparse.vstack(blocks, format="csr")
