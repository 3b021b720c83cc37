"""What the server answers, in plain values."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from typing import Any

import numpy as np

from poj._utils.arrays import Floats, unit_rows
from poj.classifier.data.labels import storable
from poj.classifier.model import Classifier
from poj.features.spans import rows_of
from poj.features.terms import analyses, terms_of
from poj.server.batching import Batcher
from poj.server.requests import ParameterError, dimensions_in, texts_in, wants_base64
from poj.tokenizer import DEFAULT_TOKENIZER
from poj.vectors import Embedder, Vectors

Json = dict[str, Any]


class Embeddings:
    """`name` changes with the model or reader, which tells a client that its vectors are stale."""

    def __init__(self, model: Embedder | Vectors) -> None:
        self._model, self._encode = model, Batcher(partial(_encoded, model))
        own = (
            model.id if isinstance(model, Embedder) else sha256(model.matrix.tobytes()).hexdigest()
        )
        self.name = f"poj-{own[:16]}-{DEFAULT_TOKENIZER.reader_id}"

    def models(self) -> Json:
        described = {"id": self.name, "object": "model", "created": 0, "owned_by": "poj"}
        return {"object": "list", "data": [described]}

    def answer(self, body: Json) -> Json:
        texts, as_base64 = texts_in(body), wants_base64(body)
        dimensions = dimensions_in(body, self._model.dimensions)
        if "" in texts:
            raise ParameterError("input", f"has an empty string, at index {texts.index('')}.")
        encoded = self._encode(texts)
        vectors, words = np.array([one for one, _ in encoded]), sum(size for _, size in encoded)
        if dimensions < self._model.dimensions:
            vectors = unit_rows(vectors[:, :dimensions])
        for row in np.flatnonzero(~vectors.any(axis=1)).tolist():
            vectors[row] = _stand_in(texts[row], dimensions)
        rows = list(map(_base64, vectors)) if as_base64 else vectors.tolist()
        usage = {"prompt_tokens": words, "total_tokens": words}
        listed = _listed([{"object": "embedding", "embedding": row} for row in rows])
        return listed | {"model": self.name, "usage": usage}


def _encoded(model: Embedder | Vectors, texts: list[str]) -> list[tuple[Floats, int]]:
    """Return each text's vector and the number of its words."""
    if isinstance(model, Vectors):
        tokens = list(model.tokenizer.tokenize_all(texts))
        return list(zip(model.embed_tokens(tokens), map(len, tokens), strict=True))
    found: list[tuple[Floats, int]] = []
    for analysis in analyses(texts):
        vectors, bounds = model.encode_terms(terms_of(analysis)), analysis.words("lemma").bounds
        found += zip(vectors, np.diff(bounds).tolist(), strict=True)
    return found


def _stand_in(text: str, dimensions: int) -> Floats:
    """A direction of its own for a text with no known word: zeros have no cosine in a database."""
    seed = int.from_bytes(sha256(text.encode(errors="surrogatepass")).digest())
    return unit_rows(np.random.default_rng(seed).standard_normal(dimensions, np.float32))


def _base64(vector: Floats) -> str:
    return b64encode(vector.astype("<f4").tobytes()).decode()


def for_each_text(describe: Callable[[list[str]], list[Json]]) -> Callable[[Json], Json]:
    batcher = Batcher(describe)
    return lambda body: _listed(batcher(texts_in(body)))


def classify(classifier: Classifier, texts: list[str]) -> list[Json]:
    return [
        one._asdict() | {"label": None if one.label is None else storable(one.label)}
        for one in classifier.predict(texts)
    ]


def tokenize(texts: list[str]) -> list[Json]:
    found = []
    for analysis in analyses(texts):
        views = analysis.words(), analysis.words("lemma")
        columns = *(rows_of(words.norms, words.bounds) for words in views), analysis.han()
        found += [
            {"tokens": tokens, "lemmas": lemmas, "han": han}
            for tokens, lemmas, han in zip(*columns, strict=True)
        ]
    return found


def _listed(items: list[Json]) -> Json:
    return {"object": "list", "data": [{"index": index, **one} for index, one in enumerate(items)]}
