"""The explorer's answer to a search, in plain values."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from poj.errors import InputError
from poj.search import Index

LONGEST_SEARCH = 1000
_RESULTS = 20
_COLUMNS, _LONGEST_CELL = 5, 60


def search(index: Index, places: Sequence[str], query: str) -> dict[str, Any]:
    if not any(map(str.isalnum, query)):
        raise InputError("Type what to look for first.")
    if len(query) > LONGEST_SEARCH:
        raise InputError(f"A search takes up to {LONGEST_SEARCH:,} characters.")
    if not (results := index.search(query, _RESULTS)):
        raise InputError("Nothing matches: neither the model nor the texts have these words.")
    return {
        "results": [
            {"text": one.passage, "score": one.score, "place": places[one.index]}
            | {"is_part": one.passage != one.text.strip(), "cells": _shortened(one.columns)}
            for one in results
        ]
    }


def places_of(index: Index) -> list[str]:
    """Name each text by its file and its number there."""
    files, places, seen = index.columns.get("file"), [], Counter[str]()
    for file in map(str, files or [""] * len(index)):
        seen[file] += 1
        places.append(f"{file}:{seen[file]}" if files else f"No. {seen[file]:,}")
    return places


def _shortened(cells: dict[str, Any]) -> list[str]:
    texts = {name: str(cell) for name, cell in cells.items() if name != "file" and cell is not None}
    short = [f"{name}: {text}" for name, text in texts.items() if 0 < len(text) <= _LONGEST_CELL]
    return short[:_COLUMNS]
