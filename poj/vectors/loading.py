"""Open vectors from a model folder or from another tool's file."""

from __future__ import annotations

from pathlib import Path

from poj._utils.storage import MANIFEST, SHIPPED_MODELS, StrPath, read_manifest, read_model
from poj.errors import ModelError
from poj.tokenizer import Tokenizer
from poj.vectors.associations import Associations
from poj.vectors.core import Vectors
from poj.vectors.folder import read_characters, read_embedding
from poj.vectors.next_word import NextWordModel, read_recurrent_weights
from poj.vectors.word_ids import warn_of_other_reader

SHIPPED_VECTORS = SHIPPED_MODELS / "vectors"


def load_vectors(path: StrPath | None = None) -> Vectors:
    """Open word vectors.

    Args:
        path: the folder of vectors or of a classifier, or a word2vec or GloVe file. The default is
            the shipped ones.
    """
    location = SHIPPED_VECTORS if path is None else Path(path).expanduser()
    if location.is_file():
        if (location.parent / MANIFEST).is_file() and location.suffix in (".json", ".npy"):
            raise ModelError(f"{path} is one file of a model. Give its folder, {location.parent}.")
        from poj.vectors.exchange.importing import import_vectors

        return import_vectors(location)
    vectors = read_model(location, _read)
    if path is not None:
        warn_of_other_reader(vectors.reader_id, path)
    return vectors


def _read(location: Path) -> Vectors:
    manifest = read_manifest(location)
    settings = manifest["settings"]
    embedding, tokenizer = read_embedding(location), Tokenizer(**settings["tokenizer"])
    parts = *embedding, tokenizer, settings.get("training"), read_characters(location)
    vectors = (
        NextWordModel(*parts, recurrent_weights=read_recurrent_weights(location))
        if manifest["kind"] == NextWordModel.kind
        else Vectors(*parts)
    )
    vectors.associations = Associations.read(location)
    vectors.reader_id = settings.get("reader")
    return vectors
