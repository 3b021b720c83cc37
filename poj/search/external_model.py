"""Another library's sentence model, made to read Hokkien by handing it characters."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from poj._utils.arrays import Floats, unit_rows
from poj.errors import InputError

# Unrelated texts. Their vectors tell one model from another, and show what it gives to any two.
_PROBES = [
    "今仔日天氣真好。",
    "這齣電影的劇情傷長。",
    "火車幾點到台南？",
    "阿母佇灶跤煮魚湯。",
    "政府宣布明年欲調整稅金。",
    "我的電腦歹去矣。",
]
_SAME_MODEL = 0.99  # Half precision, or another machine, moves a vector by less.


class SentenceModel(Protocol):
    """Anything that turns a list of texts into a row of numbers for each."""

    def encode(self, texts: list[str], /) -> Any: ...


class ExternalModel:
    def __init__(self, model: SentenceModel) -> None:
        if isinstance(model, str) or not callable(getattr(model, "encode", None)):
            raise InputError(
                f"`embedder` must be a model with an `encode` method, not {type(model).__name__}. "
                "`poj.load_embedder` opens a saved one."
            )
        self._model = model
        self.name = f"{type(model).__module__}.{type(model).__qualname__}"

    def encode(self, texts: Sequence[str]) -> Floats:
        vectors = np.asarray(self._model.encode(list(texts)), np.float32)
        if vectors.ndim != 2 or len(vectors) != len(texts) or not np.isfinite(vectors).all():
            raise InputError(
                f"{self.name}.encode must give a row of finite numbers for each text. "
                f"For {len(texts)} texts it gave an array of shape {vectors.shape}."
            )
        return unit_rows(vectors)

    @cached_property
    def probes(self) -> Floats:
        return self.encode(_PROBES)

    @cached_property
    def floor(self) -> float:
        """The cosine of unrelated texts, which for many models is far above zero."""
        cosines = self.probes @ self.probes.T
        return min(float(cosines[np.triu_indices_from(cosines, 1)].mean()), _SAME_MODEL)

    def gave(self, probes: Floats) -> bool:
        """Say whether this is the model that these vectors of the probes came from."""
        if probes.shape != self.probes.shape:
            return False
        return bool((np.linalg.norm(probes - self.probes, axis=1) ** 2 < 2 - 2 * _SAME_MODEL).all())
