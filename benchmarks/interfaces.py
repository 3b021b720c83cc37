"""Time every public function and command on a sentence, a usual file and one ten times larger.

The text is from the NMTL archive, half in POJ and half in Hàn-lô; no speed setting was tuned on it.
Each cell is one fresh process, and no sentence or word is asked twice.
Give names after DATA to run only the rows that hold one.
"""

from __future__ import annotations

import csv
import random
import re
import tempfile
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

import poj
from benchmarks.measure import Cost, poj_command, python_call, python_call_each, python_process
from benchmarks.tokenizer import KESI, POJ, TAIBUN
from poj.corpus import read_corpus
from poj.orthography.scan import has_han

USUAL_LINES, SHORT_LINES = 2_000, 200
_EACH = "for line in lines: "
_TOKENIZER = "import poj; tokenizer = poj.Tokenizer()"
_CLASSIFIER = "import poj; model = poj.load_classifier()"
_VECTORS = "import poj; vectors = poj.load_vectors()"
_TONELESS = "; import re; lines = [re.sub('[0-9]', '', line) for line in lines]"
_INDEX = "import poj; index = poj.Index([one.han for one in poj.load_reviews()])"
_YEARS = "from poj import inspect; years = [1900 + number % 50 for number in range(len(lines))]"
_PAIRS = "import poj; roman = {line: poj.romanize(line) for line in lines}"


def _each(name: str) -> tuple[str, str]:
    return f"from poj import {name}", f"{_EACH}{name}(line)"


TEXT_CALLS = {
    "tokenize": POJ,
    "peer: taibun": TAIBUN,
    "tokenize, no tones": (POJ[0] + _TONELESS, POJ[1]),
    "tokenize_all": (_TOKENIZER, "for _ in tokenizer.tokenize_all(lines): pass"),
    "tokens": (_TOKENIZER, _EACH + "tokenizer.tokens(line)"),
    "tokens_all": (_TOKENIZER, "for _ in tokenizer.tokens_all(lines): pass"),
    **{name: _each(name) for name in ("lemmatize", "to_han", "language", "romanize", "ruby")},
    "standardize": _each("standardize"),
    "align": (_PAIRS, _EACH + "poj.align(line, roman[line])"),
    "convert": _each("convert"),
    "peer: KeSi": KESI,
    "check": _each("check"),
    "check, syllables": ("from poj import check", _EACH + "check(line, only='syllables')"),
    "fix": _each("fix"),
    "embed": ("from poj import embed", "embed(lines)"),
    "Vectors.embed": (_VECTORS, "vectors.embed(lines)"),
    "Vectors.encoder": (_VECTORS, "vectors.encoder(lines)"),
    "predict": (_CLASSIFIER, "model.predict(lines)"),
    "concordance": ("from poj.inspect import concordance", "list(concordance('電影', lines))"),
    "frequencies": ("from poj.inspect import frequencies", "frequencies(lines)"),
    "collocations": ("from poj.inspect import collocations", "collocations(lines)"),
}
FILE_CALLS = {
    "Index": ("from poj import Index", "Index(lines)"),
    "Index.duplicates": ("import poj; index = poj.Index(lines)", "index.duplicates()"),
    "Index.clusters": ("import poj; index = poj.Index(lines)", "index.clusters()"),
    "aspects": ("from poj import aspects", "aspects(lines)"),
    "frequencies_by": (_YEARS, "inspect.frequencies_by(lines, years)"),
    "trend": (_YEARS, "inspect.trend('電影', lines, years)"),
    "keywords": (_YEARS, "inspect.keywords(lines, years)"),
}
SENTENCE_CALLS = {
    "Index.search": (_INDEX, "index.search(lines[0])"),
    "explain": (_CLASSIFIER, "model.explain(lines[0])"),
}
WORD_CALLS = {
    "neighbors": (_VECTORS, "vectors.neighbors(lines[0])"),
    "peer: gensim most_similar": (_VECTORS + ".to_gensim()", "vectors.most_similar(lines[0])"),
    "similarity": (_VECTORS, "vectors.similarity(lines[0], '戲')"),
    "analogy": (_VECTORS, "vectors.analogy('查埔', '查某', lines[0])"),
    "odd_one_out": (_VECTORS, "vectors.odd_one_out(['狗', '貓', lines[0]])"),
    "han_form": _each("han_form"),
    "word_map": (_VECTORS, "poj.inspect.word_map(lines[0], vectors)"),
}
TEXT_COMMANDS = ["tokenize", "han", "language", "romanize", "ruby -o OUT.html", "convert", "check"]
TEXT_COMMANDS += ["classify", "embed -o OUT.npy", "index -o OUT", "search 電影", "duplicates"]
TEXT_COMMANDS += ["cluster", "concordance 電影", "frequencies", "collocations"]
TEXT_COMMANDS += ["standardize", "aspects", "train vectors -o OUT"]
LABELLED_COMMANDS = ["keywords --by label", "trend 電影 --by label", "evaluate"]
LABELLED_COMMANDS += ["train classifier -o OUT"]
QUERY_COMMANDS = ["--help", "corpora list", "neighbors 電影", "neighbors dog", "similarity 電影 戲"]
QUERY_COMMANDS += ["analogy 查埔 查某 老爸", "map 電影 -o OUT.html", "export -o OUT.bin", "demo"]


def write_inputs(data: Path, folder: Path) -> None:
    """Write the texts, the two larger ones also as tables labelled by length, and some words."""
    passages = [one for one in read_corpus("nmtl", data / "upstream") if one.roman and one.han]
    random.Random(1).shuffle(passages)
    lines = [passage[index // 2 % 2] for index, passage in enumerate(passages)]
    short = [line for line in dict.fromkeys(lines) if 25 <= len(line.encode()) <= 90]
    mixed = next(line for line in short if has_han(line[:2]) and re.search("[a-z][2-8]-", line))
    for name, chosen in {
        "sentence": [mixed],
        "sentences": short[: 2 * SHORT_LINES],
        "words": random.Random(1).sample(list(poj.load_vectors().words), 2 * SHORT_LINES),
        "usual": lines[-USUAL_LINES:],
        "large": lines[: 10 * USUAL_LINES],
    }.items():
        (folder / f"{name}.txt").write_text("\n".join(chosen) + "\n", encoding="utf-8")
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            rows = ((line, "positive" if len(line) > 60 else "negative") for line in chosen)
            csv.writer(file).writerows([("text", "label"), *rows])


def command(line: str, *files: Path) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        arguments = (one.replace("OUT", str(Path(scratch, "out"))) for one in line.split())
        return poj_command(*arguments, *files)


def rows(folder: Path) -> Iterator[tuple[str, Iterable[Cost | str]]]:
    """Yield each row's cells, which are timed only when they are read."""
    one, sentences, words, *files = (
        folder / f"{name}.txt" for name in ("sentence", "sentences", "words", "usual", "large")
    )
    print("Megabytes:", *(f"{file.stat().st_size / 1e6:.2f}" for file in files))
    for calls, short, long in (
        (TEXT_CALLS, sentences, files),
        (FILE_CALLS, None, files),
        (SENTENCE_CALLS, sentences, []),
        (WORD_CALLS, words, []),
    ):
        for name, job in calls.items():
            first = map(partial(python_call_each, *job), [short]) if short else [""]
            yield name, chain(first, map(partial(python_call, *job), long))
    for line in TEXT_COMMANDS:
        yield f"poj {line}", map(partial(command, line), [one, *files])
    tables = [file.with_suffix(".csv") for file in files]
    for line in LABELLED_COMMANDS:
        yield f"poj {line}", chain([""], map(partial(command, line), tables))
    for line in QUERY_COMMANDS:
        yield f"poj {line}", map(command, [line])
    yield "peer: import keras", map(python_process, ["import keras"], files)


def main(data: Path, names: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_inputs(data, Path(folder))
        for name, costs in rows(Path(folder)):
            if not names or any(wanted in name for wanted in names):
                cells = [name.split(" -o")[0], *map(str, costs), "", ""][:4]
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
