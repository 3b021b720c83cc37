"""The converter beside taibun and KeSi: agreement, alignment and speed."""

from __future__ import annotations

import csv
import re
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import typer
from kesi import Ku, TuiBeTse
from taibun import Converter

import poj
from benchmarks.measure import poj_command, python_process
from poj.corpus import read_corpus, read_entries
from poj.orthography import SYSTEMS
from poj.orthography.scan import HAN

PEER_SYSTEMS = {"zhuyin": "Zhuyin", "tlpa": "TLPA", "ipa": "IPA"}
# Each kind of difference, and what removes it from both sides. They apply in this order.
KINDS: dict[str, Callable[[str], str]] = {
    "neutral tone": lambda text: re.sub(r"\d", "", text),
    "tone 1 on a character that taibun cannot read": lambda text: re.sub(
        f"(?<=[{HAN}])1", "", text
    ),
    "pitch values": lambda text: re.sub("[⁰¹²³⁴⁵]", "", text),
    "ɪ for ə in ing and ik": lambda text: text.replace("ɪ", "ə"),
    "ə for o": lambda text: text.replace("ə", "o"),
    "Latin g for IPA's ɡ": lambda text: text.replace("ɡ", "g"),
    "a for ɛ in ian and iat": lambda text: text.replace("ɛ", "a"),
    "which vowels are marked nasal": lambda text: text.replace("\u0303", ""),
    "ㄜ for ㆦ in iok": lambda text: text.replace("ㄧㄜㆶ", "ㄧㆦㆶ"),
}


def agreement(data: Path) -> None:
    """Give poj taibun's own reading of each headword, and compare syllables without separators."""
    words = dict.fromkeys(entry.han for entry in read_entries("sutian", data / "upstream"))
    readings = [*map(Converter(punctuation="none").get, words)]
    for system in PEER_SYSTEMS:
        peer = Converter(PEER_SYSTEMS[system], punctuation="none", convert_non_cjk=True)
        theirs = map(peer.get, words)
        kinds = Counter(
            _difference(poj.convert(reading, system, "tailo"), written, reading)
            for reading, written in zip(readings, theirs, strict=True)
        )
        print(f"{system}, {len(words):,} headwords")
        for kind, count in kinds.most_common():
            print(f"  {kind:48}{count:7,}{count / len(words):8.4f}")


def _difference(ours: str, theirs: str, reading: str) -> str:
    ours, theirs = (
        unicodedata.normalize("NFD", re.sub(r"[\s-]", "", one.lower())) for one in (ours, theirs)
    )
    if ours == theirs:
        return "the same"
    for kind, remove in KINDS.items():
        if kind != "neutral tone" or "--" in reading:
            ours, theirs = remove(ours), remove(theirs)
            if ours == theirs:
                return kind
    if "\u030b" in unicodedata.normalize("NFD", reading):
        return "tone 9"
    return "neutral tone" if "--" in reading else "other"


def alignment(data: Path) -> None:
    with (data / "eval" / "translations.csv").open(encoding="utf-8", newline="") as stream:
        pairs = [(row["han"], row["tailo"]) for row in csv.DictReader(stream)]
    dropped = [(han[: len(han) // 2] + han[len(han) // 2 + 1 :], roman) for han, roman in pairs]
    dropped = [
        one for one, (han, _) in zip(dropped, pairs, strict=True) if han[len(han) // 2].isalpha()
    ]
    swapped = [(han, other) for (han, _), (_, other) in pairwise(pairs)]
    tasks = {"as given": pairs, "a character dropped": dropped, "the next row's Tâi-lô": swapped}
    for name, lines in tasks.items():
        ours = _share_paired(poj.align, poj.AlignmentError, lines)
        theirs = _share_paired(Ku, TuiBeTse, lines)
        print(f"Paired, {name} ({len(lines):,}): poj {ours:.4f}, KeSi {theirs:.4f}")


def _share_paired(
    align: Callable[[str, str], object], failure: type[Exception], lines: list[tuple[str, str]]
) -> float:
    paired = 0
    for han, roman in lines:
        try:
            align(han, roman)
        except failure:
            continue
        paired += 1
    return paired / len(lines)


def speed(data: Path) -> None:
    """Time whole processes on Ungian 2005's Hàn-lô. taibun writes its own Tâi-lô."""
    passages = read_corpus("ungian-2005", data / "upstream")
    han = "\n".join(passage.han for passage in passages if passage.han) + "\n"
    settings = [f"--to {system}" for system in SYSTEMS if not system.endswith("number")]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "text.txt")
        file.write_text(han, encoding="utf-8")
        peer = "from taibun import Converter\nget = Converter(punctuation='none').get\n"
        theirs = python_process(peer + "for line in lines: print(get(line))", file)
        print(f"{file.stat().st_size / 1e6:.1f} MB: taibun {theirs}", flush=True)
        for options in (*settings, "--sandhi --accent north --numbers read --style print"):
            ours = poj_command("romanize", file, *options.split())
            print(f"  poj {options}: {ours}, {theirs.seconds / ours.seconds:.1f} times", flush=True)


def main(data: Path, only: str = "") -> None:
    """--only runs one of agreement, alignment and speed."""
    for job in (agreement, alignment, speed):
        if only in ("", job.__name__):
            job(data)


if __name__ == "__main__":
    typer.run(main)
