"""Collocations, and the association measures that score them: log-likelihood and PMI."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterable
from heapq import nsmallest
from itertools import compress, pairwise
from math import log, log2
from typing import Any, Literal, NamedTuple

import numpy as np

from poj._utils.arguments import require_count
from poj._utils.display import Records
from poj.corpus import read_texts
from poj.errors import InputError
from poj.inspect.counts import require_words
from poj.reader.analysis import NO_BREAK
from poj.tokenizer import LEMMATIZER, Tokenizer
from poj.tokenizer.language import watched
from poj.tokenizer.query import Query
from poj.vectors.syllables import reading_of
from poj.vectors.vocabulary import Vocabulary
from poj.vectors.written_forms import WrittenForms

Measure = Literal["likelihood", "pmi"]
WordPair = tuple[str, str]

logger = logging.getLogger("poj")


class Collocation(NamedTuple):
    """Two adjacent words and their characters. `score` is by the measure asked for."""

    first: str
    second: str
    han: str
    count: int  # type: ignore[assignment]
    score: float


def collocations(
    source: Any,
    *,
    word: str | None = None,
    top: int = 20,
    min_count: int = 3,
    measure: Measure = "likelihood",
    tokenizer: Tokenizer = LEMMATIZER,
    **reading: Any,
) -> Records[Collocation]:
    """Return the words that stand side by side more often than chance, or those beside `word`.

    No pair reaches across punctuation or a line's end.

    Args:
        source: a file, folder or corpus, or a list of texts.
        word: give only the pairs that hold this word, in any spelling.
        top: how many pairs.
        min_count: skip pairs that occur less often.
        measure: "likelihood", or "pmi", which favours rare and fixed pairs.
        tokenizer: what makes the words. The default gives lemmas.
        reading: `text_column`, `sheet` and `encoding`.
    """
    require_count("top", top)
    if measure not in _MEASURES:
        raise InputError(f"There is no measure {measure!r}. Use {' or '.join(_MEASURES)}.")
    if word is not None:
        Query.of(word, tokenizer)  # What is no word is refused before a long read.
    forms = WrittenForms(tokenizer)
    words, pairs = _count_pairs(watched(read_texts(source, **reading)), forms, min_count)
    if word is not None:
        wanted = _word_meant(word, words, forms, tokenizer)
        pairs = {pair: uses for pair, uses in pairs.items() if wanted in pair}
    total, score = words.total(), _MEASURES[measure]
    scores = {
        (first, second): score(uses, words[second] - uses, words[first], total - words[first])
        for (first, second), uses in pairs.items()
    }
    return Records(
        Collocation(pair[0], pair[1], _han_of_pair(pair, words, forms), pairs[pair], scores[pair])
        for pair in nsmallest(top, scores, key=lambda pair: (-scores[pair], pair))
    )


def log_likelihood(here: int, elsewhere: int, size: int, rest: int) -> float:
    """Dunning's G², over all four cells: this word or another, in this group or the rest."""
    share = (here + elsewhere) / (size + rest)
    seen = here, elsewhere, size - here, rest - elsewhere
    expected = size * share, rest * share, size * (1 - share), rest * (1 - share)
    return 2 * sum(n * log(n / usual) for n, usual in zip(seen, expected, strict=True) if n)


def _mutual_information(here: int, elsewhere: int, size: int, rest: int) -> float:
    return log2(here * (size + rest) / ((here + elsewhere) * size))


# A pair is scored as a keyword is: its second word, in the group of words that follow its first.
_MEASURES = {"likelihood": log_likelihood, "pmi": _mutual_information}


def _count_pairs(
    texts: Iterable[str], forms: WrittenForms, min_count: int
) -> tuple[Counter[str], dict[WordPair, int]]:
    """Count the words, and the pairs that occur often enough and more often than chance."""
    words, pairs = Counter[str](), Counter[WordPair]()
    for analysis, (norms, firsts, *_) in forms.batches(texts):
        words.update(norms)
        adjacent = analysis.breaks[firsts[1:]] == NO_BREAK
        pairs.update(compress(pairwise(norms), adjacent.tolist()))
    require_words(words)
    total = words.total()
    # The likelihood ratio is also high for words that avoid each other.
    return words, {
        (a, b): uses
        for (a, b), uses in pairs.items()
        if uses >= min_count and uses * total > words[a] * words[b]
    }


def _word_meant(typed: str, words: Counter[str], forms: WrittenForms, tokenizer: Tokenizer) -> str:
    counts = list(words.values())
    characters = list(map(forms.han, words, counts))
    vocabulary = Vocabulary(list(words), np.array(counts), tokenizer, characters)
    word, *others = vocabulary.resolve(typed)
    if others:
        parts = " + ".join(map(vocabulary.label, [word, *others]))
        raise InputError(f"{typed!r} is several words: {parts}. Give one of them.")
    if note := vocabulary.homophone_note(typed, word):
        logger.warning("%s", note)
    return word


def _han_of_pair(pair: WordPair, words: Counter[str], forms: WrittenForms) -> str:
    both = [forms.han(word, words[word]) for word in pair]
    if all(both) or not any(both):
        return "".join(both)
    return " ".join(form or reading_of(word) for form, word in zip(both, pair, strict=True))
