"""Weigh each word of a text by what a classifier makes of the text without it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, compress, pairwise
from typing import NamedTuple

import numpy as np

from poj._utils.numbering import factorize
from poj.features.spans import Array
from poj.tokenizer import Token

_EXPLAINED_TOGETHER = 32
_SHORTEST_STRETCH, _LONGEST_STRETCH = 3, 12

# Takes texts, and gives a row of logits for each and the share of its words that are known.
Scorer = Callable[[list[str]], tuple[Array, Array]]


class Contribution(NamedTuple):
    """`weight` is how much this word adds to the log-odds of the label."""

    text: str
    word: str
    weight: float
    start: int
    end: int


class _Stretch(NamedTuple):
    """The part of `text` from `start` to `end`, which holds `words`."""

    text: str
    start: int
    end: int
    words: Sequence[Token]

    def without(self, dropped: Iterable[Token]) -> str:
        cuts = [self.start, *chain.from_iterable((one.start, one.end) for one in dropped), self.end]
        return " ".join(self.text[a:b] for a, b in zip(cuts[::2], cuts[1::2], strict=True))


def contributions(
    text: str, words: Sequence[Token], score: Scorer, label: int | None
) -> list[Contribution]:
    """Weigh `words` for the column `label`, or for the likeliest. An unknown text has none."""
    stretches = list(_stretches(text, words))
    wholes = [stretch.without([]) for stretch in stretches for _ in stretch.words]
    lacking = [stretch.without([word]) for stretch in stretches for word in stretch.words]
    logits, known = _scored_once(score, [text, *wholes, *lacking, *(word.text for word in words)])
    if label is None and not known[0]:
        return []
    column = int(logits[0].argmax()) if label is None else label
    whole, without, alone = np.split(logits[1:], 3)
    weights = _log_odds(whole, column) - _log_odds(without, column)
    # Of two words that say the same, neither is missed while the other is there.
    says_label = (alone.argmax(axis=1) == column) & (known[-len(words) :] > 0)
    if pairs := list(_without_echoes(stretches, set(compress(words, says_label)))):
        places, kept, dropped = zip(*pairs, strict=True)
        with_it, without_it = np.split(_log_odds(_scored_once(score, kept + dropped)[0], column), 2)
        weights[list(places)] = (weights[list(places)] + with_it - without_it) / 2
    return [
        Contribution(word.text, word.norm, weight / len(stretches), word.start, word.end)
        for word, weight in zip(words, weights.tolist(), strict=True)
    ]


def _stretches(text: str, words: Sequence[Token]) -> Iterator[_Stretch]:
    """Leaving each word out of a long text would take quadratic time, so it goes by clauses."""
    firsts = [0]
    for at in range(1, len(words)) if len(words) > _EXPLAINED_TOGETHER else ():
        is_new_clause = bool(text[words[at - 1].end : words[at].start].strip(" -"))
        if at - firsts[-1] >= (_SHORTEST_STRETCH if is_new_clause else _LONGEST_STRETCH):
            firsts.append(at)
    firsts.append(len(words))
    cuts = [0, *(words[first].start for first in firsts[1:-1]), len(text)]
    for (first, last), (start, end) in zip(pairwise(firsts), pairwise(cuts), strict=True):
        yield _Stretch(text, start, end, words[first:last])


def _without_echoes(
    stretches: list[_Stretch], echoes: set[Token]
) -> Iterator[tuple[int, str, str]]:
    """Yield each echo's place, its stretch without the other echoes, and that without any."""
    first = 0
    for stretch in stretches:
        own = {at: word for at, word in enumerate(stretch.words, first) if word in echoes}
        first += len(stretch.words)
        for place in own if len(own) > 1 else ():
            others = (word for at, word in own.items() if at != place)
            yield place, stretch.without(others), stretch.without(own.values())


def _scored_once(score: Scorer, texts: Sequence[str]) -> tuple[Array, Array]:
    rows, distinct = factorize(texts)
    logits, known = score(distinct)
    return logits[rows], known[rows]


def _log_odds(logits: Array, label: int) -> Array:
    odds: Array = logits[:, label] - np.logaddexp.reduce(np.delete(logits, label, 1), axis=1)
    return odds
