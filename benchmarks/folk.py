"""How well and how fast folk spelling is read, beside taibun.

DATA holds the evaluation sets in `eval/`.
"""

from __future__ import annotations

import random
import time
from pathlib import Path

import typer
from taibun import Converter

import poj
from benchmarks.accuracy import named, rows_of
from poj.orthography.scan import has_han

SYLLABLES = poj.Tokenizer(unit="syllable")
_TIMED_LINES = 20_000


def _kept(texts: list[str]) -> float:
    """The share of characters that `standardize` leaves as they are."""
    before, after = (
        [[*filter(has_han, text)] for text in side]
        for side in (texts, SYLLABLES.standardize_all(texts))
    )
    same = sum(sum(map(str.__eq__, *pair)) for pair in zip(before, after, strict=True))
    return same / sum(map(len, before))


def main(data: Path) -> None:
    rows, peer = rows_of(data, "folk"), Converter().get
    for name in ("lyrics", "by-ear"):
        pairs = [(row["typed"], row["standard"]) for row in rows if row["set"] == name]
        ours, theirs = (
            sum(SYLLABLES(read(typed)) == SYLLABLES(read(standard)) for typed, standard in pairs)
            for read in (str, peer)
        )
        print(f"{name}: poj {ours / len(pairs):.3f}, taibun {theirs / len(pairs):.3f}")
    typed = [row["typed"] for row in rows]
    print(f"Called Hokkien: {named(typed, 'hokkien'):.3f}")
    for side in ("han", "mandarin"):
        kept = _kept([row[side] for row in rows_of(data, "translations")])
        print(f"Characters that standardize keeps, {side}: {kept:.4f}")
    lines = random.Random(0).choices(typed, k=_TIMED_LINES)  # A batch remembers no text.
    start = time.process_time()
    list(SYLLABLES.tokenize_all(lines))
    print(f"Lines a second: {len(lines) / (time.process_time() - start):,.0f}")


if __name__ == "__main__":
    typer.run(main)
