"""Each architecture is a function from embedded tokens and their mask to one vector a text.

Padded positions arrive as zeros and are zeroed again after every layer that mixes neighbours, so
that padding never changes a prediction.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from poj._utils.keras_support import import_keras
from poj.classifier.recipe import Recipe

keras = import_keras()
layers, ops = keras.layers, keras.ops

Tensor = Any

# With a GPU in sight these layers would use cuDNN's kernels, which cannot be exported.
_GRU, _LSTM = partial(layers.GRU, use_cudnn=False), partial(layers.LSTM, use_cudnn=False)


def flatten(tokens: Tensor, mask: Tensor, recipe: Recipe) -> Tensor:
    return layers.Dense(recipe.units, activation="relu")(layers.Flatten()(tokens))


def pooling(tokens: Tensor, mask: Tensor, recipe: Recipe) -> Tensor:
    return layers.Dense(recipe.units, activation="relu")(mean_pooled(tokens, mask))


def recurrent(kind: Any, tokens: Tensor, mask: Tensor, recipe: Recipe) -> Tensor:
    for depth in range(1, recipe.layers + 1):
        layer = kind(recipe.units, return_sequences=depth < recipe.layers)
        layer = layers.Bidirectional(layer) if recipe.bidirectional else layer
        tokens = layer(tokens, mask=mask)
    return tokens


def cnn(
    tokens: Tensor, mask: Tensor, recipe: Recipe, widths: tuple[int, ...] = (2, 3, 5)
) -> Tensor:
    for _ in range(recipe.layers):
        filters = [_convolved(tokens, mask, recipe.units, width) for width in widths]
        tokens = layers.Concatenate()(filters)
    return layers.GlobalMaxPooling1D()(tokens)


def residual_cnn(tokens: Tensor, mask: Tensor, recipe: Recipe) -> Tensor:
    tokens = _convolved(tokens, mask, recipe.units, 3)
    for _ in range(recipe.layers):
        inner = layers.Dropout(0.2)(_convolved(tokens, mask, recipe.units, 3))
        tokens = layers.Add()([tokens, _convolved(inner, mask, recipe.units, 3)])
    return layers.GlobalMaxPooling1D()(tokens)


def transformer(tokens: Tensor, mask: Tensor, recipe: Recipe, heads: int = 4) -> Tensor:
    places = ops.cumsum(ops.cast(mask, "int32"), axis=1)
    positions = layers.Embedding(recipe.window + 1, recipe.units)(places)
    tokens = layers.Add()([layers.Dense(recipe.units)(tokens), positions])
    for _ in range(recipe.layers):
        attention = layers.MultiHeadAttention(heads, max(1, recipe.units // heads))
        normal = layers.LayerNormalization()(tokens)
        attended = attention(normal, normal, attention_mask=ops.expand_dims(mask, 1))
        tokens = layers.Add()([tokens, attended])
        normal = layers.LayerNormalization()(tokens)
        inner = layers.Dense(2 * recipe.units, activation="relu")(normal)
        tokens = layers.Add()([tokens, layers.Dense(recipe.units)(inner)])
    return mean_pooled(masked(tokens, mask), mask)


def pooled_lstm(tokens: Tensor, mask: Tensor, recipe: Recipe) -> Tensor:
    """The hybrid's network: the strongest state of an LSTM that reads in both directions."""
    for _ in range(recipe.layers):
        reader = layers.Bidirectional(_LSTM(recipe.units, return_sequences=True))
        tokens = reader(tokens, mask=mask)
    # States lie between -1 and 1, so the shift keeps padding's zeros from being the maximum.
    return ops.max(masked(tokens + 1.0, mask), axis=1) - 1.0


def masked(tokens: Tensor, mask: Tensor) -> Tensor:
    return ops.multiply(tokens, ops.expand_dims(ops.cast(mask, "float32"), -1))


def mean_pooled(tokens: Tensor, mask: Tensor) -> Tensor:
    lengths = ops.sum(ops.cast(mask, "float32"), axis=1, keepdims=True)
    return ops.sum(tokens, axis=1) / ops.maximum(lengths, 1.0)


def _convolved(tokens: Tensor, mask: Tensor, filters: int, width: int) -> Tensor:
    return masked(layers.Conv1D(filters, width, padding="same", activation="relu")(tokens), mask)


BODIES: dict[str, Callable[[Tensor, Tensor, Recipe], Tensor]] = {
    "hybrid": pooled_lstm,
    "flatten": flatten,
    "pooling": pooling,
    "rnn": partial(recurrent, layers.SimpleRNN),
    "lstm": partial(recurrent, _LSTM),
    "gru": partial(recurrent, _GRU),
    "cnn": cnn,
    "residual-cnn": residual_cnn,
    "char-cnn": partial(cnn, widths=(3, 7, 11)),
    "transformer": transformer,
}
