"""Guess from its characters whether a word is a name, which takes a capital in print."""

from __future__ import annotations

import json
from functools import cache
from typing import NamedTuple

from poj.speech.tagger import MODELS

_LONGEST = 4


def shape_of(word: str) -> list[str]:
    """Name a word's length, and the characters at its ends."""
    if len(word) == 1:
        return ["1", f"={word}"]
    shape = [str(min(len(word), _LONGEST)), f"{word[0]}-", f"-{word[-1]}"]
    return [*shape, f"{word[:2]}-"] if len(word) > 2 else shape


class NameGuesser(NamedTuple):
    """A weight for each of `shape_of`, and the words for which their sum is wrong."""

    bias: float
    weights: dict[str, float]
    exceptions: frozenset[str]

    def has(self, word: str) -> bool:
        score = self.bias + sum(self.weights.get(name, 0.0) for name in shape_of(word))
        return (score > 0) != (word in self.exceptions)


@cache
def load_names() -> NameGuesser:
    model = json.loads((MODELS / "names.json").read_text(encoding="utf-8"))
    return NameGuesser(model["bias"], model["weights"], frozenset(model["exceptions"]))
