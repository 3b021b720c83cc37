"""A classifier's files. Each part keeps all that it needs, so no shipped model is looked up."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from poj.classifier.featurizer import Featurizer
from poj.classifier.parts import AnyPart, Format1Part, LinearPart, NetworkPart
from poj.classifier.recipe import Recipe
from poj.classifier.stored_embedding import StoredEmbedding
from poj.features.ngrams import NgramTable
from poj.features.spans import Array
from poj.tokenizer import Tokenizer
from poj.vectors import FIRST_WORD_ID, Encoder, read_words, write_embedding

KERAS_FILE = "model.keras"
GRAPH_FILE = "model.onnx"
_FEATURES_FILE = "features.npz"


class Contents(NamedTuple):
    featurizer: Featurizer
    parts: list[AnyPart]
    bias: Array


def write_vocabulary(
    folder: Path, featurizer: Featurizer, embedding: Array, bias: Array, compact: bool
) -> None:
    """Write the words and their embedding, once, in the files that `load_vectors` opens."""
    words = slice(FIRST_WORD_ID, len(featurizer.vocabulary))
    write_embedding(folder, featurizer.vocabulary.words, embedding[words], compact=compact)
    np.savez_compressed(
        folder / _FEATURES_FILE,
        seen=np.array(sorted(featurizer.seen), np.uint32),
        polarity=featurizer.polarity,
        other_rows=np.delete(embedding, words, axis=0),
        bias=bias,
    )


def read_contents(
    folder: Path, settings: Mapping[str, Any], tokenizer: Tokenizer, recipe: Recipe
) -> Contents:
    with np.load(folder / _FEATURES_FILE) as file:
        arrays = dict(file)
    if "parts" in settings:
        embedding = StoredEmbedding.read(folder, arrays)
        parts: list[AnyPart] = [_read_part(folder, name, embedding) for name in settings["parts"]]
    else:
        parts = [Format1Part((folder / GRAPH_FILE).read_bytes(), NgramTable.of(arrays))]
    seen, polarity = arrays["seen"].tolist(), arrays["polarity"]
    featurizer = Featurizer(Encoder(read_words(folder), tokenizer), seen, polarity, recipe)
    return Contents(featurizer, parts, arrays.get("bias", np.zeros(len(settings["labels"]))))


def _read_part(folder: Path, name: str, embedding: StoredEmbedding) -> AnyPart:
    if name == NetworkPart.name:
        return NetworkPart((folder / GRAPH_FILE).read_bytes(), embedding)
    return LinearPart.read(folder, name, embedding)
