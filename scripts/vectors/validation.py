"""Model-written relations, rated pairs and synonyms, to choose settings on."""

from __future__ import annotations

import csv
from collections import defaultdict
from itertools import permutations
from pathlib import Path

from poj.vectors import (
    Vectors,
    evaluate_analogies,
    evaluate_similarity,
    evaluate_synonyms,
    read_rated_pairs,
    read_synonyms,
)
from poj.vectors.evaluation.analogies import Analogy

RELATIONS = Path(__file__).with_name("relations.csv")
RATED_PAIRS = Path(__file__).with_name("rated-pairs.csv")
SYNONYMS = Path(__file__).with_name("synonyms.csv")


def questions() -> list[Analogy]:
    """Ask about each pair by each other pair of its relation."""
    pairs = defaultdict(list)
    with RELATIONS.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            pairs[row["relation"]].append((row["first"], row["second"]))
    return [
        Analogy(a, b, c, d, relation)
        for relation, own in pairs.items()
        for (a, b), (c, d) in permutations(own, 2)
        if d not in (a, b)
    ]


def report(vectors: Vectors) -> None:
    among = evaluate_analogies(vectors, questions()).among
    spearman = evaluate_similarity(vectors, read_rated_pairs(RATED_PAIRS)).spearman
    hits = evaluate_synonyms(vectors, read_synonyms(SYNONYMS)).hit_rate
    print(f"Validation: analogies {among:.3f}, similarity {spearman:.3f}, synonyms {hits:.3f}")
