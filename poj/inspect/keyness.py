"""Keyness: the words that set each group apart from the rest, by log-likelihood."""

from __future__ import annotations

from collections import Counter
from heapq import nlargest
from typing import Any, NamedTuple

from poj._utils.arguments import require_count
from poj._utils.display import Records
from poj.corpus import read_groups
from poj.errors import InputError
from poj.inspect.association import log_likelihood
from poj.inspect.counts import By, count_groups
from poj.tokenizer import LEMMATIZER, Tokenizer
from poj.vectors.written_forms import WrittenForms


class Keyword(NamedTuple):
    """`percent` is of the group's words, `elsewhere` of all others', and `score` is G²."""

    group: str
    word: str
    han: str
    count: int  # type: ignore[assignment]
    percent: float
    elsewhere: float
    score: float


def keywords(
    source: Any,
    by: By = None,
    *,
    bin: int | None = None,
    top: int = 20,
    min_count: int = 1,
    tokenizer: Tokenizer = LEMMATIZER,
    **reading: Any,
) -> Records[Keyword]:
    """Return the words that each group uses more than all the others do, by log-likelihood.

    >>> [one.han for one in keywords(["我食飯", "我看電影"], ["home", "town"], top=1)]
    ['食飯', '看']

    Args:
        source: files, a folder or a corpus, or a list of texts.
        by: a column, "folder", "file" or "sheet", or a group for each text.
        bin: read each group as a year, and put this many years together.
        top: how many words for each group.
        min_count: skip words that a group uses less often.
        tokenizer: what makes the words. The default gives lemmas.
        reading: `text_column`, `sheet` and `encoding`.
    """
    require_count("top", top)
    forms = WrittenForms(tokenizer)
    counts, everywhere = count_groups(read_groups(source, by, bin=bin, **reading), forms)
    if len(counts) < 2:
        raise InputError(
            f"Keywords need two groups or more, and there is only {next(iter(counts))!r}. "
            "Choose another --by, or a smaller --bin."
        )
    found, all_words = Records[Keyword](), everywhere.total()
    for name, words in counts.items():
        size, scores = words.total(), _keyness(words, everywhere, all_words, min_count)
        for word in nlargest(top, scores, key=scores.__getitem__):
            count, han = words[word], forms.han(word, everywhere[word])
            shares = 100 * count / size, 100 * (everywhere[word] - count) / (all_words - size)
            found.append(Keyword(name, word, han, count, *shares, scores[word]))
    return found


def _keyness(
    words: Counter[str], everywhere: Counter[str], all_words: int, min_count: int
) -> dict[str, float]:
    """Score the words that a group has more than its share of. Years would head every list."""
    size = words.total()
    return {
        word: log_likelihood(count, everywhere[word] - count, size, all_words - size)
        for word, count in words.items()
        if count >= min_count and count * all_words > everywhere[word] * size and not word.isdigit()
    }
