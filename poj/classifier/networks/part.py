"""A trained network, which runs as its exported graph, without TensorFlow."""

from __future__ import annotations

import tempfile
import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from poj._utils.keras_support import import_keras
from poj._utils.onnx_runtime import open_graph
from poj.classifier.inputs.extraction import Features
from poj.classifier.networks.windows import Windows
from poj.classifier.recipe import Recipe
from poj.features.spans import Array
from poj.vectors import PADDING_ID

KERAS_FILE = "model.keras"
GRAPH_FILE = "model.onnx"
_BATCH_IDS = 4096


class NetworkPart:
    """The embedding is looked up here, so neither of the network's `files` holds a copy."""

    name = "network"
    reads_spelling = False

    def __init__(self, files: Mapping[str, bytes], embedding: Array, recipe: Recipe) -> None:
        self._files, self._embedding, self._recipe = files, embedding, recipe

    @cached_property
    def _session(self) -> Any:
        return open_graph(self._files[GRAPH_FILE])

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_session"}

    def logits(self, features: Features) -> Array:
        windows = Windows.of(features(self.name), self._recipe)

        def feed(rows: Array) -> Mapping[str, Array]:
            ids = windows.padded(rows)
            return {"tokens": self._embedding.take(ids, axis=0), "mask": ids != PADDING_ID}

        return self._run(windows, windows.spans.lengths, feed)

    def _run(
        self, windows: Windows, sizes: Array, feed: Callable[[Array], Mapping[str, Array]]
    ) -> Array:
        def run(rows: Array) -> Array:
            logits: Array = self._session.run(None, feed(rows))[0]
            return logits

        if len(sizes) == 1:
            return run(windows.owners)
        buckets = list(_length_buckets(sizes.clip(min=windows.width)))
        logits = np.vstack(list(map(run, buckets)))
        return windows.mean_by_text(logits[np.concatenate(buckets).argsort()])

    def keras_inputs(self, features: Features, windows: Windows) -> dict[str, Array]:
        return {"ids": windows.padded(np.arange(len(windows.owners)))}

    def keras_logits(self) -> tuple[dict[str, Any], Any]:
        keras, body, matrix = import_keras(), self._saved_model(), self._embedding
        ids = keras.Input(body.input["mask"].shape[1:], dtype="int32", name="ids")
        tokens = keras.layers.Embedding(*matrix.shape, weights=[matrix], name="words")(ids)
        return {"ids": ids}, body({"tokens": tokens, "mask": keras.ops.not_equal(ids, PADDING_ID)})

    def _saved_model(self) -> Any:
        with tempfile.TemporaryDirectory() as name, warnings.catch_warnings(action="ignore"):
            file = Path(name) / KERAS_FILE
            file.write_bytes(self._files[KERAS_FILE])
            return import_keras().saving.load_model(file, compile=False, safe_mode=True)


def _length_buckets(sizes: Array) -> Iterator[Array]:
    """Group windows so that little of a batch is padding and no batch is large."""
    order = np.argsort(-sizes, kind="stable")
    start = 0
    while start < len(order):
        end = start + max(1, _BATCH_IDS // sizes[order[start]])
        yield order[start:end]
        start = end
