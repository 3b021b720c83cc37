"""Sentence vectors: a text is the sum of its terms' rows in a table."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from poj._utils.arguments import require_count
from poj._utils.arrays import Floats, Integers, unit_rows
from poj._utils.storage import SHIPPED_MODELS, StrPath, read_model, read_settings, writing_model
from poj._utils.texts import each_text
from poj.errors import InputError, MissingExtraError
from poj.features.hashing import Keys
from poj.features.quantised import QuantisedMatrix
from poj.features.terms import Terms, terms_in_batches
from poj.tokenizer import DEFAULT_TOKENIZER

logger = logging.getLogger("poj")

SHIPPED_EMBEDDER = SHIPPED_MODELS / "sentences"

_TEXT_OPTIONS = ("sentences", "inputs")
_FIXED_OPTIONS = {"precision": "float32", "output_value": "sentence_embedding"}
_IDLE_OPTIONS = (
    *("batch_size", "show_progress_bar", "pool", "chunk_size"),
    *("convert_to_numpy", "normalize_embeddings", "prompt", "prompt_name", "task"),
)


class TermTable(NamedTuple):
    """An embedding bag: the term with the nth key, in rising order, has the nth of `vectors`."""

    keys: Keys
    vectors: QuantisedMatrix

    def sums(self, terms: Terms) -> Floats:
        """Return for each text the sum of its known terms' vectors, with their counts damped."""
        places, known = terms.find_in(self.keys)
        order, sizes = terms.by_text(known)
        return self.vectors.sums(places[order], damped(terms.counts[order]), sizes)

    def digest(self) -> str:
        data = self.keys.tobytes() + self.vectors.codes.tobytes() + self.vectors.scales.tobytes()
        return sha256(data).hexdigest()[:16]

    def write(self, folder: Path) -> None:
        np.save(folder / "term-keys.npy", self.keys)
        self.vectors.save(folder / "term-rows.npy", folder / "term-scales.npy")

    @classmethod
    def read(cls, folder: Path) -> TermTable:
        vectors = QuantisedMatrix.load(folder / "term-rows.npy", folder / "term-scales.npy")
        return cls(np.load(folder / "term-keys.npy"), vectors)


def damped(counts: Integers) -> Floats:
    """A term's weight in a text. Undamped, the commonest words would drown out a long text."""
    return np.sqrt(counts, dtype=np.float32)


class Embedder:
    """Puts Hokkien in any spelling, Mandarin and English in one space.

    Get one from `load_embedder` or `train_embedder`. `table` holds the terms' vectors, and
    `training` the settings and scores of its training. `id` differs between any two models that
    give different vectors.
    """

    kind = "embedder"

    def __init__(self, table: TermTable, training: Mapping[str, Any], id: str = "") -> None:
        self.table = table
        self.training = dict(training)
        self.id = id or table.digest()

    def __repr__(self) -> str:
        return f"<Embedder {self.id}: {len(self.table.keys):,} terms, {self.dimensions} dimensions>"

    @property
    def dimensions(self) -> int:
        return self.table.vectors.dimensions

    def encode(
        self,
        texts: str | Iterable[str] | None = None,
        *,
        truncate_dim: int | None = None,
        convert_to_tensor: bool = False,
        device: Any = None,
        **options: Any,
    ) -> Floats:
        """Return a vector of length 1 for each text, so that a dot product is a cosine.

        Args:
            texts: sentences or whole documents, or one string for one vector. A text with no known
                word or character gets zeros, and a warning says so.
            truncate_dim: keep only the first dimensions, and bring the length back to 1.
            convert_to_tensor, device: return a PyTorch tensor, on that device.
            options: the other usual arguments of sentence-transformers, such as `batch_size`,
                `normalize_embeddings` and `prompt`. None of them changes the vectors.
        """
        texts = _texts_among(texts, options)
        require_count("truncate_dim", truncate_dim, optional=True)
        vectors = warn_of_zeros(self.encode_quietly([texts] if isinstance(texts, str) else texts))
        if truncate_dim:
            vectors = unit_rows(vectors[:, :truncate_dim])
        if isinstance(texts, str):
            vectors = vectors[0]
        return _as_tensor(vectors, device) if convert_to_tensor else vectors

    # The model has no prompts: it reads a query as it reads a document.
    encode_query = encode_document = encode

    def get_sentence_embedding_dimension(self) -> int:
        """Return `dimensions`, for tools that expect a sentence-transformers model."""
        return self.dimensions

    get_embedding_dimension = get_sentence_embedding_dimension

    def encode_quietly(self, texts: Iterable[str]) -> Floats:
        """Do as `encode` does with `texts`, with no warning."""
        parts = list(map(self.encode_terms, terms_in_batches(texts)))
        return np.concatenate(parts) if parts else np.zeros((0, self.dimensions), np.float32)

    def encode_terms(self, terms: Terms) -> Floats:
        """Do the same for texts that are already analysed into their `terms`."""
        return unit_rows(self.table.sums(terms))

    @property
    def settings(self) -> dict[str, Any]:
        """What the manifest records."""
        return {"id": self.id, "reader": DEFAULT_TOKENIZER.reader_id, "training": self.training}

    def save(self, path: StrPath) -> None:
        """Write a model folder, which `load_embedder` opens.

        Args:
            path: the folder. An older model there is replaced.
        """
        with writing_model(path, self.kind, self.settings) as folder:
            self.table.write(folder)


def _texts_among(texts: Any, options: dict[str, Any]) -> str | Iterable[str]:
    """Check sentence-transformers' arguments, which have two other names for the texts."""
    for name, value in options.items():
        if name in _TEXT_OPTIONS and texts is None:
            texts = value
        elif name not in _FIXED_OPTIONS and name not in _IDLE_OPTIONS:
            raise TypeError(f"encode() got an unexpected keyword argument {name!r}")
        elif name in _FIXED_OPTIONS and value != _FIXED_OPTIONS[name]:
            raise InputError(f"`{name}` can only be {_FIXED_OPTIONS[name]!r}, not {value!r}.")
    return texts if isinstance(texts, str) else each_text(texts)


def _as_tensor(vectors: Floats, device: Any) -> Floats:
    try:
        torch = import_module("torch")
    except ModuleNotFoundError as error:
        message = "`convert_to_tensor` needs PyTorch. Install it, or leave that out for an array."
        raise MissingExtraError(message) from error
    tensor: Floats = torch.as_tensor(vectors, device=device)
    return tensor


def warn_of_zeros(vectors: Floats) -> Floats:
    """Hand back the vectors of some texts, after a warning if any are empty."""
    if len(empty := np.logical_not(vectors.any(axis=1)).nonzero()[0]):
        message = "%d of %d texts have no known word and got zeros; the first is at index %d."
        logger.warning(message, len(empty), len(vectors), empty[0])
    return vectors


def load_embedder(path: StrPath | None = None) -> Embedder:
    """Open a sentence model.

    Args:
        path: the folder of a saved one. The default is the shipped one.
    """
    return _shipped() if path is None else read_model(path, _read)


def _read(folder: Path) -> Embedder:
    settings = read_settings(folder, Embedder.kind)
    return Embedder(TermTable.read(folder), settings["training"], settings["id"])


@cache
def _shipped() -> Embedder:
    return _read(SHIPPED_EMBEDDER)


def is_shipped(embedder: Embedder) -> bool:
    return embedder.id == _shipped().id


def embed(texts: Iterable[str]) -> Floats:
    """Return a vector of length 1 for each text, from the shipped sentence model.

    Args:
        texts: Hokkien in any spelling, Mandarin or English: sentences or whole documents.

    >>> rain, english, film = embed(["Lo̍h-hōo--ah.", "It is raining.", "電影真好看"])
    >>> bool(rain @ english > 0.5 > 0.2 > rain @ film)
    True
    """
    return warn_of_zeros(load_embedder().encode_quietly(texts))
