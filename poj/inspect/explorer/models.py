"""Open the models and texts that the explorer shows, and name each."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING, Any, NamedTuple

from poj._utils.storage import StrPath, is_model
from poj.corpus import Source, Table, load_reviews
from poj.search import Index, load_index
from poj.vectors import Embedder, Vectors, load_embedder, load_vectors

if TYPE_CHECKING:
    from poj.classifier.model import Classifier


class Models(NamedTuple):
    """`names` says what the page calls the "vectors", "classifier", "embedder" and "texts"."""

    vectors: Vectors
    classifier: Classifier
    collection: Index
    names: dict[str, str]


def open_models(
    vectors: Vectors | StrPath | None = None,
    classifier: Classifier | StrPath | None = None,
    texts: Any = None,
    embedder: Embedder | StrPath | None = None,
) -> Models:
    """The arguments are those of `explore`."""
    from poj.classifier.model import Classifier, load_classifier

    given = {"vectors": vectors, "classifier": classifier, "embedder": embedder, "texts": texts}
    names = {role: _name(one) for role, one in given.items()}
    if texts is None:
        names["texts"] = "the bundled reviews, which are model-written"
    elif embedder is None and (isinstance(texts, Index) or _is_saved(texts)):
        names["embedder"] = "that of the index"
    if not isinstance(vectors, Vectors):
        vectors = load_vectors(vectors)
    if not isinstance(classifier, Classifier):
        classifier = load_classifier(classifier)
    if isinstance(embedder, str | os.PathLike):
        embedder = load_embedder(embedder)
    return Models(vectors, classifier, _index(texts, embedder), names)


def _name(given: Any) -> str:
    if isinstance(given, Source):
        return ", ".join(map(str, given.locations))
    if isinstance(given, str | os.PathLike):
        return str(given)
    return "poj’s own" if given is None else "given from Python"


def _is_saved(texts: Any) -> bool:
    return isinstance(texts, str | os.PathLike) and is_model(texts)


def _index(texts: Any, embedder: Embedder | None) -> Index:
    if isinstance(texts, Index):
        return texts
    if _is_saved(texts):
        return load_index(texts, embedder)
    if texts is None:
        rows = [[one.han, one.label, one.stars] for one in load_reviews()]
        return Index(
            Table(["text", "label", "stars"], rows, 0, [str(row[0]) for row in rows]), embedder
        )
    return Index(texts, embedder, progress=sys.stderr.isatty())
