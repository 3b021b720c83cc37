import os
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import poj
from poj.vectors import Encoder

pytestmark = pytest.mark.slow
tf = pytest.importorskip("tensorflow")
keras = pytest.importorskip("keras")
TextVectorization = pytest.importorskip("poj.keras").TextVectorization

TEXTS = ["電影真好看", "電影真歹看", "雨真大", "伊予我錢", "看電影無問題"]
SPELLINGS = ["電影真好看", "Tiān-iáⁿ chin hó-khòaⁿ!", "tian7-iaN2 chin ho2-khoaN3"]


def adapted(*arguments, **options):
    layer = TextVectorization(*arguments, **options)
    layer.adapt(TEXTS)
    return layer


def model_of(*layers):
    pooled = [keras.layers.GlobalAveragePooling1D(), keras.layers.Dense(1, "sigmoid")]
    return keras.Sequential([keras.Input((), dtype="string"), *layers, *pooled])


@pytest.fixture(scope="module")
def layer():
    return adapted(output_sequence_length=5)


@pytest.fixture(scope="module")
def model(layer):
    model = model_of(layer, keras.layers.Embedding(layer.vocabulary_size(), 4, mask_zero=True))
    model.compile("adam", "binary_crossentropy")
    model.fit(np.array(TEXTS, object), np.array([1, 0, 0, 1, 1]), verbose=0)
    return model


def test_adapt_learns_lemmas_commonest_first(layer):
    words = layer.get_vocabulary()
    assert words[:4] == ["", "[UNK]", "tsin", "tiān-iánn"]
    assert sorted(words[2:]) == sorted({word for text in TEXTS for word in poj.lemmatize(text)})
    assert {"hōo", "hōo|雨"} < set(words)
    assert layer.vocabulary_size() == len(words)
    assert adapted(4).get_vocabulary() == words[:4]


@pytest.mark.parametrize(
    "data",
    [
        pd.Series([*TEXTS, None]),
        np.array(TEXTS),
        np.array(TEXTS, object)[:, None],
        tf.data.Dataset.from_tensor_slices(TEXTS),
        tf.data.Dataset.from_tensor_slices(TEXTS).batch(2),
    ],
    ids=["column", "array", "two axes", "dataset", "batches"],
)
def test_adapt_takes_any_container_and_starts_afresh(layer, data):
    other = TextVectorization()
    other.adapt(["狗佮貓", "電影"])
    other.adapt(data)
    assert other.get_vocabulary() == layer.get_vocabulary()
    assert other.counts.tolist() == layer.counts.tolist()


def test_addresses_and_long_numbers_stay_out_of_the_vocabulary():
    layer = TextVectorization()
    layer.adapt(["電影 a.bi@example.com 0912-345-678 https://example.com/x"])
    assert layer.get_vocabulary() == ["", "[UNK]", "tiān-iánn"]


PIECES = [*SPELLINGS, "雨", "hōo", "--ah", " ", "\n", "\u3000", "\0", "!", "😀", "[UNK]", "Netflix"]


@settings(max_examples=30)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=5).map("".join), min_size=1, max_size=4))
def test_the_ids_are_the_encoders(layer, texts):
    assert layer(texts).numpy().tolist() == layer.encoder(texts, 5).tolist()


def test_every_spelling_gets_the_same_ids_in_tf_data(layer):
    texts, ids = tf.data.Dataset.from_tensor_slices(SPELLINGS * 8), layer(TEXTS[0]).numpy()
    assert ids.tolist() == [3, 2, layer.get_vocabulary().index("hó-khuànn"), 0, 0]
    batches = texts.batch(3).map(layer, num_parallel_calls=4)
    assert batches.element_spec.shape.as_list() == [None, 5]
    assert (np.concatenate(list(batches)) == ids).all()
    assert (np.stack(list(texts.map(layer))) == ids).all()


def test_a_text_of_emoji_is_an_unknown_word_and_gives_no_nan(layer, model):
    assert layer(["👍", "。。。", " "]).numpy()[:, :2].tolist() == [[1, 0], [1, 0], [0, 0]]
    assert np.isfinite(model(tf.constant(["👍"]))).all()


def test_takes_the_vocabulary_and_tokenizer_of_vectors():
    vectors = poj.Vectors(["tiān", "iánn"], np.eye(2), [7, 5], poj.Tokenizer(unit="syllable"))
    layer = TextVectorization(vocabulary=vectors)
    assert layer(["電影好"]).numpy().tolist() == [[2, 3, 1]]
    again = poj.Vectors.from_keras(model_of(layer, vectors.embedding_layer()))
    assert (again.words, again.tokenizer) == (vectors.words, vectors.tokenizer)
    assert (again.matrix.tolist(), again.counts.tolist()) == (vectors.matrix.tolist(), [7, 5])


@pytest.mark.parametrize(
    "words",
    [
        poj.tokenize("問題, 問題"),
        ["", "[UNK]", *poj.lemmatize("問題")],
        tf.constant(poj.tokenize("問題")),
        ["問題"],
        Encoder(["būn-tê"], poj.Tokenizer(unit="lemma")),
    ],
)
def test_a_listed_vocabulary_is_found_in_text(words):
    assert TextVectorization(vocabulary=words)(["問題"]).numpy().tolist() == [[2]]


@pytest.mark.parametrize(
    "options",
    [
        {"output_mode": "tf_idf", "ngrams": 2},
        {"output_mode": "tf_idf", "max_tokens": 40, "pad_to_max_tokens": True},
        {"output_mode": "multi_hot"},
        {"tokenizer": poj.Tokenizer(han="keep", words={"真好看": "tsin-hó-khuànn"})},
    ],
)
def test_keras_options_work_and_are_saved(options, tmp_path):
    layer = adapted(**options)
    keras.Sequential([keras.Input((1,), dtype="string"), layer]).save(tmp_path / "a.keras")
    (again,) = keras.saving.load_model(tmp_path / "a.keras").layers
    assert again.tokenizer == layer.tokenizer
    assert again.get_vocabulary() == layer.get_vocabulary()
    assert layer(TEXTS).numpy().any()
    assert again(TEXTS).numpy().tolist() == layer(TEXTS).numpy().tolist()


def test_a_copy_made_before_adapt_can_adapt(layer):
    copy = TextVectorization.from_config(TextVectorization().get_config())
    copy.adapt(TEXTS)
    assert copy.get_vocabulary() == layer.get_vocabulary()


def test_a_saved_model_takes_raw_text_in_a_new_process_of_any_locale(model, tmp_path):
    model.save(tmp_path / "a.keras")
    assert not [one for one in zipfile.ZipFile(tmp_path / "a.keras").namelist() if ".txt" in one]
    code = (
        "import numpy, poj.keras, keras; model = keras.saving.load_model('a.keras')\n"
        f"print(*model.predict(numpy.array({SPELLINGS!a}, object), verbose=0).ravel())\n"
        "print(poj.Vectors.from_keras(model).counts[0])"
    )
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=ascii_only)
    expected = float(model(tf.constant(TEXTS[:1]))[0, 0])
    assert list(map(float, printed.split())) == pytest.approx([expected] * 3 + [3])


def test_a_layer_from_another_reader_warns(layer, caplog):
    TextVectorization.from_config(layer.get_config())
    assert not caplog.text
    TextVectorization.from_config(layer.get_config() | {"reader": "older"})
    assert "another version of poj's reader" in caplog.text


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: TextVectorization(standardize="lower"), "leave out `standardize`"),
        (lambda: TextVectorization(tokenizer=poj.tokenize), "poj.Tokenizer"),
        (lambda: TextVectorization().adapt("電影"), "Put it in a list"),
        (lambda: TextVectorization().adapt(["電影".encode("big5")]), "not UTF-8"),
    ],
)
def test_misuse_is_explained(call, message):
    with pytest.raises(poj.InputError, match=message):
        call()


def test_from_keras_gives_each_word_the_row_that_the_model_uses(model, layer, tmp_path):
    vectors = poj.Vectors.from_keras(model)
    for word in ("雨", "予", "電影", "問題"):
        assert vectors[word].tolist() == model.layers[1](layer([word]))[0, 0].numpy().tolist()
    vectors.export(tmp_path / "a.vec")
    assert (
        poj.load_vectors(tmp_path / "a.vec").neighbors("雨")[0].word
        == vectors.neighbors("雨")[0].word
    )


class WithPositions(keras.Layer):
    def __init__(self, words, positions):
        super().__init__()
        self.positions = keras.layers.Embedding(positions, 2, name="positions")
        self.words = keras.layers.Embedding(words, 4, name="words")
        self.words.build()


def test_from_keras_finds_the_embedding_of_words_or_asks(layer):
    size = layer.vocabulary_size()
    for block in (WithPositions(size, 100), WithPositions(1000, 5)):
        assert poj.Vectors.from_keras(block, layer).matrix.shape == (size - 2, 4)
    unclear = WithPositions(1000, 100)
    assert poj.Vectors.from_keras(unclear, layer.encoder, "words").dimensions == 4
    for arguments, message in [
        ((unclear, layer), r"words \(1,000 rows\)"),
        ((WithPositions(3, 3), layer), "a row for each"),
        ((unclear, layer, "positions"), "no weights"),
        ((unclear, TextVectorization()), "adapt"),
        ((unclear,), "holds no poj.keras.TextVectorization"),
        (("a.keras",), "load_model"),
    ]:
        with pytest.raises(poj.InputError, match=message):
            poj.Vectors.from_keras(*arguments)


def test_a_vocabulary_may_be_a_file_in_any_spelling(tmp_path):
    (path := tmp_path / "words.txt").write_text("tiān-iáⁿ\nchin\n", encoding="utf-8")
    assert TextVectorization(vocabulary=str(path))(["電影真"]).numpy().tolist() == [[2, 3]]


def test_adapt_passes_over_empty_cells_in_a_list():
    layer = TextVectorization()
    layer.adapt(["電影", None, float("nan")])
    assert layer.get_vocabulary() == ["", "[UNK]", "tiān-iánn"]


def test_an_embedding_that_a_blank_text_spoiled_is_explained(layer):
    model = model_of(layer, keras.layers.Embedding(layer.vocabulary_size(), 4, mask_zero=True))
    model.compile("adam", "binary_crossentropy")
    model.fit(np.array(["電影", ""], object), np.array([1, 0]), epochs=2, verbose=0)
    with pytest.raises(poj.InputError, match="blank text"):
        poj.Vectors.from_keras(model)
