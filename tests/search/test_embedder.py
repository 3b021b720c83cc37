import json
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import poj
import poj.sklearn
from poj._utils.storage import SHIPPED_MODELS
from poj.features.quantised import QuantisedMatrix
from poj.features.terms import terms_in_batches
from poj.tokenizer import DEFAULT_TOKENIZER
from poj.vectors.sentences.embedder import TermTable


def test_one_sentence_has_one_vector_however_it_is_written():
    vectors = poj.embed(
        [
            "這齣電影真好看。",
            "Tsit tshut tiān-iánn tsin hó-khuànn.",
            "Chit chhut tiān-iáⁿ chin hó-khòaⁿ",
            "chit chhut tian7-iaN2 chin ho2-khoaN3!",
            "tsit tshut tian-iann tsin ho-khuann",
        ]
    )
    assert vectors.dtype == np.float32
    assert vectors @ vectors[0] == pytest.approx(1, abs=1e-4)


def test_english_words_that_spell_hokkien_syllables_keep_their_meaning():
    cosines = poj.embed(["song", "king", "pig", "hat"]) @ poj.embed(["歌", "國王", "豬", "帽仔"]).T
    assert cosines.argmax(axis=1).tolist() == [0, 1, 2, 3]


def test_homophones_stay_apart():
    rain, give, english = poj.embed(["雨", "予", "rain"])
    assert rain @ english > 0.5 > rain @ give


def test_unrelated_texts_are_near_zero_short_or_long(reviews):
    short = poj.embed(["政府宣布明年欲調整稅金。", "阿母佇灶跤煮魚湯。", "火車幾點到台南？"])
    assert np.abs(np.triu(short @ short.T, 1)).max() < 0.2
    films, meals = poj.embed(
        " ".join(one.tailo for one in reviews if one.domain == domain)
        for domain in ("film", "restaurant")
    )
    assert films @ meals < 0.5


def test_a_text_with_no_known_word_gets_zeros_and_a_warning(caplog):
    lengths = np.linalg.norm(poj.embed(["電影", "", None, "?!"]), axis=1)
    assert lengths == pytest.approx([1, 0, 0, 0])
    assert "3 of 4 texts have no known word" in caplog.text
    assert poj.embed([]).shape == (0, 256)


@pytest.mark.parametrize("texts", ["電影", [3], pd.DataFrame({"text": ["電影"]})])
def test_what_is_not_a_column_of_texts_is_refused(texts):
    with pytest.raises(poj.InputError):
        poj.embed(texts)


PIECES = st.sampled_from(
    ["電影", "hó", " ", "-", "\n", "the", "song", "。", "12", "𪜶", "\ud800", "é"]
)


@settings(max_examples=40)
@given(st.lists(st.lists(PIECES, max_size=8).map("".join), min_size=1, max_size=5))
def test_a_vector_does_not_depend_on_its_batch(texts):
    alone = np.vstack([poj.embed([text]) for text in texts])
    assert poj.embed(texts) == pytest.approx(alone, abs=1e-5)


def test_keys_stay_as_saved_models_have_them():
    (terms,) = terms_in_batches(["電影", "Good films"])
    assert terms.keys[:4].tolist() == [790555863531, 2199023279985, 2199023294203, 4438575046513]
    assert terms.keys[-3:].tolist() == [11522501199978, 11779293210892, 14928614087941]


def test_the_shipped_model_was_built_with_the_shipped_reader():
    manifest = json.loads((SHIPPED_MODELS / "sentences" / "manifest.json").read_bytes())
    assert manifest["settings"]["reader"] == DEFAULT_TOKENIZER.reader_id


@pytest.mark.parametrize(("bits", "largest"), [(4, 7), (8, 127)])
def test_a_table_reads_back_as_written(tmp_path, bits, largest):
    matrix = np.random.default_rng(0).standard_normal((50, 8), np.float32)
    table = TermTable(np.arange(50, dtype=np.uint64), QuantisedMatrix.keeping_lengths(matrix, bits))
    table.write(tmp_path)
    assert np.array_equal(TermTable.read(tmp_path).vectors[:], table.vectors[:])
    assert table.vectors[:] == pytest.approx(matrix, abs=3 / largest)


def test_the_transformer_works_in_a_pipeline(reviews):
    texts, domains = zip(*((one.han, one.domain == "restaurant") for one in reviews), strict=True)
    pipeline = clone(make_pipeline(poj.sklearn.Embedder(), LogisticRegression(C=10)))
    restored = pickle.loads(pickle.dumps(pipeline.fit(texts, domains)))
    assert restored.predict(["The soup was salty.", "Tsit tshut tiān-iánn"]).tolist() == [1, 0]
    frame = poj.sklearn.Embedder().set_output(transform="pandas").transform(pd.Series(texts[:2]))
    assert frame.shape == (2, 256)
