"""Import Keras quietly, or say how to install it."""

from __future__ import annotations

import logging
import os
import platform
import random
import sys
import tempfile
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from poj.errors import InputError, MissingExtraError

_STDERR = 2
_IMPORTING = threading.Lock()


def import_keras() -> Any:
    """Return the `keras` module, with TensorFlow started and its start-up messages dropped."""
    with _IMPORTING:
        return _started_keras()


def import_training_keras() -> Any:
    """Do as `import_keras` does, but refuse a backend whose trained network cannot be saved."""
    is_started = sys.modules.get("keras") is not None
    backend = "tensorflow" if is_started else os.environ.get("KERAS_BACKEND") or "tensorflow"
    if backend == "tensorflow":
        backend = import_keras().backend.backend()
    if backend != "tensorflow":
        raise InputError(
            f"poj trains networks on TensorFlow, and Keras is set to use {backend}. "
            "Set KERAS_BACKEND=tensorflow before Keras is imported."
        )
    return import_keras()


@contextmanager
def own_randomness(seed: int) -> Iterator[None]:
    """Seed what Keras builds within, and give the caller's generator back as it was.

    A layer with no seed of its own draws one from Python's generator, and from no other.
    """
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)


@contextmanager
def quiet_libraries() -> Iterator[None]:
    """Drop the libraries' warnings about their own internals, which no user can act on."""
    levels = {log: log.level for log in map(logging.getLogger, ("tensorflow", "tf2onnx"))}
    try:
        for log in levels:
            log.setLevel(logging.ERROR)
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        for log, level in levels.items():
            log.setLevel(level)


@cache
def _started_keras() -> Any:
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    try:
        # Importing draws random numbers, which must not depend on, or disturb, anyone's seed.
        with _native_stderr_dropped(), own_randomness(0):
            import keras

            # TensorFlow looks for devices, and reports on them, at its first operation.
            keras.ops.add(keras.ops.ones(1), 1)
    except ModuleNotFoundError as error:
        remedy = 'In a checkout of poj, run: python -m pip install ".[keras]"'
        if sys.platform == "darwin" and platform.machine() == "x86_64":
            remedy = "TensorFlow has no build for Intel Macs."
        raise MissingExtraError(
            f"This needs Keras and TensorFlow, and {error.name} is not installed. {remedy}"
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
