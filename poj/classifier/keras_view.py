"""A whole classifier as one Keras model, put together from its parts."""

from __future__ import annotations

import tempfile
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from poj.classifier.architectures import Tensor, keras, layers, ops
from poj.classifier.folder import KERAS_FILE, Contents
from poj.classifier.parts import Format1Part, LinearPart, NetworkPart
from poj.vectors import PADDING_ID


def as_keras(contents: Contents, files: Mapping[str, bytes]) -> Any:
    inputs: dict[str, Tensor] = {}
    logits = []
    for part in contents.parts:
        if isinstance(part, Format1Part):
            return _opened(files[KERAS_FILE])
        logits.append(
            _linear(part, inputs) if isinstance(part, LinearPart) else _network(part, files, inputs)
        )
    return keras.Model(inputs, sum(logits[1:], logits[0]) + contents.bias.astype("float32"))


def _linear(part: LinearPart, inputs: dict[str, Tensor]) -> Tensor:
    ids = keras.Input((None,), dtype="int32", name=f"{part.name}_ids")
    values = keras.Input((None,), name=f"{part.name}_values")
    inputs |= {ids.name: ids, values.name: values}
    table = part.columns.T.astype("float32")
    rows = layers.Embedding(*table.shape, weights=[table], name=f"{part.name}_weights")(ids)
    mixer = layers.Dense(part.mixer.shape[1], use_bias=False, name=f"{part.name}_logits")
    logits = mixer(ops.sum(rows * ops.expand_dims(values, -1), axis=1))
    mixer.set_weights([part.mixer])
    return logits


def _network(part: NetworkPart, files: Mapping[str, bytes], inputs: dict[str, Tensor]) -> Tensor:
    body = _opened(files[KERAS_FILE])
    ids = inputs["ids"] = keras.Input(body.input["mask"].shape[1:], dtype="int32", name="ids")
    matrix = part.embedding.matrix()
    tokens = layers.Embedding(*matrix.shape, weights=[matrix], name="words")(ids)
    return body({"tokens": tokens, "mask": ops.not_equal(ids, PADDING_ID)})


def _opened(content: bytes) -> Any:
    with tempfile.TemporaryDirectory() as name, warnings.catch_warnings(action="ignore"):
        file = Path(name) / KERAS_FILE
        file.write_bytes(content)
        return keras.saving.load_model(file, compile=False, safe_mode=True)
