"""The lines in which the explorer shows a word: keyword in context (KWIC)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from poj.inspect.matching import locate, phrase_spans
from poj.reader.analysis import Analysis
from poj.tokenizer import Tokenizer

_LINES = 50
_CONTEXT_BYTES = 60  # A character takes three bytes, and says as much as three letters.


def kwic_lines(
    analyses: Sequence[Analysis],
    tokenizer: Tokenizer,
    places: Sequence[str],
    phrases: Iterable[list[str]],
) -> dict[str, Any]:
    """Count the uses of any of these runs of words, and give the first in their context."""
    sought = [phrase for phrase in phrases if phrase]
    total, done = 0, 0
    shown: list[dict[str, str]] = []
    for analysis in analyses:
        words = tokenizer.words_of(analysis)
        spans = {span for phrase in sought for span in phrase_spans(phrase, analysis, words)}
        for span in sorted(spans)[: _LINES - len(shown)]:
            row, start, end = locate(span, analysis)
            shown.append(_line(analysis.texts[row], start, end) | {"place": places[done + row]})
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
