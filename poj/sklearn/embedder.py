"""Sentence vectors as a step of a scikit-learn pipeline."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin

from poj import vectors
from poj._utils.arrays import Floats
from poj._utils.storage import StrPath
from poj.sklearn.inputs import text_column


class Embedder(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turn texts into sentence vectors. Fitting learns nothing, and only opens the model.

    Args:
        model: a sentence model, or the folder of a saved one. The default is the shipped one.

    >>> Embedder().fit_transform(["這齣電影真好看", "Bô hó-khuànn."]).shape
    (2, 256)
    """

    def __init__(self, model: vectors.Embedder | StrPath | None = None) -> None:
        self.model = model

    def fit(self, X: Iterable[str], y: Any = None) -> Embedder:
        """Open the model, so that a pickled pipeline carries it. `X` and `y` are not used."""
        self.embedder_ = self._opened()
        return self

    def transform(self, X: Iterable[str]) -> Floats:
        """Return a vector of length 1 for each text in `X`, a list or a table's one column."""
        return self._fitted().encode(text_column(X))

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """Return a name for each dimension. `input_features` is not used."""
        return np.array([f"embedder{place}" for place in range(self._fitted().dimensions)], object)

    def _opened(self) -> vectors.Embedder:
        model = self.model
        return model if isinstance(model, vectors.Embedder) else vectors.load_embedder(model)

    def _fitted(self) -> vectors.Embedder:
        return self.embedder_ if hasattr(self, "embedder_") else self._opened()

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = tags.input_tags.two_d_array = False
        tags.input_tags.string = True
        return tags
