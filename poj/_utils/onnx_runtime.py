"""Run exported networks without TensorFlow."""

from __future__ import annotations

import os
from typing import Any

from poj.errors import MissingExtraError, ModelError


def open_graph(graph: bytes) -> Any:
    """Open an ONNX graph. From bytes, it cannot refer to other files."""
    # Otherwise importing onnxruntime stores a device id and uploads usage events.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    try:
        import onnxruntime
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            "This model has a network, which needs onnxruntime. "
            "On an Intel Mac that needs Python 3.13 or older."
        ) from error

    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    # The batches are too small to be worth dividing, and one thread is safe across a fork.
    options.intra_op_num_threads = 1
    try:
        return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base.
        raise ModelError(f"onnxruntime cannot open the model. Upgrade it. {error}") from error
