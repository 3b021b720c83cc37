"""One contract for every architecture: train, save, reload and predict."""

import zipfile

import numpy as np
import pytest

import poj
from poj.classifier.recipe import ARCHITECTURES, PARTS
from poj.classifier.stacking import softmax

pytestmark = pytest.mark.slow

# Between them, the cases also cover each kind of embedding, stacking and both directions.
CASES = {
    "hybrid": {"embedding": "frozen", "parts": PARTS, "layers": 2},
    "flatten": {"embedding": "learned"},
    "pooling": {"embedding": "tuned"},
    "rnn": {"embedding": "learned", "layers": 2},
    "lstm": {"embedding": "tuned", "bidirectional": True},
    "gru": {"embedding": "frozen", "layers": 2, "bidirectional": True},
    "cnn": {"embedding": "frozen"},
    "residual-cnn": {"embedding": "learned", "layers": 2},
    "char-cnn": {"embedding": "learned"},
    "transformer": {"embedding": "learned"},
}
PROBES = {
    "hì im-ga̍k tsin tsàn": "good",
    "Hi3 im-gak8 chin bai2": "bad",
    "電影 音樂 真 久": "long",
}


@pytest.mark.filterwarnings("ignore:Layer .* was passed an input with a mask")
@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_contract(architecture, make_rows, tiny_vectors, tmp_path):
    settings = CASES[architecture]
    vectors = None if settings["embedding"] == "learned" else tiny_vectors
    trained = poj.train_classifier(
        *make_rows(good=60, bad=60, long=60),
        architecture,
        vectors=vectors,
        units=24,
        epochs=8,
        **settings,
    )
    trained.save(tmp_path / "model")
    loaded = poj.load_classifier(tmp_path / "model")

    assert [one.label for one in loaded.predict(PROBES.keys())] == list(PROBES.values())
    assert loaded.predict(PROBES.keys()) == trained.predict(PROBES.keys())
    assert loaded.history == trained.history
    assert trained.held_out.accuracy > 0.9
    assert loaded.predict(["", "xylophone"]) == [(None, None, 0.0)] * 2

    alone = np.vstack([loaded.probabilities([text]) for text in PROBES])
    beside_a_long_text = loaded.probabilities([*PROBES, "tō-ián tsin bān " * 300])
    np.testing.assert_allclose(np.log(alone), np.log(beside_a_long_text[:3]), atol=1e-3)
    in_keras = softmax(np.array(loaded.to_keras()(loaded.keras_inputs(PROBES.keys()))))
    np.testing.assert_allclose(np.log(alone), np.log(in_keras), atol=1e-3)

    # The embedding is stored once: the network's own files take embedded tokens.
    assert loaded.parts[-1] == "network"
    assert b'"words"' not in zipfile.ZipFile(tmp_path / "model" / "model.keras").read("config.json")

    if vectors is not None and architecture != "hybrid":
        kept = np.allclose(poj.load_vectors(tmp_path / "model")["tsàn"], vectors["tsàn"])
        assert kept == (settings["embedding"] == "frozen")
