"""The parts of a classifier. Each gives logits for a batch of texts, and the logits add up."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from poj._utils.onnx_runtime import open_graph
from poj.classifier.features import count_features, format_1_ngrams, polarity_bags, word_bags
from poj.classifier.featurizer import Featurized
from poj.classifier.stored_embedding import StoredEmbedding
from poj.classifier.windows import Windows
from poj.features.ngrams import Bags, NgramTable
from poj.features.spans import Array

_LARGEST_BYTE = 127
_BATCH_IDS = 4096
_WEIGHTS_PER_ID = 128


@dataclass(frozen=True)
class LinearPart:
    """Logits are a text's weighted sum of its features' `columns`, times `mixer`.

    `vectors` and `polarity` have no `table`: their features are ids, and need no hashing.
    """

    name: str
    table: NgramTable | None
    columns: Array
    mixer: Array

    @classmethod
    def rounded(
        cls, name: str, table: NgramTable, weights: Array, mixer: Array | None = None
    ) -> LinearPart:
        """Keep a byte for each weight. `weights` has a row for each key of the table."""
        scales = np.abs(weights).max(axis=0, initial=1e-9) / _LARGEST_BYTE
        columns = np.rint(weights / scales).astype(np.int8).T
        mixer = np.diag(scales) if mixer is None else scales[:, None] * mixer
        return cls(name, table, np.pad(columns, ((0, 0), (1, 0))), mixer.astype(np.float32))

    def bags(self, batch: Featurized) -> Bags:
        if self.table is None:
            return word_bags(batch) if self.name == "vectors" else polarity_bags(batch)
        return self.table.weigh(count_features(self.name, batch), len(batch))

    def logits(self, batch: Featurized) -> Array:
        ids, values, spans = self.bags(batch)
        owners = spans.owners()
        columns, mixer = self._narrowed
        # A column at a time, so that memory does not grow with the number of labels.
        sums = [np.bincount(owners, one.take(ids) * values, len(batch)) for one in columns]
        logits: Array = np.transpose(sums) @ mixer
        return logits

    @cached_property
    def _narrowed(self) -> tuple[Array, Array]:
        if self.mixer.shape[1] < len(self.columns):
            return self.mixer.T @ self.columns, np.eye(self.mixer.shape[1])
        return self.columns, self.mixer

    def inputs(self, batch: Featurized, windows: Windows) -> dict[str, Array]:
        """The arrays of the Keras model."""
        bags = windows.dealt(self.bags(batch))
        padded = bags.spans.pad(bags.ids), bags.spans.pad(bags.values)
        return dict(zip((f"{self.name}_ids", f"{self.name}_values"), padded, strict=True))

    def write(self, folder: Path) -> None:
        arrays: dict[str, Any] = {
            "mixer": self.mixer,
            **(self.table.arrays() if self.table else {}),
        }
        if self.name != "vectors":  # Its columns are the embedding, which is stored once.
            arrays["columns"] = self.columns
        # Compressed, they would be a third smaller and take ten times as long to open.
        np.savez(folder / f"part-{self.name}.npz", **arrays)

    @classmethod
    def read(cls, folder: Path, name: str, embedding: StoredEmbedding) -> LinearPart:
        with np.load(folder / f"part-{name}.npz") as arrays:
            columns = embedding.matrix().T if name == "vectors" else arrays["columns"]
            return cls(name, NgramTable.of(arrays), columns, arrays["mixer"])


@dataclass(frozen=True)
class _GraphPart:
    graph: bytes
    name = "network"

    @cached_property
    def session(self) -> Any:
        return open_graph(self.graph)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "session"}

    def _run(
        self, windows: Windows, sizes: Array, feed: Callable[[Array], Mapping[str, Array]]
    ) -> Array:
        groups = list(_like_sized(sizes.clip(min=windows.width)))
        logits = np.vstack([self.session.run(None, feed(rows))[0] for rows in groups])
        return windows.mean_by_text(logits[np.concatenate(groups).argsort()])


@dataclass(frozen=True)
class NetworkPart(_GraphPart):
    """An exported Keras network. Its embedding is looked up here, so the graph holds no copy."""

    embedding: StoredEmbedding

    def logits(self, batch: Featurized) -> Array:
        windows = batch.windows()

        def feed(rows: Array) -> Mapping[str, Array]:
            ids = windows.padded(rows)
            return {"tokens": self.embedding.rows(ids), "mask": ids != 0}

        return self._run(windows, windows.spans.lengths, feed)

    def inputs(self, batch: Featurized, windows: Windows) -> dict[str, Array]:
        return {"ids": windows.padded(np.arange(len(windows.owners)))}


@dataclass(frozen=True)
class Format1Part(_GraphPart):
    """A whole classifier of format 1: one graph that takes ids and, for a hybrid, n-grams."""

    table: NgramTable | None

    def logits(self, batch: Featurized) -> Array:
        windows = batch.windows()
        bags, sizes = self._bags(batch, windows), windows.spans.lengths
        if bags is not None:
            labels = self.session.get_outputs()[0].shape[1]
            sizes = np.maximum(sizes, bags.spans.lengths * labels // _WEIGHTS_PER_ID)
        return self._run(windows, sizes, lambda rows: _graph_inputs(windows, bags, rows))

    def inputs(self, batch: Featurized, windows: Windows) -> dict[str, Array]:
        return _graph_inputs(windows, self._bags(batch, windows), np.arange(len(windows.owners)))

    def _bags(self, batch: Featurized, windows: Windows) -> Bags | None:
        if self.table is None:
            return None
        counts = format_1_ngrams(batch, self.table.reads_spelling)
        return windows.dealt(self.table.weigh(counts, len(batch)))


def _graph_inputs(windows: Windows, bags: Bags | None, rows: Array) -> dict[str, Array]:
    inputs = {"ids": windows.padded(rows)}
    if bags is not None:
        spans = bags.spans[rows]
        inputs |= {"ngrams": spans.pad(bags.ids), "tfidf": spans.pad(bags.values)}
    return inputs


def _like_sized(sizes: Array) -> Iterator[Array]:
    """Group windows so that little of a batch is padding and no batch is large."""
    order = np.argsort(-sizes, kind="stable")
    start = 0
    while start < len(order):
        end = start + max(1, _BATCH_IDS // sizes[order[start]])
        yield order[start:end]
        start = end


AnyPart = LinearPart | NetworkPart | Format1Part
