"""What an index works out from its texts: passages, their vectors and their postings."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from poj._utils.arrays import Floats, Integers, row_lengths, unit_rows
from poj._utils.progress import Progress, progress_bar, reporter
from poj.features.inverted_index import BatchPostings, Postings, merged
from poj.features.terms import Terms, analyses, terms_of
from poj.reader.analysis import Analysis
from poj.search.outside import OutsideModel
from poj.search.passages import passage_spans
from poj.vectors.embedder import Bytes, Embedder, rounded

_ROWS_IN_CACHE = 1024


class Passages(NamedTuple):
    """Text `t` has the passages from `bounds[t]` up to `bounds[t + 1]`, and always at least one.

    A passage is the characters in `spans` of its text, and its vector is its row times its scale.
    A text's vector is the sum of its passages', divided by its entry in `norms`.
    """

    bounds: Integers
    spans: Integers
    rows: Bytes
    scales: Floats
    norms: Floats

    def cosines(self, vector: Floats) -> Floats:
        """Widen the bytes a block at a time, so that the floats never leave the cache."""
        products = np.empty(len(self.rows), np.float32)
        for start in range(0, len(self.rows), _ROWS_IN_CACHE):
            block = slice(start, start + _ROWS_IN_CACHE)
            products[block] = self.rows[block].astype(np.float32) @ vector
        return products * self.scales

    def sum_for(self, text: int) -> Floats:
        own = slice(self.bounds[text], self.bounds[text + 1])
        return self.scales[own] @ self.rows[own]

    def text_vectors(self, texts: Integers) -> Floats:
        firsts = self.bounds[texts]
        vectors = self.rows[firsts].astype(np.float32)
        for place in np.flatnonzero(self.bounds[texts + 1] - firsts > 1):
            vectors[place] = self.sum_for(texts[place])
        return unit_rows(vectors)


class IndexArrays(NamedTuple):
    passages: Passages
    postings: Postings

    def write(self, folder: Path) -> None:
        for group, arrays in self._asdict().items():
            for name, array in arrays._asdict().items():
                np.save(folder / f"{group}-{name}.npy", array)

    @classmethod
    def read(cls, folder: Path) -> IndexArrays:
        return cls(
            Passages(*(np.load(folder / f"passages-{name}.npy") for name in Passages._fields)),
            Postings(*(np.load(folder / f"postings-{name}.npy") for name in Postings._fields)),
        )


def vectors_of(analysis: Analysis, terms: Terms, model: Embedder | OutsideModel) -> Floats:
    if isinstance(model, Embedder):
        return model.encode_terms(terms)
    has_words = np.bincount(terms.owners, minlength=terms.text_count) > 0
    return model.encode(analysis.han()) * has_words[:, None]


def build_contents(
    texts: Sequence[str], model: Embedder | OutsideModel, progress: Progress = False
) -> IndexArrays:
    cuts = [list(passage_spans(text)) for text in texts]
    bounds = np.cumsum([0, *map(len, cuts)])
    spans = np.array(list(chain.from_iterable(cuts)), np.int32)
    pieces = (text[start:end] for text, own in zip(texts, cuts, strict=True) for start, end in own)
    batches, vectors = [], []
    reporter(progress)(f"Indexing {len(spans):,} passages of {len(texts):,} texts.")
    with progress_bar("Indexing", len(spans), progress is True) as advance:
        for analysis in analyses(pieces):
            terms = terms_of(analysis)
            batches.append(BatchPostings.of(terms))
            vectors.append(rounded(vectors_of(analysis, terms, model)))
            advance(terms.text_count)
    rows, scales = map(np.concatenate, zip(*vectors, strict=True))
    del vectors, cuts
    passages = Passages(bounds, spans, rows, scales, np.ones(len(texts), np.float32))
    for text in np.flatnonzero(np.diff(bounds) > 1).tolist():
        passages.norms[text] = row_lengths(passages.sum_for(text))
    return IndexArrays(passages, merged(batches))
