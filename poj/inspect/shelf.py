"""The texts that the explorer searches, and in which it shows words in context."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from poj.errors import InputError
from poj.reader.analysis import NO_BREAK
from poj.reader.units import Array
from poj.search import Index
from poj.tokenizer import Tokenizer

LONGEST_SEARCH = 1000
_RESULTS = 20
_LINES = 50
_CONTEXT_BYTES = 60  # A character takes three bytes, and says as much as three letters.
_COLUMNS, _LONGEST_CELL = 5, 60


class Shelf:
    """An index, with the place of every word that `tokenizer` finds in its texts."""

    def __init__(self, index: Index, tokenizer: Tokenizer) -> None:
        self.index = index
        self._ids: dict[str, int] = {}
        self._words, self._owners, self._starts, self._ends, self._breaks = self._read(tokenizer)
        self._rows, seen = [], Counter[str]()
        for file in map(str, index.columns.get("file") or [""] * len(index)):
            seen[file] += 1
            self._rows.append(seen[file])

    def _read(self, tokenizer: Tokenizer) -> Array:
        batches, done = [], 0
        for analysis in tokenizer.analyze_all(self.index.texts):
            norms, firsts, lasts, bounds = tokenizer.words_of(analysis)
            owners = np.repeat(np.arange(len(analysis.texts)), np.diff(bounds))
            offsets = np.array(analysis.offsets)[owners]
            ids = [self._ids.setdefault(word, len(self._ids)) for word in norms]
            spans = analysis.units.starts[firsts] - offsets, analysis.ends[lasts] - offsets
            batches.append(
                np.array([ids, owners + done, *spans, analysis.breaks[firsts]], np.int32)
            )
            done += len(analysis.texts)
        return np.hstack(batches)

    def search(self, query: str) -> dict[str, Any]:
        if not any(map(str.isalnum, query)):
            raise InputError("Type what to look for first.")
        if len(query) > LONGEST_SEARCH:
            raise InputError(f"A search takes up to {LONGEST_SEARCH:,} characters.")
        if not (results := self.index.search(query, _RESULTS)):
            raise InputError("Nothing matches: neither the model nor the texts have these words.")
        return {
            "results": [
                {"text": one.passage, "score": one.score, "place": self._place(one.index)}
                | {"is_part": one.passage != one.text.strip(), "cells": _shortened(one.columns)}
                for one in results
            ]
        }

    def lines_with(self, phrases: Iterable[Sequence[str]]) -> dict[str, Any]:
        """Count the uses of any of these runs of words, and give the first in their context."""
        found = [
            (self._firsts(phrase), len(phrase)) for phrase in set(map(tuple, phrases)) if phrase
        ]
        spans = sorted((at, at + size - 1) for firsts, size in found for at in firsts[:_LINES])
        total = sum(len(firsts) for firsts, _ in found)
        return {"total": total, "shown": [self._line(*span) for span in spans[:_LINES]]}

    def _firsts(self, phrase: Sequence[str]) -> Array:
        first, *rest = (self._ids.get(word, -1) for word in phrase)
        firsts = np.flatnonzero(self._words[: max(0, len(self._words) - len(rest))] == first)
        for step, word in enumerate(rest, 1):
            following = firsts + step
            firsts = firsts[
                (self._words[following] == word) & (self._breaks[following] == NO_BREAK)
            ]
        return firsts

    def _line(self, first: int, last: int) -> dict[str, str]:
        owner, start, end = self._owners[first], self._starts[first], self._ends[last]
        text = self.index.texts[owner]
        left = _nearest(text[max(0, start - _CONTEXT_BYTES - 1) : start][::-1])[::-1]
        right = _nearest(text[end : end + _CONTEXT_BYTES + 1])
        return {"left": left, "text": text[start:end], "right": right, "place": self._place(owner)}

    def _place(self, row: int) -> str:
        files = self.index.columns.get("file")
        return f"{files[row]}:{self._rows[row]}" if files else f"No. {self._rows[row]:,}"


def _nearest(text: str) -> str:
    """Keep the start of a text, without a broken romanised word at its end."""
    kept = text.encode(errors="replace")[:_CONTEXT_BYTES].decode(errors="ignore")
    if len(kept) == len(text):
        return kept
    whole, _, broken = kept.rpartition(" ")
    return (whole if whole and len(broken.encode()) < _CONTEXT_BYTES / 3 else kept) + "…"


def _shortened(cells: dict[str, Any]) -> list[str]:
    texts = {name: str(cell) for name, cell in cells.items() if name != "file" and cell is not None}
    short = [f"{name}: {text}" for name, text in texts.items() if 0 < len(text) <= _LONGEST_CELL]
    return short[:_COLUMNS]
