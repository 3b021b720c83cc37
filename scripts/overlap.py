"""Look for evaluation rows, and near copies, in what the models learn from.

Run it before each build. It fails if poj's own files hold one, which must then be removed. Those
in other people's data are counted, so that a figure can say what its model had seen.
"""

from __future__ import annotations

import argparse
import csv
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import poj
from poj.corpus import read_corpus
from poj.corpus.catalogue import load_catalogue
from poj.search.duplicates import find_duplicates
from scripts.reviews.patterns import pattern_rows
from scripts.reviews.sentences import plain_test_sentences, public_sentences

ROOT = Path(__file__).parents[1]
THRESHOLD = 0.8
# Shorter texts are words and set phrases, which any two collections share.
FEWEST_LETTERS = 5
TEXT_COLUMNS = {"text", "han", "tailo", "mandarin", "typed", "standard", "query", "document"}
# The first is for training, and the second is a regression test whose rows may be learned.
NO_MEASURES = {"genres-train.csv", "typed.csv"}


class Copy(NamedTuple):
    """`text`, from `source`, repeats the `row` of the evaluation file `test`."""

    source: str
    text: str
    test: str
    row: str


def find_copies(tests: Mapping[str, str], sources: Mapping[str, str]) -> list[Copy]:
    """Both map each text to the name of the file or corpus that holds it."""
    rows, texts = (list(filter(_is_long, one)) for one in (tests, sources))
    return [
        Copy(sources[one.text], one.text, tests[one.original_text], one.original_text)
        for one in find_duplicates(rows + texts, THRESHOLD)
        if one.original < len(rows) <= one.index
    ]


def _is_long(text: str) -> bool:
    return sum(map(str.isalnum, text)) >= FEWEST_LETTERS


def evaluation_rows(folder: Path, archives: Path | None) -> dict[str, str]:
    files = sorted(file for file in folder.glob("*.csv") if file.name not in NO_MEASURES)
    rows = {text: file.name for file in files for text in _cells(file, TEXT_COLUMNS)}
    return rows | {one.han: "plain.csv" for one in plain_test_sentences(archives)}


def own_texts() -> dict[str, str]:
    """Each cell and line of the data in `corpora` and `scripts`, and the rows made by rule."""
    files = (
        ROOT.glob(f"{top}/**/*.{end}") for top in ("corpora", "scripts") for end in ("csv", "txt")
    )
    texts = {row.text: "patterns.toml" for row in pattern_rows()}
    for file in sorted(chain.from_iterable(files)):
        if file.name not in ("labels.csv", "plain.csv"):  # These hold only checksums.
            found = _cells(file) if file.suffix == ".csv" else _lines(file)
            texts |= dict.fromkeys(found, file.relative_to(ROOT).as_posix())
    return texts


def _cells(file: Path, columns: set[str] | None = None) -> Iterator[str]:
    with file.open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines):
            yield from (cell for name, cell in row.items() if columns is None or name in columns)


def _lines(file: Path) -> list[str]:
    return file.read_text("utf-8").replace("\t", "\n").splitlines()


def _count(name: str, texts: Iterable[str], tests: Mapping[str, str]) -> None:
    copies = find_copies(tests, dict.fromkeys(texts, name))
    counts = Counter(test for test, _ in {(one.test, one.row) for one in copies})
    print(f"{name}:", ", ".join(f"{n} of {test}" for test, n in sorted(counts.items())) or "none")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("evaluation", type=Path, help="The folder of evaluation tables.")
    parser.add_argument("--archives", type=Path, help="Default: the fetched corpora.")
    parser.add_argument("--reviews", type=Path, help="The classifier's table of rated reviews.")
    parser.add_argument("--corpora", nargs="*", default=load_catalogue(), help="Default: all.")
    arguments = parser.parse_args()
    tests = evaluation_rows(arguments.evaluation, arguments.archives)
    own = find_copies(tests, own_texts())
    for copy in own:
        print(*copy, sep="\t")
    if arguments.reviews:
        _count("reviews", poj.read_labelled(arguments.reviews, label_column="stars")[0], tests)
    sentences = public_sentences(arguments.archives)
    _count("sentences that may be given a sentiment", (one.text for one in sentences), tests)
    for name in arguments.corpora:
        _count(name, chain.from_iterable(read_corpus(name, arguments.archives)), tests)
    if own:
        raise SystemExit(f"poj's own data holds {len(own)} such texts. Remove them.")


if __name__ == "__main__":
    main()
