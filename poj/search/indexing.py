"""Build and store an index's arrays: its passages' vectors, and its inverted index."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from poj._utils.arrays import Floats, Integers, row_lengths, unit_rows
from poj._utils.progress import Progress, progress_bar, reporter
from poj.features.inverted_index import BatchPostings, InvertedIndex, merged
from poj.features.quantised import QuantisedMatrix
from poj.features.terms import Terms, analyses, terms_of
from poj.reader.analysis import Analysis
from poj.search.external_model import ExternalModel
from poj.search.passages import passage_spans
from poj.vectors.sentences.embedder import Embedder

_PLAIN_ARRAYS = "bounds", "spans", "norms"


class Passages(NamedTuple):
    """Text `t` has the passages from `bounds[t]` up to `bounds[t + 1]`, and always at least one.

    A passage is the characters in `spans` of its text, and has a row of `vectors`.
    A text's vector is the sum of its passages', divided by its entry in `norms`.
    """

    bounds: Integers
    spans: Integers
    vectors: QuantisedMatrix
    norms: Floats

    def sum_for(self, text: int) -> Floats:
        own = slice(self.bounds[text], self.bounds[text + 1])
        total: Floats = self.vectors.scales[own] @ self.vectors.codes[own]
        return total

    def text_vectors(self, texts: Integers) -> Floats:
        firsts = self.bounds[texts]
        vectors = self.vectors.codes[firsts].astype(np.float32)
        for place in np.flatnonzero(self.bounds[texts + 1] - firsts > 1):
            vectors[place] = self.sum_for(texts[place])
        return unit_rows(vectors)

    def write(self, folder: Path) -> None:
        self.vectors.save(folder / "passages-rows.npy", folder / "passages-scales.npy")
        for name in _PLAIN_ARRAYS:
            np.save(folder / f"passages-{name}.npy", getattr(self, name))

    @classmethod
    def read(cls, folder: Path) -> Passages:
        vectors = QuantisedMatrix.load(folder / "passages-rows.npy", folder / "passages-scales.npy")
        arrays = {name: np.load(folder / f"passages-{name}.npy") for name in _PLAIN_ARRAYS}
        return cls(vectors=vectors, **arrays)


def vectors_of(analysis: Analysis, terms: Terms, model: Embedder | ExternalModel) -> Floats:
    if isinstance(model, Embedder):
        return model.encode_terms(terms)
    has_words = np.bincount(terms.owners, minlength=terms.text_count) > 0
    return model.encode(analysis.han()) * has_words[:, None]


def index_passages(
    texts: Sequence[str], model: Embedder | ExternalModel, progress: Progress = False
) -> tuple[Passages, InvertedIndex]:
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
            vectors.append(QuantisedMatrix.keeping_lengths(vectors_of(analysis, terms, model)))
            advance(terms.text_count)
    norms = np.ones(len(texts), np.float32)
    passages = Passages(bounds, spans, QuantisedMatrix.stacked(vectors), norms)
    del vectors, cuts
    for text in np.flatnonzero(np.diff(bounds) > 1).tolist():
        passages.norms[text] = row_lengths(passages.sum_for(text))
    return passages, merged(batches)
