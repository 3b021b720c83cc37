"""Read the user's own words for the tokenizer."""

from __future__ import annotations

import re
from pathlib import Path

from poj.corpus.decoding import File, file_batches

_HEADERS = {"word", "words", "han", "hanji", "詞", "詞目", "漢字"}


def read_word_list(path: Path) -> list[tuple[str, str]]:
    """Read one word a line, with its reading, if any, after a tab, comma, semicolon or space."""
    lines = (line.replace('"', "") for batch in file_batches(File(path)) for line in batch)
    cells = (re.sub("[,;，；]", " ", line).split() for line in lines if not line.startswith("#"))
    return [
        (word, " ".join(reading))
        for word, *reading in filter(None, cells)
        if word.lower() not in _HEADERS or not set(reading) <= {"reading", "tailo", "poj", "音讀"}
    ]
