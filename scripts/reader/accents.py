"""Give each word of the training text one accent.

Writers say `bē` or `buē` for the same 袂. A model that learned both would pick between them by
chance likenesses to one writer's sentences, and so split one word into two tokens.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from pathlib import Path

from taibun import taibun

from poj.corpus import read_entries
from scripts.reader.data import Line, align

Choices = dict[tuple[str, str], str]


def usual_accents(modern: list[Line], archives: Path | None) -> Choices:
    """Map each (word, reading) to the commonest of the readings listed as its equals."""
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for entry in read_entries("moe", archives):
        groups[entry.han, entry.headword].append(entry.roman)
    for han, readings in taibun.word_dict.items():
        groups[han, "taibun"] = readings.split("/")
    uses = Counter(word for line in modern for word in line.words())
    pairs = [(han, roman) for (han, _), romans in groups.items() for roman in romans]
    aligned = dict(zip(pairs, align(pairs), strict=True))
    choices: Choices = {}
    for (han, _), romans in groups.items():
        words = [line[:2] for roman in romans if (line := aligned[han, roman])]
        for word in words:
            choices.setdefault(word, max(words, key=uses.__getitem__)[1])
    return choices


def in_usual_accent(line: Line, choices: Choices) -> Line:
    return line._replace(read="".join(choices.get(word, word[1]) for word in line.words()))
