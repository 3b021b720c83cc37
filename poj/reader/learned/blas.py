"""Multiply a network's inputs by its weights on one thread."""

from __future__ import annotations

import numpy as np

from poj.reader.units import Array


def product_in_blocks(inputs: Array, weights: Array, size: int) -> Array:
    """Return `inputs @ weights`, `size` rows at a time.

    On more, BLAS starts other threads, which would only spin, at twice the cost.
    """
    if len(inputs) <= size:
        product: Array = np.dot(inputs, weights)
        return product
    blocks = np.zeros((-(-len(inputs) // size), size, len(weights)), np.float32)
    blocks.reshape(-1, len(weights))[: len(inputs)] = inputs
    rows: Array = (blocks @ weights).reshape(-1, weights.shape[1])
    return rows[: len(inputs)]
