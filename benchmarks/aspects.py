"""How well and how fast `poj.aspects` finds topics and their sentiment, from four names.

TABLES have the columns `set`, `text` and `gold`, as `eval/aspects.csv` does. The set `films` is
about films, and any other about eateries. The bundled film reviews are always scored.
"""

from __future__ import annotations

import csv
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import Annotated
from unittest.mock import patch

import typer

import poj
from benchmarks.measure import poj_command
from benchmarks.scoring import without_tones
from poj._utils.display import text_table
from poj.classifier.aspects import aspects
from poj.classifier.aspects.catalogue import load_catalogue
from poj.corpus.reviews import load_review_topics

EATERIES = {"food": "食物", "price": "價格", "service": "服務", "ambience": "氣氛"}
FILMS = {"acting": "演技", "story": "故事", "visuals": "畫面", "music": "音樂"}
_SIGNS = {"positive": "+", "negative": "-", "neutral": "0"}
_TIMED_REVIEWS = 10_000

Labels = list[set[str]]  # For each review, such as {"food+", "price0"}.
Task = tuple[str, list[str], Labels, dict[str, str]]


def scores(found: Labels, gold: Labels, topics: Sequence[str]) -> tuple[float, float]:
    """Macro-F1 of the reviews' topics, and of their topics with `+` or `-`."""

    def f1(labels: set[str]) -> float | None:
        pairs = [(bool(a & labels), bool(b & labels)) for a, b in zip(found, gold, strict=True)]
        total = sum(map(sum, pairs))
        return 2 * sum(map(all, pairs)) / total if total else None

    any_side = [f1({topic + sign for sign in "+-0"}) for topic in topics]
    each_side = [f1({topic + sign}) for topic in topics for sign in "+-"]
    first, second = (mean(one for one in own if one is not None) for own in (any_side, each_side))
    return first, second


def labels(texts: list[str], names: dict[str, str]) -> Labels:
    keys = {name: key for key, name in names.items()}
    found: Labels = [set() for _ in texts]
    for one in aspects(texts, list(keys)).mentions:
        found[one.index].add(keys[one.topic] + _SIGNS[one.label])
    return found


def labels_without_lists(texts: list[str], names: dict[str, str]) -> Labels:
    """As for topics that poj has no words for: only the vectors and the texts widen the names."""
    catalogue = load_catalogue()
    kept = [one for one in catalogue.topics if one.family not in names]
    others = catalogue._replace(topics=kept, names=frozenset(n for one in kept for n in one.names))
    with (
        patch("poj.classifier.aspects.topics._common_topic", return_value=None),
        patch("poj.classifier.aspects.lexicon.load_catalogue", return_value=others),
    ):
        return labels(texts, names)


def tasks(tables: Sequence[Path]) -> Iterator[Task]:
    for table in tables:
        by_set = defaultdict(list)
        with table.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                by_set[row["set"]].append(row)
        for name, rows in by_set.items():
            gold = [set(row["gold"].split()) for row in rows]
            names = FILMS if name == "films" else EATERIES
            yield f"{table.name}, {name}", [row["text"] for row in rows], gold, names
    topics = load_review_topics()
    for split in "validation", "test":
        reviews = [one for one in poj.load_reviews(split) if one.id in topics]
        gold = [{topic + _SIGNS[label] for topic, label in topics[one.id]} for one in reviews]
        tailo = [one.tailo for one in reviews]
        spellings = {
            "Han": [one.han for one in reviews],
            "Tâi-lô": tailo,
            "POJ": [poj.convert(text, "poj") for text in tailo],
            "no tones": list(map(without_tones, tailo)),
        }
        for spelling, texts in spellings.items():
            yield f"bundled films, {split}, {spelling}", texts, gold, FILMS


def speed(reviews: Path) -> None:
    texts = list(poj.read_lines(reviews))
    with tempfile.TemporaryDirectory() as folder:
        sample = texts[:: max(1, len(texts) // _TIMED_REVIEWS)][:_TIMED_REVIEWS]
        file, page = Path(folder, "reviews.txt"), Path(folder, "report.html")
        file.write_text("\n".join(sample), encoding="utf-8")
        named = [part for name in EATERIES.values() for part in ("--topic", name)]
        for name, options in ("four names", named), ("no names", []):
            cost = poj_command("aspects", file, *options, "-o", page)
            print(f"{len(sample):,} reviews, {name}: {cost}")


def main(
    tables: Annotated[list[Path] | None, typer.Argument()] = None,
    timed: Annotated[Path | None, typer.Option(help="Reviews to time the command on.")] = None,
) -> None:
    rows = []
    for name, texts, gold, names in tasks(tables or []):
        english = dict(zip(names, names, strict=True))
        runs = labels(texts, names), labels(texts, english), labels_without_lists(texts, names)
        cells = ("{:.3f} / {:.3f}".format(*scores(found, gold, list(names))) for found in runs)
        rows.append([name, len(texts), *cells])
    print(text_table(["Set", "Reviews", "Names in Han", "In English", "Without word lists"], rows))
    if timed:
        speed(timed)


if __name__ == "__main__":
    typer.run(main)
