"""Tone sandhi against a teacher's marks, from characters and from romanised text."""

from __future__ import annotations

import csv
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import typer

import poj
from poj.orthography.sandhi import Position
from poj.reader.units import HAN
from poj.speech.neutral import is_neutral
from poj.speech.sandhi_domains import positions_of
from poj.speech.utterance import Utterance


def letters_of(text: str) -> str:
    """Give each syllable `b` if it keeps its tone, `s` if it changes, and `n` if it is neutral."""
    analysis = poj.Tokenizer().analyze([text])
    utterance = Utterance.of(analysis, is_neutral(analysis), with_characters=True)
    letters = np.where(positions_of(utterance) == Position.KEPT, "b", "s")
    letters[utterance.neutral] = "n"
    return "".join(letters[utterance.kinds >= HAN])


def scores(texts: Sequence[str], marks: Sequence[str]) -> tuple[float, float]:
    """Return the share of syllables right, and F1 of the neutral tone.

    A sentence whose syllables are miscounted is wholly wrong.
    """
    pairs = zip(map(letters_of, texts), marks, strict=True)
    said = "".join(ours if len(ours) == len(given) else "?" * len(given) for ours, given in pairs)
    ours, given = np.array(list(said)), np.array(list("".join(marks)))
    found = np.sum((ours == "n") & (given == "n"))
    return np.mean(ours == given), 2 * found / (np.sum(ours == "n") + np.sum(given == "n"))


def main(data: Path) -> None:
    """The romanised text is poj's own reading of the characters."""
    with (data / "eval" / "sandhi.csv").open(encoding="utf-8", newline="") as stream:
        texts, marks = zip(
            *((row["text"], row["tones"]) for row in csv.DictReader(stream)), strict=True
        )
    romanised = [poj.romanize(text) for text in texts]
    inputs = {
        "Han": texts,
        "Tâi-lô": romanised,
        "Tâi-lô, a space for each --": [text.replace("--", " ") for text in romanised],
    }
    print(f"{len(texts):,} sentences, {sum(map(len, marks)):,} syllables")
    for name, given in inputs.items():
        right, f1 = scores(given, marks)
        print(f"{name:30} syllables {right:.4f}  F1 of the neutral tone {f1:.4f}")


if __name__ == "__main__":
    typer.run(main)
