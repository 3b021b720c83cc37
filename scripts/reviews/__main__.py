"""Rebuild the shipped review classifier: python -m scripts.reviews REVIEWS --archives DIR

REVIEWS is a table with the columns `text` and `stars`.
"""

from __future__ import annotations

import argparse
from pathlib import Path

import poj
from poj.classifier.inputs.embedding import hokkien_vectors
from poj.classifier.inputs.preprocessing import Preprocessor
from poj.classifier.model import SHIPPED_CLASSIFIER
from poj.tokenizer import LEMMATIZER
from scripts.reviews.gathering import gather_rows
from scripts.reviews.lexicon import widened_lexicon
from scripts.reviews.row import Row, bundled
from scripts.reviews.vectors import review_vectors

# The sentence model is in the network's vectors, and as a part of its own would add nothing.
PARTS = "words", "characters", "network"
EPOCHS = 12
# As slang of the model's own, these let a user give a label as the meaning of theirs.
LABEL_WORDS = {"positive": "讚", "negative": "爛", "neutral": "物件"}


def columns(rows: list[Row]) -> tuple[list[str], list[str]]:
    return [row.text for row in rows], [row.label for row in rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reviews", type=Path)
    parser.add_argument("--archives", type=Path, help="Default: the fetched corpora.")
    parser.add_argument("--output", type=Path, default=SHIPPED_CLASSIFIER)
    arguments = parser.parse_args()
    every = hokkien_vectors()
    lexicon = widened_lexicon(every, arguments.archives)
    training, validation = gather_rows(arguments.reviews, arguments.archives, lexicon)
    spellings = {one["word"]: one["reading"] for one in bundled("spellings")} | LABEL_WORDS
    preprocessor = Preprocessor(LEMMATIZER, marks_clauses=True).with_words(spellings)
    classifier = poj.train_classifier(
        *columns(training),
        weights=[row.weight for row in training],
        vectors=review_vectors(every, training, preprocessor, lexicon),
        words=spellings,
        lexicon=lexicon,
        validation=columns(validation),
        progress=True,
        parts=PARTS,
        epochs=EPOCHS,
        other_languages="decline",
    )
    classifier.save(arguments.output)
    print(classifier.held_out)


if __name__ == "__main__":
    main()
