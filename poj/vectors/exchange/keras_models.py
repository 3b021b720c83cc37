"""Find the words and the Embedding in a user's Keras model."""

from __future__ import annotations

from typing import Any

import numpy as np

from poj._utils.arrays import Floats
from poj._utils.keras_support import import_keras
from poj.errors import InputError
from poj.vectors.word_ids import FIRST_WORD_ID, Encoder


def learned_embedding(model: Any, vocabulary: Any, embedding: Any) -> tuple[Encoder, Floats, Any]:
    """Return the words, their rows and any counts. The arguments are `Vectors.from_keras`'s."""
    keras = import_keras()
    if not isinstance(model, keras.Layer):
        raise InputError(
            f"Expected a Keras model, but got {type(model).__name__}. "
            "Open a saved one with `keras.saving.load_model`, after `import poj.keras`."
        )
    layers = model._flatten_layers()  # `model.layers` omits what a custom layer holds.
    if vocabulary is None:
        vocabulary = _vectorizer_among(layers)
    encoder, counts = words_of(vocabulary)
    if not encoder.words:
        raise InputError("The vocabulary has no words. Call the layer's `adapt` before training.")
    tables = [one for one in layers if isinstance(one, keras.layers.Embedding)]
    table = _embedding_among(tables, len(encoder), embedding)
    if not table.built:
        raise InputError(f"The Embedding {table.name} has no weights yet. Train the model first.")
    weights = keras.ops.convert_to_numpy(table.embeddings)
    if np.isnan(weights).any():
        raise InputError(
            f"The Embedding {table.name} has trained to NaN. A blank text does that to a masked "
            "average: drop such texts, or `mask_zero`, and train a new model."
        )
    return encoder, np.array(weights[FIRST_WORD_ID : len(encoder)], np.float32), counts


def words_of(vocabulary: Any) -> tuple[Encoder, Any]:
    """Return the ids and any counts of poj's Keras layer, `Vectors`, an `Encoder` or a list."""
    if _has_encoder(vocabulary):
        return vocabulary.encoder, vocabulary.counts
    return vocabulary if isinstance(vocabulary, Encoder) else Encoder(vocabulary), None


def _has_encoder(holder: Any) -> bool:
    # By shape and not by class, since `Vectors` and the layer both import this module.
    return isinstance(getattr(holder, "encoder", None), Encoder)


def _vectorizer_among(layers: list[Any]) -> Any:
    found = list(filter(_has_encoder, layers))
    if len(found) != 1:
        raise InputError(
            f"The model holds {len(found) or 'no'} poj.keras.TextVectorization layers, so its "
            "words are not known. Give what made its ids: `Vectors.from_keras(model, vectorizer)`."
        )
    return found[0]


def _embedding_among(tables: list[Any], size: int, wanted: Any) -> Any:
    """An Embedding may have spare rows, as when it is sized by `max_tokens`."""
    named = [one for one in tables if wanted is None or wanted in (one, one.name)]
    large_enough = [one for one in named if one.input_dim >= size]
    found = [one for one in large_enough if one.input_dim == size] or large_enough
    if len(found) != 1:
        held = ", ".join(f"{one.name} ({one.input_dim:,} rows)" for one in tables) or "none"
        raise InputError(
            f"Expected one Embedding with a row for each of {size:,} ids, but found {held}. "
            "Name the right one as `embedding`, or give the `vocabulary` that it was trained with."
        )
    return found[0]
