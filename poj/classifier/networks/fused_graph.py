"""The hybrid's network as a graph of ONNX's own LSTM operator.

Keras exports a masked LSTM as a loop of small operators, which is slow to write, open and run.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from onnx import numpy_helper, parser

from poj.features.spans import Array

_GRAPH = """
<ir_version: 8, opset_import: ["": 15]>
network (float[texts, words, {dimensions}] tokens, bool[texts, words] mask)
    => (float[texts, {labels}] logits)
<int64[1] second = {{1}}, int64[1] last = {{2}}, int64[3] joined = {{0, 0, -1}}, float low = {{-1}}>
{{
    ones = Cast<to = 6>(mask)
    lengths = ReduceSum<keepdims = 0>(ones, second)
    states0 = Transpose<perm = [1, 0, 2]>(tokens)
    {layers}
    by_word = Transpose(mask)
    is_word = Unsqueeze(by_word, last)
    kept = Where(is_word, states{depth}, low)
    strongest = ReduceMax<axes = [0], keepdims = 0>(kept)
    logits = Gemm(strongest, head, bias)
}}
"""
_LAYER = """
    both{n} = LSTM<direction = "bidirectional", hidden_size = {units}>(
        states{n}, kernel{n}, recurrent{n}, bias{n}, lengths)
    paired{n} = Transpose<perm = [0, 2, 1, 3]>(both{n})
    states{next} = Reshape(paired{n}, joined)
"""
# Keras orders the gates input, forget, cell, output; ONNX input, output, forget, cell.
_GATES = [0, 3, 1, 2]


def fused_graph(weights: Sequence[Array]) -> bytes:
    """`weights` are those of `pooled_lstm` and then of its head, as Keras lists them."""
    *recurrent, head, bias = weights
    depth, units = len(recurrent) // 6, len(head) // 2
    layers = "".join(_LAYER.format(n=n, next=n + 1, units=units) for n in range(depth))
    sizes = {"dimensions": len(weights[0]), "labels": len(bias), "depth": depth}
    model = parser.parse_model(_GRAPH.format(layers=layers, **sizes))
    arrays = {"head": head, "bias": bias}
    for n in range(depth):
        for at, name in enumerate(["kernel", "recurrent", "bias"]):
            directions = recurrent[6 * n + at], recurrent[6 * n + at + 3]
            arrays[f"{name}{n}"] = np.array([_regated(one) for one in directions])
        # ONNX has a second bias, for the recurrent kernel.
        arrays[f"bias{n}"] = np.pad(arrays[f"bias{n}"], ((0, 0), (0, 4 * units)))
    model.graph.initializer.extend(map(numpy_helper.from_array, arrays.values(), arrays))
    return bytes(model.SerializeToString())


def _regated(weights: Array) -> Array:
    gates = np.split(weights.T, 4)
    return np.concatenate([gates[gate] for gate in _GATES])
