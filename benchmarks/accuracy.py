"""How well the tokenizer reads and the converter converts, beside taibun and KeSi.

DATA holds `eval/sentences.csv` and the archives in `upstream/`.
"""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from itertools import accumulate, pairwise
from pathlib import Path

import typer
from kesi import Ku
from taibun import Converter

import poj
from poj.corpus import find_corpus
from poj.corpus.archives import read_members
from poj.display import text_table
from poj.orthography import parse_syllable

AS_WRITTEN = poj.Tokenizer(tones="written")


def _spans(words: list[str]) -> set[tuple[int, int]]:
    return set(pairwise(accumulate((word.count("-") + 1 for word in words), initial=0)))


def score(found: list[list[str]], gold: list[list[str]]) -> tuple[float, float]:
    """Return the F1 of word spans, and the share of syllables right position by position."""
    shared = words = right = syllables = 0
    for ours, theirs in zip(found, gold, strict=True):
        shared += len(_spans(ours) & _spans(theirs))
        words += len(ours) + len(theirs)
        expected = "-".join(theirs).split("-")
        right += sum(a == b for a, b in zip("-".join(ours).split("-"), expected, strict=False))
        syllables += len(expected)
    return 2 * shared / words, right / syllables


def without_tones(text: str) -> str:
    return re.sub("[\u0300-\u030d]", "", unicodedata.normalize("NFD", text))


def reading(data: Path) -> None:
    with (data / "eval" / "sentences.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    gold = [AS_WRITTEN(row["tailo"]) for row in rows]
    peer = Converter()
    readers: dict[str, Callable[[dict[str, str]], list[str]]] = {
        "taibun, from Han": lambda row: AS_WRITTEN(peer.get(row["han"])),
        "poj, from Han": lambda row: poj.tokenize(row["han"]),
        "poj, tones stripped": lambda row: poj.tokenize(without_tones(row["tailo"])),
        "poj, marked text": lambda row: poj.tokenize(row["tailo"]),
    }
    scores = [
        [name, *(f"{value:.4f}" for value in score(list(map(read, rows)), gold))]
        for name, read in readers.items()
    ]
    print(text_table(["Reader", "Word F1", "Syllables right"], scores))


def disagreement(source: str, found: str, expected: str) -> str:
    """Name the kind of a difference between a converted entry and its parallel column."""
    if AS_WRITTEN(source) != AS_WRITTEN(expected):
        letters = re.findall(r"[^\W\d][\w\u0300-\u036f]*", f"{source} {expected}")
        if all(map(parse_syllable, letters)):
            return "the columns hold different words"
        return "a column holds something that is no syllable"
    if sorted(unicodedata.normalize("NFD", found)) == sorted(
        unicodedata.normalize("NFD", expected)
    ):
        return "the column places a mark or the nasal sign otherwise"
    return "the column keeps letters of the other system, or other case or hyphens"


def conversion(data: Path) -> None:
    corpus = find_corpus("chhoetaigi")
    files = read_members(corpus, corpus.archive_in(data / "upstream"), corpus.name)
    entries = [
        {"poj": row["PojUnicode"], "tailo": row["KipUnicode"]}
        for content in files.values()
        for row in csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    ]
    peers = {"tailo": lambda text: Ku(text).KIP().hanlo, "poj": lambda text: Ku(text).POJ().hanlo}
    for source, target in (("poj", "tailo"), ("tailo", "poj")):
        kinds: Counter[str] = Counter()
        peer_right = 0
        for entry in entries:
            expected = unicodedata.normalize("NFC", entry[target])
            found = unicodedata.normalize("NFC", poj.convert(entry[source], target))
            peer_right += unicodedata.normalize("NFC", peers[target](entry[source])) == expected
            if found != expected:
                kinds[disagreement(entry[source], found, expected)] += 1
        ours, theirs = 1 - kinds.total() / len(entries), peer_right / len(entries)
        print(f"\n{source} to {target}, {len(entries)} entries: poj {ours:.2%}, KeSi {theirs:.2%}")
        print(text_table(["Disagreement", "Entries"], kinds.most_common()))


def main(data: Path) -> None:
    reading(data)
    conversion(data)


if __name__ == "__main__":
    typer.run(main)
