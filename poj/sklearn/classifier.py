"""poj's classifier as a scikit-learn estimator."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, column_or_1d

from poj.classifier.data.labels import names_of
from poj.classifier.training import train_classifier
from poj.features.spans import Array
from poj.sklearn.inputs import text_column

if TYPE_CHECKING:
    from poj._utils.storage import StrPath
    from poj.reader.user_words import WordList
    from poj.tokenizer import Tokenizer
    from poj.vectors import Vectors


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Takes texts, for use in `Pipeline`, `cross_val_score` and `GridSearchCV`.

    scikit-learn needs a label for every text, so one with no known word gets the labels' shares in
    training as its probabilities. `poj.train_classifier` says more of each argument.

    Args:
        architecture: "hybrid", which adds up several parts, or one Keras network.
        parts: those of the hybrid to use. Default: those that help.
        vectors: `Vectors`, a model folder, or a word2vec or GloVe file. Default: the shipped ones.
        embedding: "learned", "frozen" or "tuned".
        tokenizer: it must make the tokens that the vectors have.
        words: your slang, as a dict from each word to its reading or to a synonym.
        lexicon: words with scores from -1 (negative) to 1 (positive). Default: the bundled lexicon.
        layers: the network's depth.
        bidirectional: whether an rnn, lstm or gru reads both ways.
        units: the width of each layer.
        epochs: the most to run.
        task: "categories", "rating", or "auto": rating if the labels are 1 to 5.
        spelling: "auto" lets the hybrid read texts as written if that helps; "ignore".
        other_languages: "decline" takes a text in a third language as one with no known word.
        seed: the same seed gives the same model.

    Attributes:
        classes_: the labels, sorted.
        classifier_: the trained `poj.Classifier`, which can be saved and can explain itself.

    >>> Classifier().fit(["魚仔足鮮", "火車閣慢分"], [1, 2]).predict(["hî-á"]).tolist()
    [1]
    """

    def __init__(
        self,
        architecture: str = "hybrid",
        *,
        parts: Sequence[str] | None = None,
        vectors: Vectors | StrPath | None = None,
        embedding: str | None = None,
        tokenizer: Tokenizer | None = None,
        words: WordList = (),
        lexicon: Mapping[str, float] | None = None,
        layers: int = 1,
        bidirectional: bool = False,
        units: int = 64,
        epochs: int | None = None,
        task: str = "auto",
        spelling: str = "auto",
        other_languages: str = "label",
        seed: int = 0,
    ) -> None:
        self.architecture = architecture
        self.parts = parts
        self.vectors = vectors
        self.embedding = embedding
        self.tokenizer = tokenizer
        self.words = words
        self.lexicon = lexicon
        self.layers = layers
        self.bidirectional = bidirectional
        self.units = units
        self.epochs = epochs
        self.task = task
        self.spelling = spelling
        self.other_languages = other_languages
        self.seed = seed

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Classifier:
        """Learn to give the texts `X` their labels `y`, each as much as its `sample_weight`."""
        self.classes_, numbers = np.unique(column_or_1d(y), return_inverse=True)
        settings = self.get_params(deep=False) | {"weights": sample_weight}
        self.classifier_ = train_classifier(text_column(X), self.classes_[numbers], **settings)
        totals = np.bincount(numbers, sample_weight)
        self.class_shares_ = totals / totals.sum()
        return self

    def predict_proba(self, X: Any) -> Array:
        """Return a row for each text of `X` and a column for each of `classes_`."""
        check_is_fitted(self)
        found = self.classifier_.probabilities(text_column(X))
        columns = {name: column for column, name in enumerate(names_of(self.classes_))}
        probabilities = np.zeros((len(found), len(self.classes_)))
        probabilities[:, [columns[name] for name in names_of(self.classifier_.labels)]] = found
        probabilities[np.isnan(found[:, 0])] = self.class_shares_
        return probabilities

    def predict(self, X: Any) -> Array:
        """Return the likeliest label of each text of `X`."""
        best = self.predict_proba(X).argmax(axis=1)
        labels: Array = self.classes_[best]
        return labels
