"""`python -m scripts.sentences` rebuilds `poj/models/sentences`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from poj._utils.arrays import unit_rows
from poj.features.hashing import Keys
from poj.features.quantised import QuantisedMatrix
from poj.features.terms import Terms, kinds_of, terms_in_batches
from poj.vectors import Embedder
from poj.vectors.sentences.contrastive import PairSet, Schedule, fit, term_weights
from poj.vectors.sentences.embedder import SHIPPED_EMBEDDER, TermTable
from scripts.sentences import fusion_weights, teacher, validation
from scripts.sentences.articles import read_articles
from scripts.sentences.exclusion import Exclusion
from scripts.sentences.pairs import Pairs, article_pairs, english_pairs, sentence_pairs, word_pairs

TERM_COUNT, DIMENSIONS = 200_000, 256
SCHEDULE = Schedule(epochs=5, learning_rate=0.35, temperature=1 / 12, distillation_weight=3)
FIRST_ROW_LENGTH = 0.5
# How much of each kind of pair an epoch takes, where that is not all of it once.
SHARES = {
    "examples": 2,
    "english examples": 3,
    "mandarin examples": 2,
    "everyday": 4,
    "news": 0.7,
    "mandarin": 0.5,
    "reviews": 0.5,
    "glosses": 0.8,
    "through mandarin": 0.9,
    "simplified": 0.5,
    "stretches": 0.4,
    "old titles": 2,
    "old stretches": 0.5,
}
# What a use counts for when terms compete for rows: by kind of term, and in a long text.
WORTH = np.array([1, 3, 0.6, 0, 1, 1, 0.35])
WORTH_IN_ARTICLES = 0.15

Sides = dict[str, list[list[Terms]]]


def gather(
    archives: Path | None, reviews: Path | None, exclude: Sequence[Path], validate: bool
) -> tuple[Pairs, validation.Tasks]:
    excluded = Exclusion.read(exclude)
    pairs = {
        name: [pair for pair in own if not (excluded.has(pair.left) or excluded.has(pair.right))]
        for name, own in sentence_pairs(archives, reviews).items()
    }
    articles = excluded.others(read_articles(archives))
    tasks: validation.Tasks = {}
    if validate:
        pairs, tasks = validation.hold_sentences(pairs)
        articles, titles = validation.hold_articles(articles)
        tasks |= titles
    pairs |= word_pairs(archives)
    pairs |= english_pairs(pairs) | article_pairs(articles)
    return {name: own for name, own in pairs.items() if own}, tasks


def analysed(pairs: Pairs) -> Sides:
    return {
        name: [list(terms_in_batches(pair[:2][side] for pair in own)) for side in (0, 1)]
        for name, own in pairs.items()
    }


def vocabulary(pairs: Pairs, sides: Sides) -> Keys:
    uses = [
        (terms.keys, np.full(len(terms.keys), 1 if pairs[name][0].taught else WORTH_IN_ARTICLES))
        for name, both in sides.items()
        for side in both
        for terms in side
    ]
    used, weights = map(np.concatenate, zip(*uses, strict=True))
    keys, places = np.unique(used, return_inverse=True)
    worth = np.bincount(places, weights) * WORTH[kinds_of(keys)]
    return np.sort(keys[np.argsort(-worth, kind="stable")[:TERM_COUNT]])


def pair_sets(pairs: Pairs, sides: Sides, keys: Keys, cache: Path) -> list[PairSet]:
    taught = sorted({text for own in pairs.values() for pair in own for text in pair.taught})
    vectors = teacher.Teacher(cache).targets(taught, DIMENSIONS)
    rows = {text: row for row, text in enumerate(taught)}
    made = []
    for name, own in pairs.items():
        chosen = np.array([[rows[text] for text in pair.taught] for pair in own])
        targets = unit_rows(vectors[chosen].sum(axis=1)) if chosen.size else None
        left, right = (term_weights(side, keys) for side in sides[name])
        made.append(PairSet(left, right, targets, SHARES.get(name, 1)))
    return made


def trained(keys: Keys, sets: list[PairSet]) -> Embedder:
    shape = len(keys), DIMENSIONS
    matrix = np.random.default_rng(SCHEDULE.seed).standard_normal(shape, np.float32)
    matrix *= FIRST_ROW_LENGTH / DIMENSIONS**0.5
    fit(matrix, sets, SCHEDULE, print)
    count = sum(pair_set.left.shape[0] for pair_set in sets)
    training = {"teacher": teacher.NAME, "pairs": count, **SCHEDULE._asdict()}
    return Embedder(TermTable(keys, QuantisedMatrix.keeping_lengths(matrix, bits=4)), training)


def main(
    cache: Annotated[Path, typer.Option(help="A folder that keeps the teacher's vectors.")],
    archives: Path | None = None,
    reviews: Annotated[Path | None, typer.Option(help="A table of Mandarin reviews.")] = None,
    exclude: Annotated[list[Path] | None, typer.Option(help="A CSV file to keep out.")] = None,
    validate: Annotated[bool, typer.Option(help="Hold pairs out, score, save nothing.")] = False,
    output: Path = SHIPPED_EMBEDDER,
) -> None:
    """Read the corpora from a folder of archives, or else those that have been fetched."""
    pairs, tasks = gather(archives, reviews, exclude or [], validate)
    print(", ".join(f"{len(own):,} {name}" for name, own in pairs.items()))
    sides = analysed(pairs)
    keys = vocabulary(pairs, sides)
    embedder = trained(keys, pair_sets(pairs, sides, keys, cache))
    if validate:
        validation.report(embedder, tasks)
        fusion_weights.report(embedder, tasks)
    else:
        embedder.save(output)


if __name__ == "__main__":
    typer.run(main)
