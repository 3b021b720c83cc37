"""Keep evaluation texts out of training. The corpora hold some of the same articles."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import compress
from pathlib import Path

from scripts.sentences.articles import MOST_SHARED_RUNS, Article, syllable_runs


class Exclusion:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = set(map(_letters, texts)) - {""}
        self._runs = set().union(*syllable_runs(Article("", text) for text in texts))

    @classmethod
    def read(cls, files: Iterable[Path]) -> Exclusion:
        """Exclude every cell of some CSV files."""
        tables = (csv.reader(io.StringIO(file.read_text(encoding="utf-8"))) for file in files)
        return cls([cell for rows in tables for row in rows for cell in row])

    def has(self, text: str) -> bool:
        return _letters(text) in self._texts

    def others(self, articles: Sequence[Article]) -> list[Article]:
        """Return the articles that repeat no excluded text, in any script."""
        shared = (len(runs & self._runs) for runs in syllable_runs(articles))
        return list(compress(articles, (count <= MOST_SHARED_RUNS for count in shared)))


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.casefold())
