"""How well the tokenizer reads and the converter converts, beside taibun and KeSi.

DATA holds the evaluation sets in `eval/` and the archives in `upstream/`.
"""

from __future__ import annotations

import csv
import io
import random
import re
import unicodedata
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path

import typer
from kesi import Ku
from taibun import Converter

import poj
from benchmarks import scoring
from benchmarks.scoring import AS_WRITTEN
from poj._utils.display import text_table
from poj.corpus import find_corpus, read_entries
from poj.corpus.archives import read_members
from poj.orthography import parse_syllable
from poj.tokenizer.language import languages


def rows_of(data: Path, name: str) -> list[dict[str, str]]:
    with (data / "eval" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def named(texts: list[str], name: str) -> float:
    return [one.name for one in languages(texts)].count(name) / len(texts)


def _measures(han: list[str], tailo: list[str]) -> dict[str, float]:
    peer, rng = list(map(Converter().get, han)), random.Random(0)
    toneless = list(map(scoring.without_tones, tailo))
    half = [scoring.partly_toneless(text, rng) for text in tailo]
    return {
        "Han: word F1": scoring.word_f1(han, tailo),
        "  taibun": scoring.word_f1(peer, tailo, AS_WRITTEN),
        "Han: syllables right": scoring.syllable_share(han, tailo),
        "  taibun ": scoring.syllable_share(peer, tailo, AS_WRITTEN),
        "Han: syllables right in any accent": scoring.folded_syllable_share(han, tailo),
        "No tones: syllables right": scoring.syllable_share(toneless, tailo),
        "70% of words without tones": scoring.syllable_share(half, tailo),
        "Marked text unchanged": scoring.syllable_share(tailo, tailo),
        "Tâi-lô: characters right": scoring.character_share(tailo, han),
        "No tones: characters right": scoring.character_share(toneless, han),
        "Lemmas of Han and of Tâi-lô: F1": scoring.lemma_f1(han, tailo),
        "Han called Hokkien": named(han, "hokkien"),
        "No tones called Hokkien": named(toneless, "hokkien"),
    }


def reading(data: Path) -> None:
    names = "sentences", "translations"
    sides = [
        [[row[side] for row in rows_of(data, name)] for side in ("han", "tailo")] for name in names
    ]
    first, second = (_measures(*texts) for texts in sides)
    rows = [[name, f"{first[name]:.4f}", f"{second[name]:.4f}"] for name in first]
    print(text_table(["Measure", *names], rows))
    mandarin = [row["mandarin"] for row in rows_of(data, "translations")]
    english = [row["query"] for row in rows_of(data, "search") if row["task"].startswith("english")]
    print(f"Mandarin called Mandarin: {named(mandarin, 'mandarin'):.4f}")
    print(f"English called other: {named(english, 'other'):.4f}")
    others = defaultdict(list)
    for row in rows_of(data, "languages"):
        others[row["language"]].append(row["text"])
    for name, texts in others.items():
        print(f"{name.title()} called other: {named(texts, 'other'):.4f}")
    films = [row["text"] for row in rows_of(data, "real-reviews") if row["set"] == "films"]
    print(f"Film reviews called Mandarin: {named(films, 'mandarin'):.4f}")


def headwords(data: Path) -> None:
    """The reader has learned from these, so this is a check of coverage."""
    entries, readings = list(read_entries("sutian", data / "upstream")), defaultdict(set)
    for entry, words in zip(
        entries, AS_WRITTEN.tokenize_all(e.roman for e in entries), strict=True
    ):
        readings[entry.han].add("-".join(words))
    tokenizer = poj.Tokenizer()
    found = zip(readings.values(), tokenizer.tokenize_all(list(readings)), strict=True)
    missed = sum("-".join(words) not in listed for listed, words in found)
    print(f"Headwords given no reading of the Ministry's: {missed} of {len(readings):,}")
    longer = {one.roman.lower() for one in entries if "-" in one.roman and one.roman.isascii()}
    kept = sum(tokenizer(word) == AS_WRITTEN(word) for word in longer)
    print(f"Longer headwords that need no mark, kept: {kept:,} of {len(longer):,}")
    cells = product(range(0xA4, 0xC7), [*range(0x40, 0x7F), *range(0xA1, 0xFF)])
    common = [bytes(cell).decode("cp950") for cell in cells if cell <= (0xC6, 0x7E)]
    unread = sum(tokenizer(character) == [character] for character in common)
    print(f"Big5's common characters, unread: {unread} of {len(common):,}")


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
    headwords(data)
    conversion(data)


if __name__ == "__main__":
    typer.run(main)
