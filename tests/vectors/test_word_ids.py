import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import poj
from poj.vectors import UNKNOWN_ID, Encoder, load_encoder

TEXT = "雨真大，伊予我看電影，電影真好看。"


@given(st.lists(st.sampled_from(["hì", "hōo", "hōo|雨", "pn̄g"])))
def test_a_repeated_word_has_one_id_and_no_id_is_spare(words):
    encoder = Encoder(words)
    assert encoder.words == sorted(set(words), key=words.index)
    assert sorted(set(encoder.ids(words))) == list(range(2, len(encoder)))


def test_a_vocabulary_from_keras_keeps_its_ids():
    assert Encoder(["", "[UNK]", "hì"]).ids(["hì"]) == [2]


@pytest.mark.parametrize("words", ["電影", [["tiān-iánn"]], [1]])
def test_what_is_not_a_list_of_words_is_refused(words):
    with pytest.raises(poj.InputError, match="list"):
        Encoder(words)


@pytest.mark.parametrize("settings", [{}, {"unit": "lemma"}, {"han": "keep"}, {"joiner": "_"}])
def test_vectors_and_encoders_follow_the_tokenizer_that_made_their_words(settings):
    tokens = poj.Tokenizer(**settings).tokenize(TEXT)
    encoder = Encoder(tokens)
    vectors = poj.Vectors(encoder.words, np.eye(len(encoder.words)))
    assert encoder([TEXT]).tolist() == vectors.encoder([TEXT]).tolist() == [encoder.ids(tokens)]
    assert vectors.find("雨").word == tokens[0]


def test_an_encoder_is_saved_with_its_tokenizer(tmp_path):
    tokenizer = poj.Tokenizer(unit="syllable", words={"雨": "ú"})
    encoder = Encoder(tokenizer.tokenize(TEXT), tokenizer)
    encoder.save(tmp_path / "ids")
    again = load_encoder(tmp_path / "ids")
    assert (again.words, again.tokenizer) == (encoder.words, tokenizer)
    with pytest.raises(poj.InputError, match="line break"):
        Encoder(["a\nb"]).save(tmp_path / "ids")
    assert load_encoder(tmp_path / "ids").words == encoder.words


def test_an_encoder_opens_from_vectors_and_from_nothing_else(tmp_path):
    poj.Vectors(["hōo", "hōo|雨"], np.eye(2)).save(tmp_path / "vectors")
    assert load_encoder(tmp_path / "vectors")(["雨"]).tolist() == [[3]]
    poj.Index([TEXT]).save(tmp_path / "index")
    with pytest.raises(poj.ModelError, match="no vocabulary"):
        load_encoder(tmp_path / "index")


def test_the_embedding_matrix_has_a_row_for_each_id():
    vectors = poj.Vectors(["hōo", "hōo|雨"], [[2, 0], [0, 4]])
    matrix, ids = vectors.embedding_matrix(), vectors.encoder(["雨", "予", "狗"], 2)
    assert matrix[ids].tolist() == [[[0, 4], [0, 0]], [[2, 0], [0, 0]], [[1, 2], [0, 0]]]
    assert ids[2, 0] == UNKNOWN_ID
    assert not np.shares_memory(matrix, vectors.matrix)


@pytest.mark.slow
def test_the_manuals_pytorch_recipe_fetches_the_right_words():
    """PyTorch is too large to be a test dependency, so this runs only where it is installed."""
    torch = pytest.importorskip("torch")
    page = (Path(__file__).parents[2] / "docs/integrations.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search("(?s)## PyTorch.*?```python\n(.*?)```", page)[1], names)
    vectors, rows = names["vectors"], names["rows"].detach().numpy()
    assert np.array_equal(rows[0, 0], vectors["雨"])
    assert np.array_equal(rows[1, 0], vectors["電影"])
    assert not rows[1, -1].any()
    assert np.array_equal(names["learned"].matrix, vectors.matrix)
    tensor = poj.load_embedder().encode([TEXT], convert_to_tensor=True, device="cpu")
    assert torch.equal(tensor, torch.from_numpy(poj.embed([TEXT])))


@pytest.mark.parametrize("words", [["tiān-iáⁿ", "chin", "hó"], ["tian7-iaN2", "chin1", "ho2"]])
def test_a_list_in_another_spelling_finds_its_words(words):
    assert Encoder(words)(["電影真好"]).tolist() == [[2, 3, 4]]


def test_respelling_moves_no_id_and_spares_a_foreign_word():
    assert Encoder(["chin", "tsin", "góa", "goá"]).words == ["chin", "tsin", "guá", "goá"]
    words = [*dict.fromkeys(poj.tokenize(TEXT)), "chin"]
    assert Encoder(words).words == words
    assert Encoder(["", "[UNK]", "chin"]).words == ["chin"]
