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
