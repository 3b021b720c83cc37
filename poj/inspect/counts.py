"""Word frequencies, in a whole corpus or group by group."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice
from typing import Any, NamedTuple

from poj._utils.arguments import require_count
from poj._utils.display import Records
from poj.corpus import read_groups, read_texts
from poj.errors import InputError
from poj.tokenizer import LEMMATIZER, Tokenizer
from poj.tokenizer.language import LanguageWatch, watched
from poj.vectors.written_forms import WrittenForms

By = str | Iterable[Any] | None


class Frequency(NamedTuple):
    """A word and its characters. `percent` is of all running words."""

    word: str
    han: str
    count: int  # type: ignore[assignment]
    percent: float


class GroupFrequency(NamedTuple):
    """`percent` is of the group's words."""

    group: str
    word: str
    han: str
    count: int  # type: ignore[assignment]
    percent: float


def frequency_distribution(
    source: Any, *, tokenizer: Tokenizer = LEMMATIZER, **reading: Any
) -> Any:
    """Return NLTK's `FreqDist` of a text's words.

    Args:
        source: a file, folder or corpus, or a list of texts.
        tokenizer: what makes the words. The default gives lemmas.
        reading: `text_column`, `sheet` and `encoding`.
    """
    from nltk import FreqDist

    return FreqDist(_count_words(tokenizer.tokenize_all(watched(read_texts(source, **reading)))))


def _count_words(batches: Iterable[list[str]]) -> Counter[str]:
    # A Counter counts in C, which its subclass FreqDist does not.
    counts = Counter(chain.from_iterable(batches))
    require_words(counts)
    return counts


def frequencies(
    source: Any, *, top: int | None = 20, tokenizer: Tokenizer = LEMMATIZER, **reading: Any
) -> Records[Frequency]:
    """Return the commonest words, with all spellings counted together.

    Args:
        source: a file, folder or corpus, or a list of texts.
        top: how many words. None gives all.
        tokenizer: what makes the words. The default gives lemmas.
        reading: `text_column`, `sheet` and `encoding`.

    >>> frequencies(["電影 tian7-iaN2", "tiān-iáⁿ hó"], top=1)
    [Frequency(word='tiān-iánn', han='電影', count=3, percent=75.0)]
    """
    require_count("top", top, optional=True)
    forms = WrittenForms(tokenizer)
    texts = watched(read_texts(source, **reading))
    counts = _count_words(words.norms for _, words in forms.batches(texts))
    total = counts.total()
    return Records(
        Frequency(word, forms.han(word, uses), uses, 100 * uses / total)
        for word, uses in counts.most_common(top)
    )


def count_groups(
    groups: dict[str, list[str]], forms: WrittenForms
) -> tuple[dict[str, Counter[str]], Counter[str]]:
    """Count each group's words, and all together. One stream is fast however small the groups."""
    counts, everywhere = {}, Counter[str]()
    with LanguageWatch() as watch:
        stream = forms.tokenize_all(map(watch.see, chain.from_iterable(groups.values())))
        for name, texts in groups.items():
            if words := Counter(chain.from_iterable(islice(stream, len(texts)))):
                counts[name] = words
                everywhere.update(words)
    require_words(everywhere)
    return counts, everywhere


def frequencies_by(
    source: Any,
    by: By = None,
    *,
    bin: int | None = None,
    top: int | None = 20,
    tokenizer: Tokenizer = LEMMATIZER,
    **reading: Any,
) -> Records[GroupFrequency]:
    """Return each group's commonest words.

    Args:
        source: files, a folder or a corpus, or a list of texts.
        by: a column, "folder", "file" or "sheet", or a group for each text.
        bin: read each group as a year, and put this many years together.
        top: how many words for each group. None gives all.
        tokenizer: what makes the words. The default gives lemmas.
        reading: `text_column`, `sheet` and `encoding`.
    """
    require_count("top", top, optional=True)
    found = Records[GroupFrequency]()
    forms = WrittenForms(tokenizer)
    counts, everywhere = count_groups(read_groups(source, by, bin=bin, **reading), forms)
    for name, words in counts.items():
        total = words.total()
        found += (
            GroupFrequency(name, word, forms.han(word, everywhere[word]), uses, 100 * uses / total)
            for word, uses in words.most_common(top)
        )
    return found


def require_words(counts: Counter[str]) -> None:
    if not counts:
        raise InputError("The input holds no words. Check the file, or its text column.")
