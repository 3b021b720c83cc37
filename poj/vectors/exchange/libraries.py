"""Hand vectors to gensim and to Keras."""

from __future__ import annotations

import sys
from typing import Any

from poj._utils.arrays import Floats
from poj._utils.keras_support import import_keras
from poj.errors import MissingExtraError
from poj.vectors.vocabulary import Vocabulary

_PYTHON, _FIRST_WITHOUT_GENSIM = sys.version_info[:2], (3, 14)


def import_gensim(job: str) -> Any:
    """Return `gensim.models`, or say that the `job` needs it and how to get it."""
    try:
        import gensim.models
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] != "gensim":
            raise
        remedy = 'Run: python -m pip install "gensim>=4.4,<4.5"'
        if _PYTHON >= _FIRST_WITHOUT_GENSIM:
            remedy = (
                "It has no wheel for this Python: install poj on Python 3.13 or older for this."
            )
        raise MissingExtraError(f"{job} needs gensim, which is not installed. {remedy}") from error
    return gensim.models


def keyed_vectors(vocabulary: Vocabulary, matrix: Floats) -> Any:
    keyed = import_gensim("`to_gensim`").KeyedVectors(matrix.shape[1])
    keyed.add_vectors(vocabulary.words, matrix)
    keyed.expandos["count"] = vocabulary.counts.copy()
    return keyed


def keras_embedding(weights: Floats, **options: Any) -> Any:
    return import_keras().layers.Embedding(*weights.shape, weights=[weights], **options)
