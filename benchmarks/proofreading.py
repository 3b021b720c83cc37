"""What `check` finds in folk spellings and changed tones, and what it says of clean lines."""

from __future__ import annotations

import random
from collections.abc import Sequence
from pathlib import Path
from time import process_time

import typer

import poj
from benchmarks.accuracy import rows_of
from poj.orthography import spell
from poj.orthography.case import match_case
from poj.orthography.scan import scan


def with_wrong_tone(line: str, rng: random.Random) -> tuple[str, int] | None:
    """Change one tone in a word of several syllables. Return the line and the column."""
    longer = [word.parts for word in scan(line) if len(word.parts) > 1]
    words = [parts for parts in longer if all(part.syllable for part in parts)]
    if not words:
        return None
    start, end, syllable = rng.choice(rng.choice(words))
    tones = [tone for tone in syllable.possible_tones if tone not in (syllable.tone, 6, 9)]
    wrong = match_case(spell(syllable._replace(written_tone=rng.choice(tones))), line[start:end])
    return line[:start] + wrong + line[end:], start + 1


def share_reported(lines: Sequence[str]) -> float:
    """Each line is checked alone, with no help from the others."""
    return sum(bool(poj.check(line)) for line in lines) / len(lines)


def in_one_text(lines: Sequence[str]) -> float:
    return len({one.line for one in poj.check("\n".join(lines))}) / len(lines)


def tone_scores(lines: Sequence[str]) -> tuple[float, float, float]:
    """Return the shares of changed tones that are reported, put right by `fix`, and put wrong."""
    rng, found, right, wrong, count = random.Random(0), 0, 0, 0, 0
    for line in lines:
        if changed := with_wrong_tone(line, rng):
            text, column = changed
            problems, mended = poj.check(text, only="wrong-tone"), poj.fix(text, only="wrong-tone")
            found += any(0 <= column - one.column < len(one.text) for one in problems)
            right += mended == line
            wrong += mended not in (line, text)
            count += 1
    return found / count, right / count, wrong / count


def main(data: Path) -> None:
    folk, clean = (rows_of(data, name) for name in ("folk", "translations"))
    typed = [row["typed"] for row in folk]
    print(f"Folk lines reported: {share_reported(typed):.3f}, as one text {in_one_text(typed):.3f}")
    for name in sorted({row["set"] for row in folk}):
        print(f"  {name}: {share_reported([r['typed'] for r in folk if r['set'] == name]):.3f}")
    tailo = [row["tailo"] for row in clean]
    print("Changed tones reported {:.3f}, fixed {:.3f}, spoilt {:.3f}".format(*tone_scores(tailo)))
    scripts = {
        "Han": [row["han"] for row in clean],
        "Tâi-lô": tailo,
        "POJ": [poj.convert(line, to="poj") for line in tailo],
        "Mandarin": [row["mandarin"] for row in clean],
    }
    for name, lines in scripts.items():
        passed, start = 1 - share_reported(lines), process_time()
        together = 1 - in_one_text(lines)
        speed = len(lines) / (process_time() - start)
        print(f"{name} lines that pass: {passed:.3f}, as one text {together:.3f}, {speed:,.0f}/s")


if __name__ == "__main__":
    typer.run(main)
