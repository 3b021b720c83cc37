import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

import poj


@pytest.fixture
def estimator(tiny_vectors):
    return poj.sklearn.Classifier(parts=["words"], vectors=tiny_vectors, lexicon={})


def test_cross_validation_and_grid_search(estimator, make_rows):
    texts, labels = make_rows(good=24, bad=24)
    assert cross_val_score(estimator, texts, labels, cv=2, scoring="roc_auc").min() > 0.95
    grid = {"classifier__parts": [["words"], ["characters"]]}
    search = GridSearchCV(make_pipeline(estimator), grid, cv=2).fit(pd.Series(texts), labels)
    assert pickle.loads(pickle.dumps(search)).predict(["hì tsin tsàn"]).tolist() == ["good"]


def test_a_column_of_a_frame_in_a_pipeline(estimator, make_rows):
    texts, labels = make_rows(good=9, bad=9)
    frame, is_positive = pd.DataFrame({"id": 0, "text": texts}), np.array(labels) == "good"
    pipeline = make_pipeline(ColumnTransformer([("text", "passthrough", ["text"])]), estimator)
    assert pipeline.fit(frame, is_positive).predict(frame).tolist() == is_positive.tolist()


def test_columns_follow_the_sorted_classes_and_every_text_gets_one(estimator):
    estimator.fit(["tsàn", "bái", "tsin bái"], ["9", "10", "10"])
    assert estimator.classes_.tolist() == ["10", "9"]
    assert estimator.predict(["tsàn", "bái", ""]).tolist() == ["9", "10", "10"]
    assert estimator.predict_proba(["qwerty"]).tolist() == [[2 / 3, 1 / 3]]
    with pytest.raises(NotFittedError):
        clone(estimator).predict(["tsàn"])


def test_a_pickle_holds_no_training_text(estimator, make_rows):
    texts, labels = make_rows(good=24, bad=24)
    secret = "陳阿明 kóng tsàn"
    estimator.fit([*texts, secret, secret], [*labels, "good", "bad"])
    trained = estimator.classifier_
    assert secret in [one.text for one in trained.held_out.mistakes]
    assert secret in "".join(trained.notes)
    saved = pickle.dumps(estimator)
    assert not any(text.encode() in saved for text in [*texts, secret] if " " in text)
    assert pickle.loads(saved).predict(texts).tolist() == estimator.predict(texts).tolist()
    assert trained.held_out is not None


def test_numpy_values_are_settings(estimator, tmp_path):
    whole = dict.fromkeys(["seed", "units", "layers", "epochs"], np.int64(1))
    estimator.set_params(**whole, bidirectional=np.False_, parts=np.array(["words"]))
    estimator.fit(["tsàn", "bái"], [1, 0]).classifier_.save(tmp_path / "model")
    assert poj.load_classifier(tmp_path / "model").recipe.units == 1
    for sizes in (np.int64(1), np.int32(2)), np.array([1, 2]):
        assert poj.sklearn.Analyzer(sizes)("hó bô") == ["hó", "bô", "hó bô"]


def test_a_weight_of_zero_is_the_same_as_no_row(estimator, make_rows):
    texts, labels = make_rows(good=9, bad=12)
    expected = clone(estimator).fit(texts, labels).predict_proba([*texts, ""])
    weights = [0, 0, *[1] * len(texts)]
    estimator.fit(["tsàn", "qwerty", *texts], ["bad", "other", *labels], sample_weight=weights)
    found = estimator.predict_proba([*texts, ""])
    assert np.allclose(found[:, :2], expected)
    assert not found[:, 2].any()
    assert "Skipped" not in "".join(estimator.classifier_.notes)
    with pytest.raises(poj.InputError, match="Every weight is zero"):
        estimator.fit(texts, labels, sample_weight=np.zeros(len(texts)))


def test_the_embedder_takes_a_table_of_one_column():
    frame, embedder = pd.DataFrame({"id": 0, "text": ["落雨", None]}), poj.sklearn.Embedder()
    found = ColumnTransformer([("text", embedder, ["text"])]).fit_transform(frame)
    assert np.array_equal(found, poj.embed(["落雨", ""]))
    with pytest.raises(poj.InputError, match="one column"):
        embedder.transform(frame)
