"""Print the neighbours of 100 everyday words that have a commoner homophone, to be read.

The list, `homophones.csv`, is model-written.
"""

from __future__ import annotations

import csv
from pathlib import Path

import typer

import poj
from poj._utils.display import text_table
from poj.vectors.syllables import reading_of


def main(model: Path | None = None) -> None:
    vectors, rows = poj.load_vectors(model), []
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            reading = reading_of(vectors.canonical(row["word"]))
            near = [one.han or one.word for one in vectors.neighbors(row["word"])]
            rows.append((row["word"], row["meaning"], reading, poj.han_form(reading), near))
    print(text_table(["word", "meaning", "reading", "commonest", "neighbours"], rows))


if __name__ == "__main__":
    typer.run(main)
