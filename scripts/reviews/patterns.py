"""Rows made by rule, from the bundled `patterns.toml`."""

from __future__ import annotations

import random
import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

from poj.corpus.catalogue import bundled_folder
from scripts.reviews.row import NEUTRAL, SIDES, Row

_SLOT = re.compile(r"\{(\w+)\}")


def pattern_rows() -> Iterator[Row]:
    """Each pattern's labels get equal numbers of rows."""
    grammar, chance = _grammar(), random.Random(0)
    for pattern in grammar["patterns"]:
        labels = [label for label in (*SIDES, NEUTRAL) if label in pattern]
        for label in labels * (pattern["rows"] // len(labels)):
            text = _filled(chance.choice(pattern[label]), grammar["slots"], chance)
            yield Row(text, label, pattern["source"], text)


def english_polarities() -> dict[str, float]:
    slots, signs = _grammar()["slots"], {"english_good": 1.0, "english_bad": -1.0}
    return {word: sign for name, sign in signs.items() for word in slots[name].split("|")}


def _filled(form: str, slots: Mapping[str, str], chance: random.Random) -> str:
    names = dict.fromkeys(_SLOT.findall(form))
    choices = {name: chance.choice(slots[name].split("|")) for name in names}
    return form.format_map({name: _filled(one, slots, chance) for name, one in choices.items()})


def _grammar() -> dict[str, Any]:
    return tomllib.loads((bundled_folder() / "sentiment" / "patterns.toml").read_text("utf-8"))
