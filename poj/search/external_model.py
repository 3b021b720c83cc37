"""Another library's sentence model, made to read Hokkien by handing it characters."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from operator import attrgetter
from typing import Any, Literal, Protocol

import numpy as np

from poj._utils.arrays import Floats, unit_rows
from poj.errors import InputError

Role = Literal["query", "document"] | None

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
_UNPROMPTED, _AS_DOCUMENTS = slice(len(_PROBES)), slice(-len(_PROBES), None)
_PROMPT_NAMES = {"query": ("query",), "document": ("document", "passage", "corpus"), None: ()}
# Where sentence-transformers, model2vec and others keep the name that a model was opened by.
_NAME_ATTRIBUTES = (
    *("tokenizer.name_or_path", "model_card_data.base_model"),
    *("base_model_name", "model_name", "model_name_or_path"),
)


class SentenceModel(Protocol):
    """Anything that turns a list of texts into a row of numbers for each."""

    def encode(self, texts: list[str], /) -> Any: ...


class ExternalModel:
    """Encodes texts in one `role`, since many models put a different prompt before each."""

    def __init__(self, model: SentenceModel, role: Role = "document") -> None:
        if isinstance(model, str) or not callable(getattr(model, "encode", None)):
            raise InputError(
                f"`embedder` must be a model with an `encode` method, not {type(model).__name__}. "
                "`poj.load_embedder` opens a saved one."
            )
        self._model, self._encode = model, _encoder_for(model, role)
        self.name = _name_of(model)

    @cached_property
    def for_queries(self) -> ExternalModel:
        return ExternalModel(self._model, "query")

    def encode(self, texts: Sequence[str]) -> Floats:
        vectors = np.asarray(self._encode(list(texts)), np.float32)
        if vectors.ndim != 2 or len(vectors) != len(texts) or not np.isfinite(vectors).all():
            raise InputError(
                f"The embedder {self.name} must give a row of finite numbers for each text. "
                f"For {len(texts)} texts it gave an array of shape {vectors.shape}."
            )
        return unit_rows(vectors)

    @cached_property
    def probes(self) -> Floats:
        """The probes' vectors with no prompt, and then as documents.

        An index that was made with no prompts may have only the first half, which is then both.
        """
        return np.vstack([ExternalModel(self._model, None).encode(_PROBES), self.encode(_PROBES)])

    @cached_property
    def floor(self) -> float:
        """The cosine of a query and an unrelated text, which for many models is far above zero."""
        cosines = self.for_queries.encode(_PROBES) @ self.probes[_AS_DOCUMENTS].T
        return min(float(cosines[~np.eye(len(cosines), dtype=bool)].mean()), _SAME_MODEL)

    def gave(self, probes: Floats) -> bool:
        """Say whether this is the model that these vectors of the probes came from."""
        return _are_alike(probes[_UNPROMPTED], self.probes[_UNPROMPTED])

    def prompts_as(self, probes: Floats) -> bool:
        """Say whether it also reads documents as it did then."""
        return _are_alike(probes[_AS_DOCUMENTS], self.probes[_AS_DOCUMENTS])


def _are_alike(saved: Floats, own: Floats) -> bool:
    if saved.shape != own.shape:
        return False
    return bool((np.linalg.norm(saved - own, axis=1) ** 2 < 2 - 2 * _SAME_MODEL).all())


def _encoder_for(model: Any, role: Role) -> Callable[[list[str]], Any]:
    """Name the prompt: `encode_document` would take an empty "document" before a "passage"."""
    prompts = getattr(model, "prompts", None) or {}
    names = [name for name in _PROMPT_NAMES[role] if prompts.get(name)]
    encode = getattr(model, f"encode_{role}", model.encode) if role else model.encode
    return partial(encode, prompt_name=names[0]) if names else encode


def _name_of(model: Any) -> str:
    for attribute in _NAME_ATTRIBUTES:
        with suppress(AttributeError):
            if (name := attrgetter(attribute)(model)) and isinstance(name, str):
                return name
    return f"{type(model).__module__}.{type(model).__qualname__}"
