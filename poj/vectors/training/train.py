"""Train vectors on raw text."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from poj._utils.keras_support import import_training_keras
from poj._utils.privacy import without_private
from poj._utils.progress import Progress, progress_bar, reporter
from poj._utils.storage import StrPath
from poj.corpus import read_texts
from poj.errors import InputError
from poj.tokenizer import LEMMATIZER, Tokenizer
from poj.tokenizer.language import watched
from poj.vectors.associations import Associations
from poj.vectors.core import Vectors
from poj.vectors.exchange.libraries import import_gensim
from poj.vectors.training.hyperparameters import Hyperparameters, TrainingMethod
from poj.vectors.training.tokenized import TokenizedCorpus


def train_vectors(
    source: StrPath | Iterable[Any],
    method: TrainingMethod = "word2vec",
    *,
    dimensions: int | None = None,
    window: int = 5,
    epochs: int | None = None,
    min_count: int | None = None,
    skip_gram: bool = False,
    plain: bool = False,
    start_from: Vectors | None = None,
    tokenizer: Tokenizer | None = None,
    seed: int = 0,
    workers: int | None = None,
    text_column: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Progress = False,
) -> Vectors:
    """Learn vectors from a file, folder or corpus, or from a list of texts, in any spellings.

    Settings left as None are scaled to the corpus, and the result's `training` records them.
    E-mail addresses, links and long numbers stay out of the vocabulary.

    Args:
        source: a file, folder or corpus, or the texts themselves.
        method: "word2vec", "fasttext" or "next-word".
        dimensions: a vector's size.
        window: how many words on each side gensim looks at.
        epochs: passes over the text.
        min_count: leave out words used less often.
        skip_gram: use skip-gram in place of CBOW.
        plain: give gensim's vectors, without context counts and morphemes blended in.
        start_from: vectors to adapt, which bring their own tokenizer.
        tokenizer: what makes the words. The default gives lemmas.
        seed: the same seed gives the same vectors.
        workers: how many threads. It changes the speed, never the result.
        text_column: the column of a table that holds the text.
        sheet: a workbook's sheet.
        encoding: the files' encoding, which is otherwise detected.
        progress: True writes a line about each step to standard error, with a bar on a terminal,
            and a function is given those lines.
    """
    settings = Hyperparameters(
        method, dimensions, window, epochs, min_count, skip_gram, plain, seed, workers
    )
    if start_from is not None:
        _check_start(start_from, settings, tokenizer)
        settings = replace(settings, dimensions=start_from.dimensions)
        tokenizer = start_from.tokenizer
    tokenizer = tokenizer or LEMMATIZER
    trainer, most_words = _trainer(method)
    report, has_bars = reporter(progress), progress is True
    texts = read_texts(
        source, text_column=text_column, sheet=sheet, encoding=encoding, progress=has_bars
    )
    # A number in groups, such as a card's, is no longer known for one once it is tokenised.
    texts = map(without_private, texts)
    corpus = TokenizedCorpus.read(watched(texts), tokenizer, min_count, most_words)
    settings = trainer.scaled(replace(settings, min_count=corpus.min_count), len(corpus.rows))
    report(f"Training {len(corpus.words):,} vectors on {len(corpus.rows):,} running words.")
    with progress_bar("Training", 1, has_bars) as advance:
        vectors: Vectors = trainer.train(corpus, settings, tokenizer, start_from, advance)
    vectors.associations = _associations(vectors, corpus, start_from)
    report(f"Trained {settings.dimensions} dimensions.")
    record = {name: value for name, value in asdict(settings).items() if name != "workers"}
    vectors.training |= {**record, "tokens": len(corpus.rows), "adapted": start_from is not None}
    return vectors


def _associations(vectors: Vectors, corpus: TokenizedCorpus, start: Vectors | None) -> Associations:
    """Adapted vectors begin with the words of their `start`, and keep those words' partners."""
    from poj.vectors.training.cooccurrence import associations, merged

    found = associations(corpus, vectors.vocabulary.rows_of(corpus.words), len(vectors))
    if start and start.associations and vectors.words[: len(start)] == start.words:
        return merged(start.associations, found)
    return found


def _trainer(method: TrainingMethod) -> tuple[Any, int | None]:
    """Return the module that trains by a method, and the most words that it takes."""
    if method == "next-word":
        from poj.vectors.training import next_word

        import_training_keras()  # A missing extra is reported before a long read.
        return next_word, next_word.MOST_WORDS
    import_gensim(f"Training by {method}")
    from poj.vectors.training import word2vec

    return word2vec, None


def _check_start(start: Vectors, settings: Hyperparameters, tokenizer: Tokenizer | None) -> None:
    if not isinstance(start, Vectors):
        raise InputError("`start_from` takes Vectors. Open them with `poj.load_vectors`.")
    if settings.method == "fasttext":
        raise InputError("fasttext cannot start from other vectors. Use word2vec or next-word.")
    if settings.dimensions not in (None, start.dimensions):
        raise InputError(
            f"The starting vectors have {start.dimensions} dimensions. Leave that setting out."
        )
    if tokenizer not in (None, start.tokenizer):
        raise InputError("Starting vectors bring their own tokenizer. Leave its settings out.")
