"""The lines in which the explorer shows a word: keyword in context (KWIC)."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from heapq import nsmallest
from typing import Any

from poj.inspect.matching import Span, locate, phrase_spans
from poj.tokenizer import Tokenizer

_LINES = 50
_CONTEXT_BYTES = 60  # A character takes three bytes, and says as much as three letters.


class Kwic:
    """Texts that are analysed once, with the positions of each word. `places` names each text."""

    def __init__(self, texts: Sequence[str], tokenizer: Tokenizer, places: Sequence[str]) -> None:
        self._places = places
        self._batches = []
        for analysis in tokenizer.analyze_all(texts):
            words = tokenizer.words_of(analysis)
            positions: dict[str, array[int]] = defaultdict(lambda: array("i"))
            for at, word in enumerate(words.norms):
                positions[word].append(at)
            self._batches.append((analysis, words, positions))

    def lines_with(self, phrases: Iterable[list[str]]) -> dict[str, Any]:
        """Count the uses of any of these runs of words, and give the first in their context."""
        sought = [phrase for phrase in phrases if phrase]
        total, done = 0, 0
        shown: list[dict[str, str]] = []
        for analysis, words, positions in self._batches:
            spans = set[Span]()
            for phrase in sought:
                spans.update(phrase_spans(phrase, positions.get(phrase[0], ()), analysis, words))
            for span in nsmallest(_LINES - len(shown), spans):
                row, start, end = locate(span, analysis)
                place = self._places[done + row]
                shown.append(_line(analysis.texts[row], start, end) | {"place": place})
            total += len(spans)
            done += len(analysis.texts)
        return {"total": total, "shown": shown}


def _line(text: str, start: int, end: int) -> dict[str, str]:
    left = _shortened(text[max(0, start - _CONTEXT_BYTES - 1) : start][::-1])[::-1]
    right = _shortened(text[end : end + _CONTEXT_BYTES + 1])
    return {"left": left, "text": text[start:end], "right": right}


def _shortened(text: str) -> str:
    """Keep the start of a text, without a broken romanised word at its end."""
    kept = text.encode(errors="replace")[:_CONTEXT_BYTES].decode(errors="ignore")
    if len(kept) == len(text):
        return kept
    whole, _, broken = kept.rpartition(" ")
    return (whole if whole and len(broken.encode()) < _CONTEXT_BYTES / 3 else kept) + "…"
