"""A fitted linear part: its logits, its file and its Keras layers."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from poj._utils.keras_support import import_keras
from poj.classifier.inputs.extraction import Features
from poj.classifier.networks.windows import Windows
from poj.features.ngrams import Bags, NgramTable
from poj.features.quantised import QuantisedMatrix
from poj.features.spans import Array


@dataclass(frozen=True)
class LinearPart:
    """Logits are a text's weighted sum of its features' `columns`, times `projection`.

    `vectors` and `polarity` have no `table`: their features are ids, and need no hashing.
    """

    name: str
    table: NgramTable | None
    columns: Array
    projection: Array

    @classmethod
    def quantised(
        cls, name: str, table: NgramTable, weights: Array, projection: Array | None = None
    ) -> LinearPart:
        """Keep a byte for each weight. `weights` has a row for each key of the table."""
        columns = QuantisedMatrix.of(weights.T)
        # The scales are folded into the projection, and id 0 is padding.
        scales, padded = columns.scales, np.pad(columns.codes, ((0, 0), (1, 0)))
        projection = np.diag(scales) if projection is None else scales[:, None] * projection
        return cls(name, table, padded, projection.astype(np.float32))

    @property
    def reads_spelling(self) -> bool:
        return self.name == "spelling"

    def _bags(self, features: Features) -> Bags:
        found = features(self.name)
        return self.table.tfidf(found) if self.table else found

    def logits(self, features: Features) -> Array:
        found, (columns, projection) = features(self.name), self._narrowest
        if self.table:
            (ids, values), texts = self.table.weigh(found), found.text_count
            owners = found.owners.astype(np.intp)
        else:
            ids, values, spans = found
            owners, texts = spans.owners(), len(spans)
        # A column at a time, so that memory does not grow with the number of labels.
        sums = [np.bincount(owners, one[ids] * values, texts) for one in columns]
        logits: Array = np.array(sums).T @ projection
        return logits

    @cached_property
    def _narrowest(self) -> tuple[Array, Array]:
        """With fewer labels than columns, as for `vectors`, projecting first saves most sums."""
        if self.projection.shape[1] < len(self.columns):
            return self.projection.T @ self.columns, np.eye(self.projection.shape[1])
        return self.columns, self.projection

    def keras_inputs(self, features: Features, windows: Windows) -> dict[str, Array]:
        ids, values, spans = windows.dealt(self._bags(features))
        return {f"{self.name}_ids": spans.pad(ids), f"{self.name}_values": spans.pad(values)}

    def keras_logits(self) -> tuple[dict[str, Any], Any]:
        keras, name, table = import_keras(), self.name, self.columns.T.astype("float32")
        ids = keras.Input((None,), dtype="int32", name=f"{name}_ids")
        values = keras.Input((None,), name=f"{name}_values")
        rows = keras.layers.Embedding(*table.shape, weights=[table], name=f"{name}_weights")(ids)
        dense = keras.layers.Dense(self.projection.shape[1], use_bias=False, name=f"{name}_logits")
        logits = dense(keras.ops.sum(rows * keras.ops.expand_dims(values, -1), axis=1))
        dense.set_weights([self.projection])
        return {ids.name: ids, values.name: values}, logits

    def write(self, folder: Path) -> None:
        arrays: dict[str, Any] = {
            "mixer": self.projection,  # The format's name for it.
            **(self.table.arrays() if self.table else {}),
        }
        if self.name != "vectors":  # Its columns are the embedding, which is stored once.
            arrays["columns"] = self.columns
        # Compressed, they would be a third smaller and take ten times as long to open.
        np.savez(folder / f"part-{self.name}.npz", **arrays)

    @classmethod
    def read(cls, folder: Path, name: str, embedding: Array) -> LinearPart:
        with np.load(folder / f"part-{name}.npz") as arrays:
            columns = embedding.T if name == "vectors" else arrays["columns"]
            return cls(name, NgramTable.of(arrays), columns, arrays["mixer"])
