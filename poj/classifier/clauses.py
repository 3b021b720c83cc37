"""What a verdict hangs on: clause breaks, negation, and words of praise or blame."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

import numpy as np

from poj.classifier.spans import Array, Spans
from poj.tokenizer import Tokenizer
from poj.unicode import normalize

# The tokenizer drops punctuation and passes numbers through, so a number carries the break.
BREAK = "9090909090"
# A point, comma or colon before a digit is part of a number, and `o.` inside a word is POJ's `oo`.
CLAUSE_END = re.compile(
    r"[,.;:!?，。；：！？…](?:(?<![,.:])|(?<!\.)(?!\d)|(?![\w-]))[,.;:!?，。；：！？…\s]*"
)
NEGATORS = frozenset({"bô", "buē", "bē", "bēr", "m̄", "mài", "bián", "put"})
# A syllable's role. `INSIDE` is a later syllable of a word of praise or blame.
PLAIN, NEGATOR, PRAISE, BLAME, INSIDE, EDGE = range(6)
_SCOPE = 8


def tokenize_clauses(tokenizer: Tokenizer, texts: Iterable[str]) -> list[list[str]]:
    """Return each text's tokens, with `BREAK` between its clauses."""
    marked = (CLAUSE_END.sub(f", {BREAK}, ", text) for text in texts)
    tokens = list(tokenizer.tokenize_all(marked))
    for words in tokens:
        while words and words[-1] == BREAK:
            words.pop()
    return tokens


def without_accent(syllable: str) -> str:
    """Merge the two main accents' `ue` and `e`, as in `buē` and `bē`."""
    return re.sub("(?<=[a-z])u(?=e)", "", normalize("NFD", syllable))


def clause_states(roles: Array, spans: Spans) -> tuple[Array, Array]:
    """Say of each syllable whether a negator governs it, and whether it is in the last clause.

    Each text's roles start and end with `EDGE`, which also stands between clauses.
    """
    places = np.arange(len(roles), dtype=np.int32)
    last_edge = np.maximum.accumulate(places * (roles == EDGE))
    last_negator = np.roll(np.maximum.accumulate(places * (roles == NEGATOR)), 1)
    negated = (last_negator > last_edge) & (places > last_negator)
    negated &= places - last_negator <= _SCOPE
    final_edges = last_edge[spans.starts + spans.lengths - 2]
    return negated, last_edge == np.repeat(final_edges, spans.lengths)


def with_breaks(words: Sequence[str], gaps: Sequence[str]) -> tuple[list[str], list[int]]:
    """Put `BREAK` after each word but the last whose gap ends a clause, and place the words."""
    tokens: list[str] = []
    places = []
    for word, gap in zip(words, [*gaps, ""], strict=True):
        places.append(len(tokens))
        tokens += [word, BREAK] if CLAUSE_END.search(gap) else [word]
    return tokens, places
