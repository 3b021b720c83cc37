"""A classifier's files. Each part keeps all that it needs, so no shipped model is looked up."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from poj.classifier.format_1 import converted
from poj.classifier.inputs.preprocessing import Preprocessor
from poj.classifier.inputs.vocabulary import Vocabulary
from poj.classifier.linear.part import LinearPart
from poj.classifier.networks.part import NetworkPart
from poj.classifier.recipe import Recipe
from poj.features.spans import Array
from poj.reader.user_words import word_pairs
from poj.tokenizer import Tokenizer
from poj.vectors import FIRST_WORD_ID, Encoder, write_embedding
from poj.vectors.folder import read_matrix, read_words

_FEATURES_FILE = "features.npz"

Part = LinearPart | NetworkPart


def write_vocabulary(
    folder: Path, vocabulary: Vocabulary, embedding: Array, bias: Array, compact: bool
) -> None:
    """Write the words and their embedding, once, in the files that `load_vectors` opens."""
    words = slice(FIRST_WORD_ID, len(vocabulary.encoder))
    write_embedding(folder, vocabulary.encoder.words, embedding[words], compact=compact)
    np.savez_compressed(
        folder / _FEATURES_FILE,
        seen=np.array(sorted(vocabulary.seen), np.uint32),
        polarity=vocabulary.polarity,
        other_rows=np.delete(embedding, words, axis=0),
        bias=bias,
    )


def upgraded(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Convert the two settings that only copies of release 0.2.0's shipped model have."""
    own = dict(settings)
    if own.pop("declines_other_languages", False):
        own["recipe"] = own["recipe"] | {"other_languages": "decline"}
    if stand_ins := own.pop("stand_ins", None):
        own["slang"] = [*own["slang"], *stand_ins.items()]
    return own


def read_contents(
    folder: Path, files: Mapping[str, bytes], settings: Mapping[str, Any], recipe: Recipe
) -> tuple[Preprocessor, Vocabulary, list[Part], Array]:
    """Return what predicts. The last is the bias that is added to the parts' logits."""
    with np.load(folder / _FEATURES_FILE) as file:
        arrays = dict(file)
    tokenizer, slang = Tokenizer(**settings["tokenizer"]), word_pairs(settings.get("slang", ()))
    # A model that learned from ratings as they were written goes on reading them so.
    spells_out = settings.get("shorthand", False)
    preprocessor = Preprocessor(tokenizer, slang, recipe.marks_clauses, spells_out)
    seen, polarity = arrays["seen"].tolist(), arrays["polarity"]
    vocabulary = Vocabulary(Encoder(read_words(folder), tokenizer), seen, polarity, recipe)
    if "parts" not in settings:  # Format 1.
        preprocessor, graph = converted(files, arrays, preprocessor, recipe)
        return preprocessor, vocabulary, [graph], np.zeros(len(settings["labels"]))
    before, after = np.split(arrays["other_rows"], [FIRST_WORD_ID])
    embedding = np.concatenate([before, read_matrix(folder)[:], after], dtype=np.float32)
    parts: list[Part] = [
        NetworkPart(files, embedding, recipe)
        if name == NetworkPart.name
        else LinearPart.read(folder, name, embedding)
        for name in settings["parts"]
    ]
    return preprocessor, vocabulary, parts, arrays["bias"]
