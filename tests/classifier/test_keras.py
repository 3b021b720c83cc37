"""Training a network, whatever state the caller's Keras and random generators are in."""

import os
import random
import subprocess
import sys

import numpy as np
import pytest

import poj
from poj._utils.keras_support import import_keras

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("architecture", ["gru", "lstm"])
def test_a_gpu_in_sight_does_not_stop_the_export(architecture, make_rows, monkeypatch):
    import_keras()
    monkeypatch.setattr("keras.src.backend.tensorflow.rnn._is_gpu_available", lambda: True)
    classifier = poj.train_classifier(*make_rows(good=9, bad=9), architecture, units=8, epochs=6)
    assert classifier.predict(["hì tsin tsàn"])[0].label == "good"


def test_a_seed_repeats_and_the_callers_generators_are_left_alone(make_rows):
    import_keras()
    import tensorflow as tf

    def seeded_draws(seed, job):
        for set_seed in random.seed, np.random.seed, tf.random.set_seed:
            set_seed(seed)
        return job(), (random.random(), np.random.random(), float(tf.random.uniform(())))

    def train():
        classifier = poj.train_classifier(*make_rows(good=9, bad=9), "pooling", epochs=1)
        return classifier.predict(["hì tsin tsàn"])

    (first, draws), (second, _) = seeded_draws(1, train), seeded_draws(2, train)
    assert draws == seeded_draws(1, list)[1]
    assert first == second


def test_another_backend_is_refused_before_training():
    code = "import poj; poj.train_classifier(['hó', 'bái'], 'a b'.split(), 'cnn', progress=print)"
    environment = os.environ | {"KERAS_BACKEND": "torch"}
    result = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)
    assert b"Set KERAS_BACKEND=tensorflow" in result.stderr
    assert not result.stdout
