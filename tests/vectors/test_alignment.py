"""Two models, of two periods say, set beside each other."""

import json

import numpy as np
import pytest

from poj import InputError
from poj.vectors import Vectors, changed_words

WORDS = ["pn̄g", "tshia", *(f"w{number}" for number in range(198))]


@pytest.fixture
def models():
    """Twenty groups of words. The later model is turned, and in it two words have swapped uses."""
    random = np.random.default_rng(0)
    matrix = np.tile(random.normal(size=(20, 16)), (10, 1)) + random.normal(0, 0.3, (200, 16))
    turn = np.linalg.qr(random.normal(size=(16, 16)))[0]
    later = (matrix + random.normal(0, 0.05, matrix.shape))[[1, 0, *range(2, 200)]] @ turn
    counts = np.arange(250, 50, -1)
    return Vectors(WORDS, matrix, counts), Vectors(WORDS[::-1], later[::-1], counts[::-1])


def test_aligning_undoes_a_turn_and_keeps_cosines(models):
    old, new = models
    aligned = new.align(old)
    assert np.allclose(aligned["w7"], old["w7"], atol=0.3)
    assert not np.allclose(new["w7"], old["w7"], atol=0.3)
    assert aligned.similarity("w1", "w2") == pytest.approx(new.similarity("w1", "w2"), abs=1e-5)
    assert Vectors(WORDS, old.matrix[:, :8]).align(old).dimensions == 16


def test_the_words_that_swapped_changed_most(models):
    changes = changed_words(*models, top=3)
    assert {change.word for change in changes[:2]} == {"pn̄g", "tshia"}
    assert changes[1].score > 5 * changes[2].score
    assert changed_words(models[0], models[0], top=1)[0].distance == 0


def test_models_with_nothing_to_compare_are_refused(models):
    with pytest.raises(InputError, match="share too few"):
        models[0].align(Vectors(["a"], [[1.0]]))
    with pytest.raises(InputError, match="min-count"):
        changed_words(*models, min_count=1000)


@pytest.mark.slow
def test_commands_take_two_models_or_refuse_the_second(models, run_poj, tmp_path):
    for name, vectors in zip(["old", "new"], models, strict=True):
        vectors.save(tmp_path / name)
    both = "--model", "old", "--model", "new"
    (row,) = json.loads(run_poj("neighbors", "飯", "-k", 1, "--json", *both).stdout)
    assert row["old"] == models[0].neighbors("飯")[0].word
    assert row["new"] == models[1].neighbors("飯")[0].word != row["old"]
    changes = json.loads(run_poj("changes", "-k", 2, "--json", *both).stdout)
    assert {change["han"] for change in changes} == {"飯", "車"}
    assert "--model only once" in run_poj("similarity", "飯", "車", *both).stderr
    run_poj("map", "飯", "--method", "pca", "-o", "map.pdf", *both)
    assert (tmp_path / "map.pdf").read_bytes().startswith(b"%PDF")


def test_a_changed_word_is_not_read_as_a_query(caplog):
    """Typed, `hōo` would warn of its homophone, and `gua` would be taken for `guá`."""
    words = ["guá", "hōo", "hōo|雨", "gua", *WORDS[:4]]
    matrix = np.repeat(np.eye(4), 2, axis=0) + np.linspace(0, 0.1, 8)[:, None]
    vectors = Vectors(words, matrix, [9000, *[30] * 7])
    near = {one.word: one.first_neighbors for one in changed_words(vectors, vectors)}
    assert (near["gua"].split()[0], caplog.text) == ("雨", "")


def test_aligned_vectors_remember_their_reader(models):
    models[0].reader_id = "earlier"
    assert models[0].align(models[1]).reader_id == "earlier"
