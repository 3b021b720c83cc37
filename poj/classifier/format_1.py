"""Convert a classifier of format 1 as it loads.

Such a model is one graph, with its embedding and its n-grams' weights inside. Taking them out
would need the `keras` extra, so the graph becomes the model's only part.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from poj.classifier.inputs.extraction import Features
from poj.classifier.inputs.preprocessing import Preprocessor
from poj.classifier.networks.part import NetworkPart
from poj.classifier.networks.windows import Windows
from poj.classifier.recipe import Recipe
from poj.features.clauses import is_emoji
from poj.features.ngrams import Bags, NgramTable
from poj.features.spans import Array
from poj.features.terms import Terms
from poj.reader.analysis import Analysis

_WEIGHTS_PER_ID = 128


def converted(
    files: Mapping[str, bytes], arrays: Mapping[str, Array], own: Preprocessor, recipe: Recipe
) -> tuple[Preprocessor, NetworkPart]:
    table = NgramTable.of({"unknown": arrays["idf"].max(), **arrays}) if "idf" in arrays else None
    preprocessor = _Preprocessor(own.tokenizer, own.slang, own.marks_clauses, own.reads_shorthand)
    return preprocessor, _WholeGraph(files, table, recipe)


class _Preprocessor(Preprocessor):
    """Nothing is redacted, emoji are not read, and a line's end is no clause break."""

    def redacted(self, texts: Sequence[str]) -> Sequence[str]:
        return texts

    def respelled(self, texts: Sequence[str]) -> Sequence[str]:
        if self.marks_clauses:
            texts = [text.replace("\n", " ") for text in texts]
        return super().respelled(texts)

    def tokens(self, analysis: Analysis) -> list[list[str]]:
        texts = super().tokens(analysis)
        return [[one for one in own if one[0].isalnum() or not is_emoji(one)] for own in texts]


class _WholeGraph(NetworkPart):
    """It takes ids and, for a hybrid, one bag of the n-grams of words and of spelling."""

    def __init__(
        self, files: Mapping[str, bytes], table: NgramTable | None, recipe: Recipe
    ) -> None:
        super().__init__(files, np.empty(0), recipe)
        self._table = table
        self.reads_spelling = bool(table and table.reads_spelling)

    def logits(self, features: Features) -> Array:
        windows = Windows.of(features(self.name), self._recipe)
        bags, sizes = self._bags(features, windows), windows.spans.lengths
        if bags is not None:
            labels = self._session.get_outputs()[0].shape[1]
            sizes = np.maximum(sizes, bags.spans.lengths * labels // _WEIGHTS_PER_ID)
        return self._run(windows, sizes, lambda rows: _graph_inputs(windows, bags, rows))

    def keras_inputs(self, features: Features, windows: Windows) -> dict[str, Array]:
        return _graph_inputs(windows, self._bags(features, windows), np.arange(len(windows.owners)))

    def keras_logits(self) -> tuple[dict[str, Any], Any]:
        model = self._saved_model()
        return {one.name: one for one in model.inputs}, model.outputs[0]

    def _bags(self, features: Features, windows: Windows) -> Bags | None:
        if self._table is None:
            return None
        terms = features("words")
        if self.reads_spelling:
            keys, owners, counts = map(np.append, terms[:3], features("spelling")[:3])
            terms = Terms(keys, owners, counts, terms.text_count)
        return windows.dealt(self._table.tfidf(terms))


def _graph_inputs(windows: Windows, bags: Bags | None, rows: Array) -> dict[str, Array]:
    inputs = {"ids": windows.padded(rows)}
    if bags is not None:
        spans = bags.spans[rows]
        inputs |= {"ngrams": spans.pad(bags.ids), "tfidf": spans.pad(bags.values)}
    return inputs
