"""Train a classifier from texts and labels."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from poj._utils.keras_support import import_training_keras, own_randomness
from poj._utils.progress import Progress, reporter
from poj._utils.storage import StrPath
from poj.classifier.data.examples import prepare_examples
from poj.classifier.data.splits import plan_splits, with_validation
from poj.classifier.inputs.embedding import hokkien_vectors
from poj.classifier.inputs.preprocessing import Preprocessor
from poj.classifier.model import Classifier
from poj.classifier.recipe import Recipe
from poj.classifier.run import Run
from poj.errors import InputError
from poj.reader.user_words import WordList
from poj.tokenizer import LEMMATIZER, Tokenizer
from poj.vectors import Vectors, load_vectors
from poj.vectors.sentences.embedder import Embedder, load_embedder

logger = logging.getLogger("poj")


def train_classifier(
    texts: Iterable[Any],
    labels: Iterable[Any],
    architecture: str = "hybrid",
    *,
    vectors: Vectors | StrPath | None = None,
    embedding: str | None = None,
    embedder: Embedder | StrPath | None = None,
    tokenizer: Tokenizer | None = None,
    words: WordList = (),
    lexicon: Mapping[str, float] | None = None,
    weights: Iterable[float] | None = None,
    validation: tuple[Iterable[Any], Iterable[Any]] | None = None,
    progress: Progress = False,
    **settings: Any,
) -> Classifier:
    """Learn to give texts their labels. The default architecture needs no tuning, and no Keras.

    Args:
        texts: the texts, in any spellings.
        labels: one for each text: strings, numbers or booleans. They come back as given.
        architecture: "hybrid", which adds up several parts, or one Keras network.
        vectors: `Vectors`, a model folder, or a word2vec or GloVe file. Default: the shipped ones.
        embedding: "learned" from scratch, "frozen" or "tuned". The default is "frozen" for the
            hybrid, and for the others "tuned" if `vectors` is given and "learned" if not.
        embedder: the hybrid's sentence model, or its folder. Default: the shipped one.
        tokenizer: it must make the tokens that the vectors have. Default: theirs, or lemmas.
        words: your slang, as a dict from each word to its reading or to a word of the same
            meaning, or a list of words to keep whole. They are saved with the model.
        lexicon: words with scores from -1 (negative) to 1 (positive), as hints for the hybrid.
            Default: the bundled lexicon.
        weights: how much each text counts beside the others; 0 leaves it out. Default: all alike.
        validation: texts and labels to stop and calibrate on. Default: a sixth of the texts.
        progress: True writes a line about each step to standard error, and a function is given
            those lines. With False, problems in the data are logged as warnings.
        settings: `parts` (those of the hybrid to use), `layers`, `bidirectional`, `units`,
            `epochs` (the most to run), `seed`, `task` ("categories", "rating" or "auto": rating
            if the labels are 1 to 5), `spelling` ("auto" lets the hybrid read texts as written
            if that helps; "ignore") and `other_languages` ("label"; "decline" gives no label to
            a text that is neither Hokkien nor Mandarin).
    """
    recipe = Recipe.of(architecture, embedding, vectors is not None, **settings)
    report = reporter(progress)
    warn = report if progress else logger.warning
    with own_randomness(recipe.seed):
        if architecture != "hybrid" or "network" in (recipe.parts or ()):
            import_training_keras()  # What is lacking is said before the work, not after it.
        pretrained = _starting_vectors(vectors, recipe)
        chosen = _matching_tokenizer(tokenizer, pretrained, are_shipped=vectors is None)
        preprocessor = Preprocessor(chosen, (), recipe.marks_clauses).with_words(words)
        examples = prepare_examples(texts, labels, preprocessor, recipe.task, weights)
        for note in examples.notes:
            warn(note)
        if validation is None:
            plan = plan_splits(examples, recipe.seed)
        else:
            examples, plan = with_validation(examples, *validation, preprocessor)
        if "sentences" in recipe.candidate_parts and not isinstance(embedder, Embedder):
            embedder = load_embedder(embedder)
        run = Run(examples, plan, recipe, preprocessor, pretrained, lexicon, report, warn)
        return run.train(embedder)


def _starting_vectors(vectors: Vectors | StrPath | None, recipe: Recipe) -> Vectors | None:
    if recipe.embedding == "learned":
        return None
    if vectors is None:
        return hokkien_vectors()
    return vectors if isinstance(vectors, Vectors) else load_vectors(vectors)


def _matching_tokenizer(
    tokenizer: Tokenizer | None, vectors: Vectors | None, are_shipped: bool
) -> Tokenizer:
    if vectors is None:
        return tokenizer or LEMMATIZER
    if tokenizer is None:
        return vectors.tokenizer
    if are_shipped and tokenizer.unit == "word":
        tokenizer = replace(tokenizer, unit=vectors.tokenizer.unit)
    for name in ("unit", "han", "joiner"):
        if (own := getattr(tokenizer, name)) != (theirs := getattr(vectors.tokenizer, name)):
            raise InputError(
                f"The tokenizer has {name}={own!r}, but the vectors were made with {theirs!r}. "
                'Leave `tokenizer` out, give vectors that match it, or use embedding="learned".'
            )
    return tokenizer
