"""Import Keras quietly, or say how to install it."""

from __future__ import annotations

import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from poj.errors import MissingExtraError

_STDERR = 2
_IMPORTING = threading.Lock()


def import_keras() -> Any:
    """Return the `keras` module, with TensorFlow started and its start-up messages dropped."""
    with _IMPORTING:
        return _started_keras()


@cache
def _started_keras() -> Any:
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    try:
        with _native_stderr_dropped():
            import keras

            # TensorFlow looks for devices, and reports on them, at its first operation.
            keras.ops.add(keras.ops.ones(1), 1)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"This needs Keras and TensorFlow, and {error.name} is not installed. "
            'In a checkout of poj, run: python -m pip install ".[keras]"'
        ) from error
    return keras


@contextmanager
def _native_stderr_dropped() -> Iterator[None]:
    """TensorFlow's C++ code writes to the descriptor before it reads any logging setting."""
    sys.stderr.flush()
    original = os.dup(_STDERR)
    with tempfile.TemporaryFile() as sink:
        os.dup2(sink.fileno(), _STDERR)
        try:
            yield
        finally:
            sys.stderr.flush()
            os.dup2(original, _STDERR)
            os.close(original)
