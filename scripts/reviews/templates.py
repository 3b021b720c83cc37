"""Rows made from the lexicons, so that a word decides and not the phrasing round it."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import poj
from poj.classifier.inputs.embedding import bundled_lexicon, canonical_scores
from poj.features.words import NEGATORS
from scripts.reviews.lexicon import mandarin_polarities
from scripts.reviews.row import NEUTRAL, SIDES, Row, bundled

SWAPS = 3000
PLAIN_WORDS = 5000

_WORDS = poj.Tokenizer()


class Frame(NamedTuple):
    """A clause with a gap where its one sentiment word stood."""

    before: list[str]
    after: list[str]
    is_negated: bool


def mandarin_rows(archives: Path | None) -> Iterator[Row]:
    """Reviews of eateries lack many sentiment words."""
    for word, sign in mandarin_polarities(archives).items():
        if sign and 2 <= len(word) <= 4:
            yield Row(word, SIDES[sign > 0], "ntusd", word)


def word_rows(lexicon: Mapping[str, float]) -> Iterator[Row]:
    """Each word of the bundled lexicon, and the commonest words that take no side."""
    for one in bundled("lexicon"):
        yield Row(one["han"], SIDES[int(one["polarity"]) > 0], "words", one["han"])
    plain = [poj.han_form(word) for word, score in lexicon.items() if abs(score) < 0.03]
    longer = [word for word in plain if len(word) > 1][:PLAIN_WORDS]
    yield from (Row(word, NEUTRAL, "words", word) for word in longer)


def swapped_rows(rows: list[Row]) -> Iterator[Row]:
    """Put other words in the clauses, so that the word decides and not the phrasing round it."""
    lexicon = canonical_scores(bundled_lexicon(), _WORDS)
    frames, pick = list(_frames(rows, lexicon)), random.Random(0).choice
    longer = {word: score for word, score in lexicon.items() if "-" in word}
    pools = [[word for word, score in longer.items() if (score > 0) == side] for side in (0, 1)]
    for number in range(SWAPS):
        (before, after, is_negated), is_positive = pick(frames), number % 2
        text = " ".join([*before, pick(pools[is_positive]), *after])
        yield Row(text, SIDES[is_positive != is_negated], "swapped", text)


def _frames(rows: list[Row], lexicon: Mapping[str, float]) -> Iterator[Frame]:
    kept = [row for row in rows if row.source in ("remarks", "clauses") and row.label in SIDES]
    clauses = [(one, row.label) for row in kept for one in re.findall("[^,.;:!?，。]+", row.text)]
    tokens = _WORDS.tokenize_all(clause for clause, _ in clauses)
    for words, (_, label) in zip(tokens, clauses, strict=True):
        places = [place for place, word in enumerate(words) if word in lexicon]
        if len(places) == 1 and len(words) > 1:
            before, (word, *after) = words[: places[0]], words[places[0] :]
            is_negated = sum(one in NEGATORS for one in "-".join(before).split("-")) % 2 == 1
            if SIDES[(lexicon[word] > 0) != is_negated] == label:
                yield Frame(before, after, is_negated)
