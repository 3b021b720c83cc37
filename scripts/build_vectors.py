"""`python -m scripts.build_vectors [--archives DIR]` rebuilds `poj/models/vectors`."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

import numpy as np
import typer
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from threadpoolctl import threadpool_limits

from poj.corpus import Entry, read_corpus, read_entries
from poj.orthography import parse_syllable
from poj.tokenizer import DEFAULT_TOKENIZER, Tokenizer, han_form
from poj.vectors import Vectors
from poj.vectors.arrays import Floats, Integers, evened, reduced, unit_rows
from poj.vectors.blending import membership, pooled, with_morphemes, with_trust
from poj.vectors.loading import SHIPPED_VECTORS
from poj.vectors.plan import Plan
from poj.vectors.tokenized import TokenizedCorpus
from poj.vectors.word2vec import usage_vectors

CORPORA = ("ungian-2005", "ungian-2009", "nmtl", "icorpus", "moe", "hanlo", "tgb")
GLOSSED = ("taihoa", "chhoetaigi")
PLAN = Plan(dimensions=300, epochs=8, min_count=2)
DIMENSIONS = 200
# A word that no dictionary lists is often a name or a slip, so it needs more uses.
FEWEST_USES_UNLISTED = 6
FEWEST_USES_FOREIGN = 20
GLOSS_WEIGHT = 3.0
GLOSS_CHARACTER_WEIGHT = 2.0


def running_text(archives: Path | None) -> TokenizedCorpus:
    """Take the romanised side where there is one. The corpora overlap, so repeats are dropped."""
    passages = chain.from_iterable(read_corpus(name, archives) for name in CORPORA)
    texts = dict.fromkeys(passage.roman or passage.han for passage in passages)
    lines = dict.fromkeys(DEFAULT_TOKENIZER.normalize_all(texts))
    return TokenizedCorpus.of(map(str.split, lines), PLAN.min_count)


def dictionary(name: str, archives: Path | None) -> Iterator[tuple[str, Entry]]:
    """Yield each entry that is one token, with that token."""
    entries = list(read_entries(name, archives))
    readings = Tokenizer(tones="written").tokenize_all(entry.roman for entry in entries)
    for tokens, entry in zip(readings, entries, strict=True):
        if len(tokens) == 1:
            yield tokens[0], entry


def mandarin_senses(archives: Path | None) -> dict[str, list[str]]:
    """A lone syllable is many words, so it takes only the senses of its usual character."""
    entries: dict[str, list[Entry]] = defaultdict(list)
    for word, entry in chain.from_iterable(dictionary(name, archives) for name in GLOSSED):
        entries[word].append(entry)
    senses = {}
    for word, own in entries.items():
        usual = [entry for entry in own if "-" not in word and entry.han == han_form(word)]
        senses[word] = [
            sense for entry in usual or own for sense in entry.gloss.split(";") if sense
        ]
    return senses


def vocabulary(corpus: TokenizedCorpus, glossed: set[str], headwords: set[str]) -> dict[str, int]:
    """Choose words, each with its row in the corpus, or -1 if only dictionaries have it."""

    def fewest_uses(word: str) -> int:
        if not all(map(parse_syllable, word.split("-"))):
            return FEWEST_USES_FOREIGN
        return 0 if word in glossed or word in headwords else FEWEST_USES_UNLISTED

    rows = {
        word: row
        for row, word in enumerate(corpus.words)
        if corpus.counts[row] >= fewest_uses(word)
    }
    return rows | dict.fromkeys(sorted((glossed & headwords) - set(corpus.words)), -1)


def with_glosses(matrix: Floats, counts: Integers, senses: Sequence[Sequence[str]]) -> Floats:
    """Draw each word towards those with the same Mandarin gloss, or the same characters in it.

    A word with many senses pulls and moves less.
    """
    glosses = membership(senses)
    sense_counts = np.maximum(glosses.sum(axis=1), 1)
    glosses = sparse.diags_array(sense_counts**-0.5) @ glosses
    freedom = (sense_counts**-0.3 * (glosses.sum(axis=1) > 0))[:, None]
    characters = TfidfTransformer().fit_transform(membership(["".join(one) for one in senses]))
    by_character = pooled(characters, matrix, counts)
    by_character = unit_rows(by_character - by_character.mean(axis=0))
    pull = GLOSS_WEIGHT * pooled(glosses, matrix, counts) + GLOSS_CHARACTER_WEIGHT * by_character
    matrix = evened(matrix + freedom * pull)
    return evened(matrix + freedom * pooled(glosses, matrix, counts))


def main(archives: Path | None = None, output: Path = SHIPPED_VECTORS) -> None:
    """Read the corpora from a folder of archives, or else from the cache."""
    senses = mandarin_senses(archives)
    corpus = running_text(archives)
    chosen = vocabulary(corpus, set(senses), {word for word, _ in dictionary("moe", archives)})
    words, rows = list(chosen), list(chosen.values())
    counts = np.append(corpus.counts, 0)[rows]
    with threadpool_limits(1), ThreadPoolExecutor(os.cpu_count()) as pool:
        usage = usage_vectors(corpus, PLAN, "-", pool, lambda _: None)
        usage = np.pad(usage, ((0, 1), (0, 0)))[rows]
        matrix = reduced(with_morphemes(words, usage, counts, "-"), DIMENSIONS - 1)
        matrix = with_glosses(matrix, counts, [senses.get(word, []) for word in words])
    training = {
        "method": PLAN.method,
        "epochs": PLAN.epochs,
        "seed": PLAN.seed,
        "tokens": len(corpus.rows),
        "corpora": CORPORA,
        "glosses": GLOSSED,
    }
    vectors = Vectors(words, with_trust(matrix, counts), counts, training=training)
    vectors.save(output, compact=True)
    size = sum(file.stat().st_size for file in output.iterdir())
    print(f"{len(vectors):,} words from {len(corpus.rows):,} running words: {size / 1e6:.1f} MB")


if __name__ == "__main__":
    typer.run(main)
