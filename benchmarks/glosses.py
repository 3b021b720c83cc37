"""How often `poj.gloss` agrees with a dictionary, and how often it keeps silent.

TABLE has the columns `word` and `english`: `DATA/eval/glosses.csv`, or the model-written
`scripts/glosses/validation.csv`.
"""

from __future__ import annotations

import csv
import re
from pathlib import Path

import typer
from nltk.stem import PorterStemmer

import poj

LETTERS = 5


def is_right(glosses: list[str], english: str) -> bool:
    """A gloss counts if it starts with the same five letters as a word of the dictionary's."""
    starts = {word[:LETTERS] for word in re.findall("[a-z]+", english.lower())}
    return any(one.lower()[:LETTERS] in starts for one in glosses)


def main(table: Path) -> None:
    with table.open(encoding="utf-8", newline="") as file:
        rows = [(poj.gloss(row["word"]), row["english"]) for row in csv.DictReader(file)]
    stem = PorterStemmer().stem
    counts = {
        "right among three": sum(is_right(*row) for row in rows),
        "right first": sum(is_right(glosses[:1], english) for glosses, english in rows),
        "no gloss": sum(not glosses for glosses, _ in rows),
        "two with one stem": sum(len(set(map(stem, own))) < len(own) for own, _ in rows),
    }
    for name, count in counts.items():
        print(f"{name:20}{count / len(rows):.3f}")


if __name__ == "__main__":
    typer.run(main)
