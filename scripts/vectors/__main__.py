"""`python -m scripts.vectors [--archives DIR]` rebuilds `poj/models/vectors`."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

import numpy as np
import typer
from threadpoolctl import threadpool_limits

from poj._utils.cores import usable_cores
from poj.corpus import read_corpus
from poj.orthography import parse_syllable
from poj.tokenizer import LEMMATIZER
from poj.vectors import Vectors
from poj.vectors.loading import SHIPPED_VECTORS
from poj.vectors.sentences.embedder import load_embedder
from poj.vectors.syllables import characters_of, syllables_of
from poj.vectors.training.cooccurrence import associations
from poj.vectors.training.hyperparameters import Hyperparameters
from poj.vectors.training.postprocessing import with_frequency_bias
from poj.vectors.training.tokenized import TokenizedCorpus
from poj.vectors.training.word2vec import usage_vectors
from scripts.sentences.cedict import Dictionary
from scripts.vectors import validation
from scripts.vectors.meanings import blended
from scripts.vectors.senses import DEFINED, GLOSSED, Senses, read_senses, without_classes

CORPORA = ("ungian-2005", "ungian-2009", "nmtl", "icorpus", "moe", "hanlo", "tgb")
SETTINGS = Hyperparameters(dimensions=300, epochs=6, min_count=2)
DIMENSIONS = 200
# A word that no dictionary lists is often a name or a slip, so it needs more uses.
FEWEST_USES_UNLISTED = 5
FEWEST_USES_WITHOUT_CHARACTERS = 10
FEWEST_USES_OF_A_NUMBER = 50
FEWEST_USES_OF_MANDARIN = 50


def running_text(archives: Path | None) -> TokenizedCorpus:
    """Take the romanised side where there is one. The corpora overlap, so repeats are dropped."""
    passages = chain.from_iterable(read_corpus(name, archives) for name in CORPORA)
    texts = list(dict.fromkeys(passage.roman or passage.han for passage in passages))
    lines = dict.fromkeys(LEMMATIZER.normalize_all(texts))
    return TokenizedCorpus.of(map(str.split, lines), SETTINGS.min_count)


def vocabulary(corpus: TokenizedCorpus, senses: dict[str, Senses]) -> dict[str, int]:
    """Choose words, each with its row in the corpus, or -1 if only dictionaries have it.

    English and Mandarin words are left out, so that a query in either is translated.
    """
    mandarin = {gloss for own in senses.values() for gloss in own.glosses}

    def is_kept(word: str, uses: int) -> bool:
        if word in senses or word.isdigit():
            return word in senses or uses >= FEWEST_USES_OF_A_NUMBER
        if characters := characters_of(word, "-"):
            return uses >= (
                FEWEST_USES_OF_MANDARIN if characters in mandarin else FEWEST_USES_UNLISTED
            )
        is_hokkien = all(map(parse_syllable, syllables_of(word, "-")))
        return is_hokkien and uses >= FEWEST_USES_WITHOUT_CHARACTERS

    rows = {word: row for row, word in enumerate(corpus.words) if is_kept(word, corpus.counts[row])}
    listed = (word for word, own in sorted(senses.items()) if own.is_standard)
    return rows | {word: -1 for word in listed if word not in rows}


def main(
    archives: Path | None = None, output: Path = SHIPPED_VECTORS, embedder: Path | None = None
) -> None:
    """Read the corpora from a folder of archives, or else from the cache."""
    senses, corpus, model = read_senses(archives), running_text(archives), load_embedder(embedder)
    chosen = vocabulary(corpus, senses)
    words, rows = list(chosen), list(chosen.values())
    own = [senses.get(word, Senses()) for word in words]
    characters = [characters_of(word, "-") or one.han for word, one in zip(words, own, strict=True)]
    counts = np.append(corpus.counts, 0)[rows]
    own, english = without_classes(own, counts.tolist()), Dictionary().glosses
    with threadpool_limits(1), ThreadPoolExecutor(usable_cores()) as pool:
        usage = usage_vectors(corpus, SETTINGS, "-", pool, lambda _: None)
        usage = np.pad(usage, ((0, 1), (0, 0)))[rows]
        matrix = blended(words, characters, usage, counts, own, english, model, DIMENSIONS - 1)
    training = {
        "method": SETTINGS.method,
        "epochs": SETTINGS.epochs,
        "seed": SETTINGS.seed,
        "tokens": len(corpus.rows),
        "corpora": CORPORA,
        "glosses": (*GLOSSED, DEFINED),
        "embedder": model.id,
    }
    vectors = Vectors(
        words, with_frequency_bias(matrix, counts), counts, LEMMATIZER, training, characters
    )
    vectors.associations = associations(
        corpus, vectors.vocabulary.rows_of(corpus.words), len(words)
    )
    vectors.save(output, compact=True)
    size = sum(file.stat().st_size for file in output.iterdir())
    print(f"{len(vectors):,} words from {len(corpus.rows):,} running words: {size / 1e6:.1f} MB")
    validation.report(vectors)


if __name__ == "__main__":
    typer.run(main)
