"""Word2Vec and FastText through gensim, blended with context counts and morphemes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import replace
from itertools import compress, count
from typing import Any

import numpy as np
from gensim.models import FastText, Word2Vec
from threadpoolctl import threadpool_limits

from poj._utils.arrays import Floats, row_lengths, unit_rows
from poj._utils.cores import usable_cores
from poj.tokenizer import Tokenizer
from poj.vectors.core import Vectors
from poj.vectors.syllables import morphemes_of
from poj.vectors.training.cooccurrence import context_vectors
from poj.vectors.training.data_parallel import train_data_parallel
from poj.vectors.training.hyperparameters import Hyperparameters
from poj.vectors.training.postprocessing import (
    reduced,
    retrofitted_to_morphemes,
    whitened,
    with_frequency_bias,
)
from poj.vectors.training.tokenized import TokenizedCorpus

Advance = Callable[[float], object]

_WORDS_TO_READ = 35_000_000
_DIMENSIONS_FROM_SIZE = {0: 32, 5_000: 100, 1_000_000: 300}
_GENSIM_DIMENSIONS = 96
_USAGE_DIMENSIONS = 200
_OUTPUT_WEIGHT = 0.8
_FIRST_LETTER = 0x10000
_REPEAT = "+"
# When adapting: the length that gensim's vectors settle near, and how freely known ones move.
_TRAINED_LENGTH = 4.0
_FREEDOM = 0.05


def scaled(settings: Hyperparameters, size: int) -> Hyperparameters:
    """Fill in the settings that depend on the number of running words."""
    dimensions = max(one for least, one in _DIMENSIONS_FROM_SIZE.items() if size >= least)
    epochs = min(max(round(_WORDS_TO_READ / size), 3), 30)
    return replace(
        settings, dimensions=settings.dimensions or dimensions, epochs=settings.epochs or epochs
    )


def train(
    corpus: TokenizedCorpus,
    settings: Hyperparameters,
    tokenizer: Tokenizer,
    start: Vectors | None,
    advance: Advance,
) -> Vectors:
    """Train by settings that have been scaled."""
    assert settings.dimensions
    # A threaded BLAS adds in an order that depends on the number of cores.
    with threadpool_limits(1), ThreadPoolExecutor(settings.workers or usable_cores()) as pool:
        if start is not None:
            return _adapted(start, corpus, settings, pool, advance)
        if settings.plain:
            model = _new_model(corpus, settings, settings.dimensions, tokenizer.joiner)
            matrix = _fitted(model, corpus, pool, advance)
        else:
            usage = usage_vectors(corpus, settings, tokenizer.joiner, pool, advance)
            widened = retrofitted_to_morphemes(corpus.words, usage, corpus.counts, tokenizer.joiner)
            matrix = with_frequency_bias(reduced(widened, settings.dimensions - 1), corpus.counts)
    return Vectors(corpus.words, matrix, corpus.counts, tokenizer, characters=corpus.characters)


def usage_vectors(
    corpus: TokenizedCorpus,
    settings: Hyperparameters,
    joiner: str,
    pool: Executor,
    advance: Advance,
) -> Floats:
    """Join three views of how words are used: gensim's two matrices, and context counts."""
    assert settings.dimensions
    width = min(settings.dimensions, max(_USAGE_DIMENSIONS, settings.dimensions * 2 // 3))
    counted = pool.submit(context_vectors, corpus, width, settings.seed)
    model = _new_model(
        corpus, settings, min(width, max(_GENSIM_DIMENSIONS, width // 32 * 16)), joiner
    )
    inputs = _fitted(model, corpus, pool, advance)
    views = [whitened(inputs), _OUTPUT_WEIGHT * whitened(model.syn1neg), whitened(counted.result())]
    return reduced(np.hstack(views), width)


def _new_model(
    corpus: TokenizedCorpus, settings: Hyperparameters, dimensions: int, joiner: str
) -> Any:
    arguments = {
        "vector_size": dimensions,
        "window": settings.window,
        "epochs": settings.epochs,
        "seed": settings.seed,
        "sg": int(settings.skip_gram),
        "alpha": 0.04 if settings.skip_gram else 0.06,
        "negative": 5 if settings.skip_gram else 10,
        "sample": 0,
        "min_count": 1,
        "sorted_vocab": 0,
    }
    if settings.method == "fasttext":
        keys = _morphemes_as_letters(corpus.words, joiner)
        model = FastText(min_n=1, max_n=2, bucket=3 * len(keys), **arguments)
    else:
        keys, model = corpus.words, Word2Vec(**arguments)
    model.build_vocab_from_freq(dict(zip(keys, corpus.counts.tolist(), strict=True)))
    return model


def _morphemes_as_letters(words: list[str], joiner: str) -> list[str]:
    """Make FastText's n-grams runs of morphemes: runs of letters only find look-alikes."""
    numbers: dict[str, int] = defaultdict(count(_FIRST_LETTER).__next__)
    keys = ["".join(chr(numbers[one]) for one in morphemes_of(word, joiner)) for word in words]
    # gensim needs distinct keys, and two readings of one character are two words.
    uses: dict[str, Iterator[int]] = defaultdict(count)
    return [key + _REPEAT * next(uses[key]) for key in keys]


def _fitted(model: Any, corpus: TokenizedCorpus, pool: Executor, advance: Advance) -> Floats:
    train_data_parallel(model, corpus, pool, advance)
    if isinstance(model, FastText):
        model.wv.adjust_vectors()
    matrix: Floats = model.wv.vectors
    return matrix


def _adapted(
    start: Vectors,
    corpus: TokenizedCorpus,
    settings: Hyperparameters,
    pool: Executor,
    advance: Advance,
) -> Vectors:
    """Go on training: known words move a little, new ones freely, and absent ones stay."""
    model = _new_model(corpus, settings, start.dimensions, start.tokenizer.joiner)
    known, found = start.lookup(corpus.words)
    model.wv.vectors[found] = unit_rows(known[found]) * _TRAINED_LENGTH
    words = list(dict.fromkeys([*start.words, *corpus.words]))
    places = {word: row for row, word in enumerate(words)}
    rows = np.array([places[word] for word in corpus.words])
    is_new = rows >= len(start)
    model.wv.vectors_lockf = np.where(is_new, 1, _FREEDOM).astype(np.float32)
    learned = unit_rows(_fitted(model, corpus, pool, advance))
    lengths = np.where(is_new, row_lengths(start.matrix).mean(), row_lengths(known))
    matrix = np.pad(start.matrix, ((0, len(words) - len(start)), (0, 0)))
    matrix[rows] = learned * lengths[:, None]
    counts = np.pad(start.counts, (0, len(words) - len(start)))
    counts[rows] += corpus.counts
    added = compress(corpus.characters or map(start.han, corpus.words), is_new)
    characters = [*start.vocabulary.characters, *added]
    return Vectors(words, matrix, counts, start.tokenizer, characters=characters)
