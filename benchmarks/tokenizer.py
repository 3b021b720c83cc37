"""The tokenizer's speed and memory on Ungian 2005, beside KeSi, NLTK and taibun."""

from __future__ import annotations

import random
import re
import tempfile
from pathlib import Path

import typer

import poj
from benchmarks.measure import Cost, poj_command, python_call, python_process
from benchmarks.scoring import without_tones
from poj.corpus import read_corpus
from poj.orthography.scan import HAN

# Each set-up loads the tool's models, so that only tokenising is timed. No cache of words is warm.
POJ = "from poj import tokenize; tokenize('電 li ho')", "for line in lines: tokenize(line)"
BATCHED = (
    "from poj import Tokenizer; tokenizer = Tokenizer(); tokenizer('電 li ho')",
    "for _ in tokenizer.tokenize_all(lines): pass",
)
KESI = "from kesi import Ku", "for line in lines: Ku(line).KIP()"
NLTK = "from nltk import wordpunct_tokenize", "for line in lines: wordpunct_tokenize(line)"
TAIBUN = "from taibun import Converter; get = Converter().get", "for line in lines: get(line)"


def report(name: str, cost: Cost, peer: Cost | None = None) -> None:
    ratio = f"  ({peer.seconds / cost.seconds:.1f} times as fast)" if peer else ""
    print(f"{name:58}{cost}{ratio}", flush=True)


def romanised(digits: str, file: Path) -> None:
    for name, text in (("tone marks", poj.convert(digits, "poj")), ("digits", digits)):
        file.write_text(text, encoding="utf-8")
        ours = {
            "line by line": python_call(*POJ, file),
            "line by line, a second time": python_call(*POJ, file, warm_up=True),
            "tokenize_all": python_call(*BATCHED, file),
            "tokenize_all, a second time": python_call(*BATCHED, file, warm_up=True),
            "poj tokenize": poj_command("tokenize", file),
        }
        report(f"POJ part in {name}: KeSi", kesi := python_call(*KESI, file))
        report("  NLTK wordpunct_tokenize", python_call(*NLTK, file), kesi)
        for interface, cost in ours.items():
            report(f"  {interface}", cost, kesi)
    for command in "tokenize --unit lemma", "han":
        report(f"  poj {command}", poj_command(*command.split(), file), kesi)
    file.write_text(without_tones(poj.convert(digits)), encoding="utf-8")
    for command in "tokenize", "tokenize --workers 1":
        report(f"  without tones: poj {command}", poj_command(*command.split(), file), kesi)


def han_lo(han: str, file: Path) -> None:
    file.write_text(han, encoding="utf-8")
    commands = "tokenize", "tokenize --workers 1"
    ours = {command: poj_command(*command.split(), file) for command in commands}
    report("Hàn-lô part: taibun", taibun := python_process("\n".join(TAIBUN), file))
    for command, cost in ours.items():
        report(f"  poj {command}", cost, taibun)


def growth(digits: str, han: str, file: Path) -> None:
    unbroken = "".join(re.findall(f"[{HAN}]", han))
    for length in (250_000, 1_000_000, 4_000_000):
        file.write_text(unbroken[:length], encoding="utf-8")
        report(f"{length:,} characters without punctuation", python_call(*POJ, file))
    lines = (digits + han).splitlines()
    random.Random(0).shuffle(lines)
    for copies in 1, 10:
        file.write_bytes("\n".join([*lines, ""]).encode() * copies)
        size = file.stat().st_size // 10**6
        report(f"{size} MB of both parts: poj tokenize", poj_command("tokenize", file))


def main(data: Path) -> None:
    passages = list(read_corpus("ungian-2005", data / "upstream"))
    digits = "\n".join(passage.roman for passage in passages if passage.roman) + "\n"
    han = "\n".join(passage.han for passage in passages if passage.han) + "\n"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "text.txt")
        romanised(digits, file)
        han_lo(han, file)
        growth(digits, han, file)


if __name__ == "__main__":
    typer.run(main)
