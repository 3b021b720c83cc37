"""Synonyms, analogies, similarity and training time on Ungian 2005, beside gensim's.

The peers tokenise with KeSi and with taibun. Every row is scored by the same functions, so a
synonym counts in any accent for all. DATA holds the tables in `eval/` and the archives in
`upstream/`.
"""

from __future__ import annotations

import logging
import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

import regex
import typer
from gensim.models import Word2Vec
from kesi import Ku
from taibun import Converter

import poj
from benchmarks.measure import poj_command
from poj._utils.cores import usable_cores
from poj.corpus import find_corpus, read_lines
from poj.corpus.archives import read_members
from poj.vectors import (
    evaluate_analogies,
    evaluate_similarity,
    evaluate_synonyms,
    read_analogies,
    read_rated_pairs,
    read_synonyms,
)

WORD = regex.compile(r"[\p{L}\p{M}\d]+(?:-[\p{L}\p{M}\d]+)*")
ROUNDS, QUERIES_A_ROUND = 9, 200
TUNED = {"alpha": 0.06, "negative": 10, "sample": 1e-4, "epochs": 10}


def unpack(data: Path, folder: Path) -> None:
    corpus = find_corpus("ungian-2005")
    archive = corpus.archive_in(data / "upstream")
    for name, content in read_members(corpus, archive, str(archive)).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def peer(lines: Iterable[list[str]], **settings: Any) -> tuple[poj.Vectors, str]:
    start = time.perf_counter()
    sentences = list(lines)
    tokenised = time.perf_counter()
    keyed = Word2Vec(sentences, workers=usable_cores(), **settings).wv
    cost = (
        f"{tokenised - start:.0f} s to tokenise, {time.perf_counter() - tokenised:.0f} s to train"
    )
    # With no counts, `analogy` is gensim's own 3CosAdd.
    return poj.Vectors(keyed.index_to_key, keyed.vectors), cost


def query_times(vectors: poj.Vectors) -> str:
    """No word is asked twice. The rows take turns, so that a slow spell falls on all alike."""
    logging.getLogger("poj").setLevel(logging.ERROR)
    words = iter(random.Random(0).sample(vectors.words, len(vectors)))
    rows: dict[str, tuple[Callable[[str], object], Callable[[str], str]]] = {
        "neighbors": (vectors.neighbors, str),
        "in characters": (vectors.neighbors, lambda word: vectors.han(word) or word),
        "most_similar": (vectors.to_gensim().most_similar, str),
    }
    times = defaultdict(list)
    for _ in range(ROUNDS):
        for name, (query, spell) in rows.items():
            time.sleep(0.3)  # BLAS's threads spin for a while after their work.
            asked = list(map(spell, islice(words, QUERIES_A_ROUND)))
            start = time.perf_counter()
            list(map(query, asked))
            times[name].append((time.perf_counter() - start) / len(asked))
    return ", ".join(f"{name} {median(own) * 1e3:.2f} ms" for name, own in times.items())


def main(data: Path, peers: bool = True) -> None:
    synonyms = read_synonyms(data / "eval" / "synonyms.csv")
    analogies = read_analogies(data / "eval" / "analogies.csv")
    pairs = read_rated_pairs(data / "eval" / "similarity.csv")

    def report(name: str, vectors: poj.Vectors, cost: object) -> None:
        score = evaluate_synonyms(vectors, synonyms, compose=False)
        among = evaluate_analogies(vectors, analogies, compose=False).among
        rated = evaluate_similarity(vectors, pairs, compose=False)
        print(
            f"{name:28}synonyms {score.hit_rate:.3f} / {score.unlike_hit_rate:.3f}, "
            f"analogies {among:.3f}, similarity {rated.spearman:.3f} on {rated.scored}; {cost}",
            flush=True,
        )

    with tempfile.TemporaryDirectory() as scratch:
        texts, model = Path(scratch, "texts"), Path(scratch, "model")
        unpack(data, texts)
        report("shipped", poj.load_vectors(), poj_command("neighbors", "電影"))
        print(f"Warm queries: {query_times(poj.load_vectors())}")
        cost = poj_command("train", "vectors", texts, "-o", model)
        report("poj train vectors", poj.load_vectors(model), cost)
        if not peers:
            return
        by_kesi = (WORD.findall(Ku(line).KIP().hanlo.lower()) for line in read_lines(texts))
        report("KeSi, gensim's defaults", *peer(by_kesi, vector_size=250))
        # taibun reads the characters, and poj only unifies the spelling.
        read = Converter(punctuation="none").get
        tokens = poj.Tokenizer(tones="written").tokenize_all(map(read, read_lines(texts)))
        vectors, cost = peer(tokens, **TUNED)
        report("taibun, tuned gensim", vectors, cost)
        as_read = [(*map(read, one[:4]), one.relation) for one in analogies]
        among = evaluate_analogies(vectors, as_read, compose=False).among
        print(f"The same, asked in taibun's readings: analogies {among:.3f}")


if __name__ == "__main__":
    typer.run(main)
