"""Hybrid search: by meaning with sentence vectors, and by words with BM25."""

from __future__ import annotations

import logging
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from poj._utils.arguments import require_count
from poj._utils.arrays import highest
from poj._utils.display import Records, Shown
from poj._utils.progress import Progress
from poj._utils.storage import StrPath, read_model, read_settings, writing_model
from poj.errors import InputError, ModelError
from poj.features.inverted_index import BM25, InvertedIndex
from poj.features.terms import analyses, terms_of
from poj.orthography.scan import require_text
from poj.search.collection import Collection, collect
from poj.search.external_model import ExternalModel, SentenceModel
from poj.search.fusion import HybridScores
from poj.search.indexing import Passages, index_passages, vectors_of
from poj.tokenizer import DEFAULT_TOKENIZER
from poj.vectors.sentences.embedder import Embedder, TermTable, is_shipped, load_embedder

if TYPE_CHECKING:
    from poj.search.clusters import Cluster
    from poj.search.duplicates import Duplicate

logger = logging.getLogger("poj")

_PROBES_FILE = "probes.npy"


class Result(NamedTuple):
    """`passage` is the part of `text` that matched best, and `columns` the rest of its row."""

    index: int  # type: ignore[assignment]
    score: float
    text: str
    passage: str
    columns: dict[str, Any]


class Results(Records[Result]):
    """A list of results that shows each by its passage, beside its row's other columns."""

    def table(self, *fields: str) -> Shown:
        """Return a header and rows: these fields of each result, and then its other columns."""
        header = [*fields, *(self[0].columns if self else ())]
        rows = [[*(getattr(one, name) for name in fields), *one.columns.values()] for one in self]
        return header, rows

    def _shown(self) -> Shown:
        return self.table("index", "score", "passage")


class Index:
    """Texts made searchable in any spelling, in Mandarin and in English.

    Args:
        texts: sentences or long articles, as a list, a data frame or the path of a file or folder.
            The other columns of a table come back with each result. What a workbook hides is left
            out.
        embedder: the sentence model. The default is the shipped one. Any object with an `encode`
            method will do, such as a sentence-transformers model: it is handed Han characters.
        text_column: the column of a table that holds the text.
        progress: True writes a line about each step to standard error, with a bar on a terminal,
            and a function is given those lines.

    >>> index = Index(["Tsit tshut tiān-iánn tsin hó-khuànn.", "Bîn-á-tsài ē lo̍h-hōo."])
    >>> index.search("Will it rain tomorrow?")[0].index, index.search("電影")[0].index
    (1, 0)
    """

    kind = "index"

    def __init__(
        self,
        texts: Any,
        embedder: Embedder | SentenceModel | None = None,
        *,
        text_column: str | None = None,
        progress: Progress = False,
    ) -> None:
        from poj.corpus.hidden_cells import without_hidden_cells

        self._model = _model_for(embedder)
        self._collection = collect(without_hidden_cells(texts, text_column), text_column)
        if not any(map(str.strip, self.texts)):
            raise InputError("There is no text to index. Check the file, or its text column.")
        self._passages, self._inverted_index = index_passages(self.texts, self._model, progress)

    def __len__(self) -> int:
        return len(self.texts)

    def __repr__(self) -> str:
        return f"<Index of {len(self):,} texts>"

    @property
    def texts(self) -> list[str]:
        return self._collection.texts

    @property
    def columns(self) -> dict[str, list[Any]]:
        """The other columns of the table that the texts came from."""
        return self._collection.columns

    def search(self, query: str, k: int = 10) -> Results:
        """Return the best matches, best first. A score is at most 1, and about 0 by chance.

        Args:
            query: words or sentences in any spelling, in Mandarin or in English.
            k: the most results to return. There are none if neither the model nor the collection
                knows any word of the query.
        """
        require_count("k", k)
        hybrid = self.hybrid_scores(query)
        scores = hybrid.text_scores()
        results = Results()
        scores[scores == 0] = -np.inf  # A text with no word, or a query with no known one.
        for index in highest(scores, k).tolist():
            if scores[index] > -np.inf:
                start, end = self._passages.spans[hybrid.best_passage(index)]
                text, cells = self.texts[index], self._collection.cells(index)
                score = min(1.0, float(scores[index]))
                results.append(Result(index, score, text, text[start:end].strip(), cells))
        return results

    def hybrid_scores(self, query: str) -> HybridScores:
        """Return the cosines and BM25 scores that `search` fuses for a `query`."""
        require_text(query)
        (analysis,) = analyses([query])
        terms = terms_of(analysis)
        if not len(terms.keys):
            raise InputError(f"The query {query[:40]!r} has no word to search for.")
        model = self._model.for_queries if isinstance(self._model, ExternalModel) else self._model
        cosines = self._passages.vectors.dot(vectors_of(analysis, terms, model)[0])
        floor = self._model.floor if isinstance(self._model, ExternalModel) else 0.0
        return HybridScores.of(self._passages, cosines, floor, self._bm25.score(terms))

    @cached_property
    def _bm25(self) -> BM25:
        return BM25(self._inverted_index, self._passages.bounds)

    def duplicates(self, threshold: float = 0.95) -> list[Duplicate]:
        """Return each text that repeats an earlier one, in whatever script or spelling.

        Args:
            threshold: the share of their syllables that two texts must have in common, in order,
                from 0.7 to 1. Punctuation, case and hyphens never count.
        """
        from poj.search.duplicates import find_duplicates

        return Records(find_duplicates(self.texts, threshold))

    def clusters(self, k: int | None = None, *, seed: int = 0) -> list[Cluster]:
        """Group the texts by meaning, largest group first, each named by its own words.

        Args:
            k: how many groups to make. The default grows with the collection, up to 20.
            seed: the same seed gives the same groups.
        """
        from poj.search.clusters import find_clusters

        require_count("k", k, optional=True)
        require_count("seed", seed, 0)
        return find_clusters(self.texts, self._passages, self._model, k, seed)

    def save(self, path: StrPath) -> None:
        """Write a folder that `load_index` opens. It holds the texts and their other columns.

        Args:
            path: the folder. An older model or index there is replaced.
        """
        model = self._model
        if isinstance(model, ExternalModel):
            embedder = {"source": "outside", "id": model.name}  # The format's word for external.
        else:
            embedder = {"source": "shipped" if is_shipped(model) else "own", "id": model.id}
        settings = {"reader": DEFAULT_TOKENIZER.reader_id, "embedder": embedder, "texts": len(self)}
        with writing_model(path, self.kind, settings) as folder:
            self._collection.write(folder)
            self._passages.write(folder)
            self._inverted_index.write(folder)
            if isinstance(model, ExternalModel):
                np.save(folder / _PROBES_FILE, model.probes)
            elif not is_shipped(model):
                model.table.write(folder)


def _model_for(embedder: Embedder | SentenceModel | None) -> Embedder | ExternalModel:
    if embedder is None:
        return load_embedder()
    return embedder if isinstance(embedder, Embedder) else ExternalModel(embedder)


def load_index(path: StrPath, embedder: Embedder | SentenceModel | None = None) -> Index:
    """Open a saved index.

    Args:
        path: its folder.
        embedder: needed only if the index was made with another library's model: the same model.
    """
    return read_model(path, lambda folder: _read(folder, embedder))


def _read(folder: Path, embedder: Embedder | SentenceModel | None) -> Index:
    settings = read_settings(folder, Index.kind)
    model = _saved_model(folder, settings["embedder"], embedder)
    index = Index.__new__(Index)
    index._model, index._collection = model, Collection.read(folder)
    if isinstance(model, ExternalModel):
        is_same_model = model.prompts_as(np.load(folder / _PROBES_FILE))
    else:
        is_same_model = model.id == settings["embedder"]["id"]
    if is_same_model and settings["reader"] == DEFAULT_TOKENIZER.reader_id:
        index._passages, index._inverted_index = Passages.read(folder), InvertedIndex.read(folder)
    else:
        message = "%s was made with other models, so it is being built anew. Save it to keep that."
        logger.warning(message, folder)
        index._passages, index._inverted_index = index_passages(index.texts, model)
    return index


def _saved_model(
    folder: Path, saved: dict[str, str], given: Embedder | SentenceModel | None
) -> Embedder | ExternalModel:
    if saved["source"] == "own" and given is None:
        return Embedder(TermTable.read(folder), {}, saved["id"])
    model = _model_for(given)
    if isinstance(model, ExternalModel):
        fits = saved["source"] == "outside" and model.gave(np.load(folder / _PROBES_FILE))
    else:
        fits = model.id == saved["id"] or (given is None and saved["source"] == "shipped")
    if not fits:
        raise ModelError(
            f"The index in {folder} was made with another embedder, {saved['id']}. "
            "Open it with `poj.load_index(folder, embedder=...)` and that same model."
        )
    return model
