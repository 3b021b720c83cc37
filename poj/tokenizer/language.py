"""Say whether a text is Hokkien, Mandarin or something else, by its words and not its script."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from poj._utils.batches import batched
from poj._utils.texts import each_text
from poj.orthography.scan import require_text
from poj.reader import load_stages
from poj.reader.analysis import Analysis
from poj.reader.language import (
    NAMES,
    LanguageName,
    language_numbers,
    language_probabilities,
    text_probabilities,
)
from poj.reader.units import Array
from poj.tokenizer.core import DEFAULT_TOKENIZER, Tokenizer

_BATCH_CHARACTERS = 50_000
_SAMPLED_LINES, _SAMPLED_CHARACTERS = 100, 120
_EVERY = 64  # After the first lines, one in this many is sampled.
_MUCH = 0.4
_FEWEST_TO_TELL_BY = 12  # Sizes are in bytes, as a character says as much as three letters.


class Language(NamedTuple):
    """`name` is "hokkien", "mandarin" or "other", which includes a text with no words."""

    name: LanguageName
    probability: float


def language(text: str) -> Language:
    """Name the language that most of the words of `text` are in.

    >>> [language(text).name for text in ("阮欲轉去矣", "我們要回去了", "We are going home")]
    ['hokkien', 'mandarin', 'other']
    """
    require_text(text)
    return _named(text_probabilities([text], load_stages(), DEFAULT_TOKENIZER.analyze))[0]


def languages(texts: Iterable[str], tokenizer: Tokenizer = DEFAULT_TOKENIZER) -> Iterator[Language]:
    """Stream the language of each of many texts, as `tokenizer` reads them."""
    for batch in batched(each_text(texts), _BATCH_CHARACTERS):
        yield from _named(text_probabilities(batch, load_stages(), tokenizer.analyze))


def languages_of(analysis: Analysis) -> list[Language]:
    return _named(language_probabilities(analysis))


def _named(rows: Array) -> list[Language]:
    best = zip(language_numbers(rows).tolist(), rows.tolist(), strict=True)
    return [Language(NAMES[number], row[number]) for number, row in best]


class LanguageWatch:
    """Samples the texts that a job reads, and at its end warns if much of them was not Hokkien."""

    def __init__(self) -> None:
        self._sample: list[str] = []
        self._sizes = Counter[LanguageName]()
        self._count = 0

    def __enter__(self) -> LanguageWatch:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if error is None:
            self._report()

    def see(self, text: str) -> str:
        """Return the text as it is."""
        if text and not text.isspace():
            self._count += 1
            if self._count <= _SAMPLED_LINES or not self._count % _EVERY:
                self._sample.append(text[:_SAMPLED_CHARACTERS])
                if len(self._sample) == _SAMPLED_LINES:
                    self._judge()
        return text

    def _judge(self) -> None:
        # Each of the first lines stands for itself, and each later one for all those passed over.
        weight = _EVERY if self._count > _SAMPLED_LINES else 1
        for text, found in zip(self._sample, languages(self._sample), strict=True):
            # A line that could be either is no cause for alarm.
            name = found.name if found.probability > 0.8 else "hokkien"
            self._sizes[name] += weight * len("".join(filter(str.isalpha, text)).encode())
        self._sample = []

    def _report(self) -> None:
        self._judge()
        total = self._sizes.total()
        share = 1 - self._sizes["hokkien"] / total if total >= _FEWEST_TO_TELL_BY else 0
        if share >= _MUCH:
            is_mandarin = self._sizes["mandarin"] >= self._sizes["other"]
            logging.getLogger("poj").warning(
                "About %.0f%% of the input is not Hokkien: %s. "
                "`poj language --keep hokkien` filters it.",
                100 * share,
                "it looks like Mandarin, and was read as Hokkien"
                if is_mandarin
                else "it is in another language",
            )


def watched(texts: Iterable[str]) -> Iterator[str]:
    """Pass texts through, and warn at their end if much of them was not Hokkien."""
    with LanguageWatch() as watch:
        yield from map(watch.see, texts)
