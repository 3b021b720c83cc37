"""Search beside LaBSE and BM25: `accuracy DATA`, `speed DATA` and `scale DATA`.

DATA holds `eval/search.csv`, `eval/sentences.csv` and the archives in `upstream/`.
"""

from __future__ import annotations

import csv
import random
import re
import tempfile
import time
from collections.abc import Callable, Sequence
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import typer

import poj
from benchmarks.measure import poj_command, python_call, python_call_each
from poj._utils.display import text_table
from poj.corpus import read_corpus

app = typer.Typer()
Texts = Sequence[str]
QUERY_COUNT = 200
QUERIES = ["明仔載會落雨無", "guá ê lāu-bú", "學校的老師很認真", "a ship in a storm", "Iâ-so͘"]


def labse() -> Any:
    """Half precision is its fastest on a processor that has it."""
    from sentence_transformers import SentenceTransformer

    settings = {"dtype": "bfloat16"}
    return SentenceTransformer("sentence-transformers/LaBSE", device="cpu", model_kwargs=settings)


def rows_of(file: Path) -> list[dict[str, str]]:
    with file.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def in_han(texts: Texts) -> list[str]:
    return [text for analysis in poj.Tokenizer().analyze_all(texts) for text in analysis.han()]


def grams(texts: Texts) -> list[list[str]]:
    """Each character or romanised syllable, and each pair of them."""
    units = (re.findall(r"[a-z0-9\u00c0-\u036f\u1e00-\u1effⁿ]+|\w", text.lower()) for text in texts)
    return [[*own, *map(" ".join, pairwise(own))] or [""] for own in units]


def bm25_of(documents: Texts) -> Any:
    from bm25s import BM25

    model = BM25()
    model.index(grams(documents), show_progress=False)
    return model


def by_bm25(queries: Texts, documents: Texts) -> list[int]:
    model = bm25_of(documents)
    scores = [model.get_scores(query) for query in grams(queries)]
    return [int(one.argmax()) if one.any() else -1 for one in scores]


def by_vectors(encode: Callable[[list[str]], Any]) -> Callable[[Texts, Texts], list[int]]:
    return lambda queries, texts: (encode(list(queries)) @ encode(list(texts)).T).argmax(axis=1)


def by_index(embedder: Any = None) -> Callable[[Texts, Texts], list[int]]:
    def first(queries: Texts, documents: Texts) -> list[int]:
        index = poj.Index(documents, embedder)
        return [next((one.index for one in index.search(query, 1)), -1) for query in queries]

    return first


@app.command()
def accuracy(data: Path, peers: bool = True) -> None:
    """The share of queries whose right document comes first, and the cosines of documents."""
    tasks: dict[str, list[tuple[str, str]]] = {}
    for row in rows_of(data / "eval" / "search.csv"):
        tasks.setdefault(row["task"], []).append((row["query"], row["document"]))
    methods = {"Index": by_index(), "embed": by_vectors(poj.embed)}
    if peers:
        model = labse()
        methods |= {
            "BM25": by_bm25,
            "BM25 after to_han": lambda *sides: by_bm25(*map(in_han, sides)),
            "LaBSE": by_vectors(model.encode),
            "LaBSE in Index": by_index(model),
        }
    print(*tasks)
    for name, method in methods.items():
        firsts = (method(*zip(*pairs, strict=True)) for pairs in tasks.values())
        print(
            f"{name:20}",
            *(f"{np.mean(one == np.arange(len(one))):.3f}" for one in firsts),
            flush=True,
        )
    vectors = (poj.embed(document for _, document in pairs) for pairs in tasks.values())
    cosines = ((one @ one.T)[np.triu_indices(len(one), 1)].mean() for one in vectors)
    print(f"{'Mean cosine':20}", *(f"{one:.3f}" for one in cosines))
    both = rows_of(data / "eval" / "sentences.csv")
    found = poj.Index([row[side] for side in ("han", "tailo") for row in both]).duplicates()
    right = sum(one.index - one.original == len(both) for one in found)
    print(
        f"Duplicates: {right} of {len(both)} found across scripts, and {len(found) - right} others"
    )


def sentences(data: Path, count: int) -> list[str]:
    """Draw different sentences in both scripts. Once they run out, splice halves of two."""
    lines = (
        side
        for name in ("ungian-2005", "ungian-2009", "nmtl", "icorpus", "hanlo", "tgb")
        for passage in read_corpus(name, data / "upstream")
        for side in passage
    )
    pieces = (one.strip() for line in lines for one in re.split("(?<=[。！？.!?])", line))
    usable = sorted({one for one in pieces if 20 <= len(one.encode()) <= 400})
    random.Random(0).shuffle(usable)
    pairs = islice(pairwise(usable), max(0, count - len(usable)))
    return usable[:count] + [
        one[: len(one) // 2] + other[len(other) // 2 :] for one, other in pairs
    ]


def per_second(encode: Callable[[list[str]], Any], texts: list[str]) -> float:
    start = time.perf_counter()
    encode(texts)
    return len(texts) / (time.perf_counter() - start)


@app.command()
def speed(data: Path) -> None:
    """Sentences a second, with both models loaded and warmed on other sentences."""
    texts, model = sentences(data, 101_000), labse()
    for encode in poj.embed, model.encode:
        encode(texts[-100:])
    ours, theirs = per_second(poj.embed, texts[:100_000]), per_second(model.encode, texts[:1000])
    print(f"embed {ours:,.0f}, LaBSE {theirs:.0f}: {ours / theirs:.0f} times as fast")
    ours, theirs = (
        per_second(lambda some, encode=encode: [encode([one]) for one in some], texts[-400:-200])
        for encode in (poj.embed, model.encode)
    )
    print(f"One call each: embed {ours:,.0f}, LaBSE {theirs:.0f}")


@app.command()
def scale(data: Path, count: int = 100_000) -> None:
    """Time and memory for `count` sentences, beside bm25s on their characters and pairs."""
    with tempfile.TemporaryDirectory() as scratch:
        file, folder = Path(scratch, "texts.txt"), Path(scratch, "index")
        texts, queries = sentences(data, count + QUERY_COUNT), Path(scratch, "queries.txt")
        file.write_text("\n".join(texts[:count]), encoding="utf-8")
        asked = [text for text in texts[count:] if poj.tokenize(text)]
        queries.write_text("\n".join(asked), encoding="utf-8")
        rows = [["poj index", poj_command("index", file, "-o", folder)]]
        rows += [[f"poj search {query}", poj_command("search", query, folder)] for query in QUERIES]
        opened = f"import poj; index = poj.load_index({str(folder)!r})"
        rows.append(["search", python_call_each(opened, "index.search(lines[0])", queries)])
        rows += [[f"poj {name}", poj_command(name, folder)] for name in ("duplicates", "cluster")]
        peer = "from benchmarks.search import bm25_of"
        rows.append(["bm25s, building", python_call(peer, "bm25_of(lines)", file)])
        size = sum(one.stat().st_size for one in folder.iterdir())
        print(text_table(["job", "cost"], [[job, str(cost)] for job, cost in rows]))
        print(f"On disk: {size / 1e6:.0f} MB")


if __name__ == "__main__":
    app()
