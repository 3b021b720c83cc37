"""`python -m scripts.glosses [--archives DIR]` rebuilds `poj/models/glosses`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from itertools import chain
from pathlib import Path

import numpy as np
import typer

from poj._utils.arrays import Floats, unit_rows
from poj._utils.storage import writing_model
from poj.features.terms import terms_of_lemmas
from poj.vectors import Embedder, Vectors, load_embedder, load_vectors
from poj.vectors.glosses import KIND, PROJECTION_FILE, SHIPPED_GLOSSES
from poj.vectors.training.postprocessing import membership
from scripts.glosses.candidates import english_candidates, mandarin_candidates, mandarin_counts
from scripts.sentences.cedict import MOST_GLOSSES, Dictionary
from scripts.vectors.senses import Senses, read_senses

FITTED_WORDS, RIDGE = 15_000, 1.0


def projection(
    vectors: Vectors, embedder: Embedder, senses: Mapping[str, Senses], dictionary: Dictionary
) -> Floats:
    """Fit a linear map from common words' vectors to their meanings, by ridge regression.

    A meaning is the word's own in the sentence model, plus that of its Mandarin glosses' English.
    """
    rows = vectors.vocabulary.commonest_rows[:FITTED_WORDS]
    words = [vectors.words[row] for row in rows]
    english = [
        [
            one
            for gloss in senses.get(word, Senses()).glosses
            for one in dictionary.glosses.get(gloss, [])[:MOST_GLOSSES]
        ]
        for word in words
    ]
    meanings = embedder.encode_quietly(list(dict.fromkeys(chain.from_iterable(english))))
    own = embedder.encode_terms(terms_of_lemmas(words, list(map(vectors.han, words))))
    targets = unit_rows(own + unit_rows(membership(english) @ meanings))
    inputs = unit_rows(vectors.matrix[rows])
    gram = inputs.T @ inputs + RIDGE * np.eye(vectors.dimensions)
    return np.linalg.solve(gram, inputs.T @ targets).astype(np.float32)


def main(archives: Path | None = None, output: Path = SHIPPED_GLOSSES) -> None:
    """Read the dictionaries from a folder of archives, or else from the cache."""
    senses, dictionary = read_senses(archives), Dictionary()
    vectors, embedder = load_vectors(), load_embedder()
    glossed = Counter(gloss for own in senses.values() for gloss in own.glosses)
    counts = mandarin_counts(dictionary, glossed, archives)
    settings = {"embedder": embedder.id, "vectors": len(vectors), "reader": vectors.reader_id}
    with writing_model(output, KIND, settings) as folder:
        english_candidates(dictionary, counts).write(folder, "english")
        mandarin_candidates(dictionary, counts, embedder).write(folder, "mandarin")
        fitted = projection(vectors, embedder, senses, dictionary)
        np.save(folder / PROJECTION_FILE, fitted.astype(np.float16))


if __name__ == "__main__":
    typer.run(main)
