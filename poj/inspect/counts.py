"""Word frequencies and collocations, through NLTK."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Iterable
from itertools import chain, pairwise
from typing import Any, Literal, NamedTuple

from poj.corpus import read_texts
from poj.display import Records
from poj.errors import InputError
from poj.inspect.words import query_tokens, require_count
from poj.tokenizer import DEFAULT_TOKENIZER, Tokenizer
from poj.vectors.syllables import characters_of

Measure = Literal["likelihood", "pmi"]

_MEASURES = {"likelihood": "likelihood_ratio", "pmi": "pmi"}
_PAUSE = re.compile(
    r'[，。！？；：、「」『』（）《》…“”"()\n]+|[,.;:!?](?![0-9A-Za-z/])|(?<!\d)[,;!?]'
)
# The fast tokenizer drops punctuation but keeps numbers, so this one marks each pause.
_PAUSE_MARK = "9081726354"


class Frequency(NamedTuple):
    word: str
    han: str
    count: int  # type: ignore[assignment]
    percent: float


class Collocation(NamedTuple):
    first: str
    second: str
    han: str
    count: int  # type: ignore[assignment]
    score: float


def frequency_distribution(
    source: Any, *, tokenizer: Tokenizer = DEFAULT_TOKENIZER, **reading: Any
) -> Any:
    """Return NLTK's `FreqDist` of the tokens in a file, folder or corpus, or a list of texts.

    `reading` takes `text_column` and `encoding`.
    """
    from nltk import FreqDist

    # A Counter counts in C, which its subclass FreqDist does not.
    counts = Counter(chain.from_iterable(tokenizer.tokenize_all(read_texts(source, **reading))))
    _require_words(counts)
    return FreqDist(counts)


def frequencies(
    source: Any, *, top: int | None = 20, tokenizer: Tokenizer = DEFAULT_TOKENIZER, **reading: Any
) -> Records[Frequency]:
    """Return the commonest words, with all spellings counted together. `top=None` gives all.

    >>> frequencies(["電影 tian7-iaN2", "tiān-iáⁿ hó"], top=1)
    [Frequency(word='tiān-iánn', han='電影', count=3, percent=75.0)]
    """
    require_count("top", top)
    counts = frequency_distribution(source, tokenizer=tokenizer, **reading)
    return Records(
        Frequency(word, characters_of(word, tokenizer.joiner), count, 100 * counts.freq(word))
        for word, count in counts.most_common(top)
    )


def collocations(
    source: Any,
    *,
    word: str | None = None,
    top: int = 20,
    min_count: int = 3,
    measure: Measure = "likelihood",
    tokenizer: Tokenizer = DEFAULT_TOKENIZER,
    **reading: Any,
) -> Records[Collocation]:
    """Return the words that stand side by side more often than chance, or those beside `word`.

    No pair reaches across punctuation or a line's end.
    """
    from nltk import BigramAssocMeasures, BigramCollocationFinder, FreqDist

    require_count("top", top)
    if measure not in _MEASURES:
        raise InputError(f"There is no measure {measure!r}. Use {' or '.join(_MEASURES)}.")
    wanted = None if word is None else tokenizer.joiner.join(query_tokens(word, tokenizer))
    words, pairs = _count_pairs(read_texts(source, **reading), tokenizer, wanted)
    total = words.total()
    # The likelihood ratio is also high for words that avoid each other.
    attracted = {
        (first, second): count
        for (first, second), count in pairs.items()
        if count >= min_count
        and _PAUSE_MARK not in (first, second)
        and count * total > words[first] * words[second]
    }
    finder = BigramCollocationFinder(FreqDist(words), FreqDist(attracted))
    scored = finder.score_ngrams(getattr(BigramAssocMeasures, _MEASURES[measure]))
    return Records(
        Collocation(pair[0], pair[1], _han_of_pair(pair, tokenizer), attracted[pair], score)
        for pair, score in scored[:top]
    )


def _count_pairs(
    texts: Iterable[str], tokenizer: Tokenizer, wanted: str | None
) -> tuple[Counter[str], Counter[tuple[str, str]]]:
    words, pairs = Counter[str](), Counter[tuple[str, str]]()
    marked = (_PAUSE.sub(rf"\g<0> {_PAUSE_MARK} , ", text) for text in texts)
    for tokens in tokenizer.tokenize_all(marked):
        words.update(tokens)
        if wanted is None:
            pairs.update(pairwise(map(sys.intern, tokens)))
        elif wanted in tokens:
            pairs.update(pair for pair in pairwise(tokens) if wanted in pair)
    del words[_PAUSE_MARK]
    _require_words(words)
    return words, pairs


def _han_of_pair(pair: tuple[str, str], tokenizer: Tokenizer) -> str:
    if together := characters_of(tokenizer.joiner.join(pair), tokenizer.joiner):
        return together
    forms = [characters_of(word, tokenizer.joiner) for word in pair]
    written = (form or word for form, word in zip(forms, pair, strict=True))
    return " ".join(written) if any(forms) else ""


def _require_words(counts: Counter[str]) -> None:
    if not counts:
        raise InputError("The input holds no words. Check the file, or its text column.")
