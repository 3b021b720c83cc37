"""Time every public function and command on a sentence, a usual file and one ten times larger.

The text is from the NMTL archive, half in POJ and half in Hàn-lô; no speed setting was tuned on it.
Each cell is one fresh process. Give names after DATA to run only the rows that hold one.
"""

from __future__ import annotations

import csv
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.measure import Cost, poj_command, python_call, python_process
from benchmarks.tokenizer import KESI, POJ, TAIBUN
from poj.corpus import read_corpus

SENTENCE = "Chit齣電影真ho2-khoaN3，我beh koh去看。"
USUAL_LINES = 2_000
_EACH = "for line in lines: "
_TOKENIZER = "import poj; tokenizer = poj.Tokenizer()"
_CLASSIFIER = "import poj; model = poj.load_classifier()"
_VECTORS = "import poj; vectors = poj.load_vectors()"
_TONELESS = "; import re; lines = [re.sub('[0-9]', '', line) for line in lines]"

TEXT_CALLS = {
    "tokenize": POJ,
    "peer: taibun": TAIBUN,
    "tokenize, no tones": (POJ[0] + _TONELESS, POJ[1]),
    "tokenize_all": (_TOKENIZER, "for _ in tokenizer.tokenize_all(lines): pass"),
    "tokens": (_TOKENIZER, _EACH + "tokenizer.tokens(line)"),
    "romanize": ("from poj import romanize", _EACH + "romanize(line)"),
    "convert": ("from poj import convert", _EACH + "convert(line)"),
    "peer: KeSi": KESI,
    "check": ("from poj import check", _EACH + "check(line)"),
    "embed": (_VECTORS, "vectors.embed(lines)"),
    "predict": (_CLASSIFIER, "model.predict(lines)"),
    "concordance": ("from poj.inspect import concordance", "list(concordance('電影', lines))"),
    "frequencies": ("from poj.inspect import frequencies", "frequencies(lines)"),
    "collocations": ("from poj.inspect import collocations", "collocations(lines)"),
}
TEXT_COMMANDS = ["tokenize", "romanize", "convert", "check", "classify", "concordance 電影"]
TEXT_COMMANDS += ["frequencies", "collocations", "train vectors -o OUT"]
LABELLED_COMMANDS = ["evaluate", "train classifier -o OUT"]
QUERY_CALLS = {
    "neighbors": (_VECTORS, "vectors.neighbors('電影')"),
    "peer: gensim most_similar": (
        _VECTORS + ".to_gensim()",
        "vectors.most_similar('tiān-iánn')",
    ),
    "similarity": (_VECTORS, "vectors.similarity('電影', '戲')"),
    "analogy": (_VECTORS, "vectors.analogy('查埔', '查某', '老爸')"),
    "odd_one_out": (_VECTORS, "vectors.odd_one_out(['狗', '貓', '學校'])"),
    "explain": (_CLASSIFIER, "model.explain(lines[0])"),
}
QUERY_COMMANDS = ["--help", "corpora list", "neighbors 電影", "similarity 電影 戲"]
QUERY_COMMANDS += ["analogy 查埔 查某 老爸", "map 電影 -o OUT.html", "export -o OUT.bin", "demo"]


def write_inputs(data: Path, folder: Path) -> tuple[list[Path], list[Path]]:
    """Return the three text files, and the two larger ones as tables labelled by length."""
    passages = [one for one in read_corpus("nmtl", data / "upstream") if one.roman and one.han]
    random.Random(1).shuffle(passages)
    lines = [passage[index % 2] for index, passage in enumerate(passages)]
    texts, tables = [], []
    for name, chosen in (
        ("sentence", [SENTENCE]),
        ("usual", lines[-USUAL_LINES:]),
        ("large", lines[: 10 * USUAL_LINES]),
    ):
        texts.append(folder / f"{name}.txt")
        texts[-1].write_text("\n".join(chosen) + "\n", encoding="utf-8")
        tables.append(folder / f"{name}.csv")
        with tables[-1].open("w", encoding="utf-8", newline="") as file:
            rows = ((line, "positive" if len(line) > 60 else "negative") for line in chosen)
            csv.writer(file).writerows([("text", "label"), *rows])
    return texts, tables[1:]


def rows(data: Path, folder: Path) -> Iterator[tuple[str, Iterator[Cost | str]]]:
    texts, tables = write_inputs(data, folder)
    print("Megabytes:", *(f"{file.stat().st_size / 1e6:.2f}" for file in texts))

    def command(line: str, *files: Path) -> Cost:
        with tempfile.TemporaryDirectory() as scratch:
            arguments = (one.replace("OUT", str(Path(scratch, "out"))) for one in line.split())
            return poj_command(*arguments, *files)

    for name, job in TEXT_CALLS.items():
        yield name, (python_call(*job, file, 200 if file == texts[0] else 1) for file in texts)
    for name, job in QUERY_CALLS.items():
        yield name, (python_call(*job, file, 200) for file in texts[:1])
    for line in TEXT_COMMANDS:
        yield f"poj {line}", (command(line, file) for file in texts)
    for line in LABELLED_COMMANDS:
        yield f"poj {line}", (command(line, file) if file else "" for file in [None, *tables])
    for line in QUERY_COMMANDS:
        yield f"poj {line}", map(command, [line])
    yield "peer: import keras", map(python_process, ["import keras"], texts)


def main(data: Path, names: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, costs in rows(data, Path(folder)):
            if not names or any(wanted in name for wanted in names):
                cells = [name.split(" -o")[0], *map(str, costs), "", ""][:4]
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
