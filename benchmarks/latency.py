"""One sentence a call, beside the fastest peer at the job.

poj and its peer take turns on sentences that neither has seen, after 700 others. The times are
CPU time, and each job has a process of its own, so that none warms another's caches.
"""

from __future__ import annotations

import csv
import random
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from time import process_time

import typer
from kesi import Ku, TuiBeTse
from taibun import Converter

import poj

WARM_UP = 700
Call = Callable[[str, str], object]  # Takes a sentence in Han and in Tâi-lô.

_read, _tokens = Converter().get, poj.Tokenizer().tokens
PEERS: dict[str, Call] = {
    "taibun": lambda han, _: _read(han),
    "KeSi": lambda _, tailo: Ku(tailo).KIP(),
    "KeSi's pairing": Ku,
}
JOBS: dict[str, tuple[Call, str]] = {
    "tokenize, Han": (lambda han, _: poj.tokenize(han), "taibun"),
    "romanize, Han": (lambda han, _: poj.romanize(han), "taibun"),
    "tokenize, Tâi-lô": (lambda _, tailo: poj.tokenize(tailo), "KeSi"),
    "tokens, Han": (lambda han, _: _tokens(han), "taibun"),
    "lemmatize, Han": (lambda han, _: poj.lemmatize(han), "taibun"),
    "lemmatize, Tâi-lô": (lambda _, tailo: poj.lemmatize(tailo), "taibun"),
    "to_han, Tâi-lô": (lambda _, tailo: poj.to_han(tailo), "taibun"),
    "language, Han": (lambda han, _: poj.language(han), "taibun"),
    "embed, Han": (lambda han, _: poj.embed([han]), "taibun"),
    "align": (lambda han, tailo: poj.align(han, tailo), "KeSi's pairing"),
}


def sentence_pairs(data: Path) -> list[tuple[str, str]]:
    pairs = {}
    for name in "sentences", "translations":
        with (data / "eval" / f"{name}.csv").open(encoding="utf-8", newline="") as rows:
            pairs |= {row["han"]: row["tailo"] for row in csv.DictReader(rows)}
    return random.Random(0).sample([*pairs.items()], len(pairs))


def mean_seconds(calls: list[Call], pairs: list[tuple[str, str]]) -> list[float]:
    totals = [0.0] * len(calls)
    for number, pair in enumerate(pairs):
        for index, call in enumerate(calls):
            with suppress(poj.AlignmentError, TuiBeTse):
                start = process_time()
                call(*pair)
            totals[index] += (process_time() - start) * (number >= WARM_UP)
    return [total / (len(pairs) - WARM_UP) for total in totals]


def row(name: str, data: Path) -> str:
    call, peer = JOBS[name]
    ours, theirs = mean_seconds([call, PEERS[peer]], sentence_pairs(data))
    return f"{name:18}{ours * 1e6:5.0f} µs  {peer:15}{theirs * 1e6:5.0f} µs{theirs / ours:6.2f}x"


def main(data: Path, only: str = "") -> None:
    """--only runs the jobs whose names start so."""
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for name in JOBS:
            if name.startswith(only):
                print(pool.submit(row, name, data).result(), flush=True)


if __name__ == "__main__":
    typer.run(main)
