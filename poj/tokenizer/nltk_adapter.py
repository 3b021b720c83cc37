"""poj inside NLTK, with no data download."""

from __future__ import annotations

from collections.abc import Iterator

from nltk.tokenize import RegexpTokenizer
from nltk.tokenize.api import TokenizerI

from poj.tokenizer.core import DEFAULT_TOKENIZER, Tokenizer

_STOPS = "!?。！？"
_SENTENCE = rf"""(?=\S)(?:[^.{_STOPS}]|\.(?=[\w-]))*+[.{_STOPS}]*+[”’"'」』）)]*+"""


class NLTKTokenizer(TokenizerI):  # type: ignore[misc]
    """Canonical tokens through NLTK's interface. Spans point into the original string.

    Args:
        tokenizer: makes the tokens, by its settings.

    >>> list(NLTKTokenizer().span_tokenize("Goa2 ai3 電影."))
    [(0, 4), (5, 8), (9, 11)]
    """

    def __init__(self, tokenizer: Tokenizer = DEFAULT_TOKENIZER) -> None:
        self.tokenizer = tokenizer

    def tokenize(self, s: str) -> list[str]:
        """Return the tokens of the text `s`."""
        return self.tokenizer.tokenize(s)

    def tokenize_sents(self, strings: list[str]) -> list[list[str]]:
        """Return the tokens of each of `strings`."""
        return list(self.tokenizer.tokenize_all(strings))

    def span_tokenize(self, s: str) -> Iterator[tuple[int, int]]:
        """Yield where each token starts and ends in the text `s`."""
        analysis = self.tokenizer.analyze([s])
        words, offset = self.tokenizer.words_of(analysis), analysis.offsets[0]
        edges = analysis.units.starts[words.firsts], analysis.ends[words.lasts]
        return zip(*((edge - offset).tolist() for edge in edges), strict=True)


class NLTKSentenceTokenizer(RegexpTokenizer):  # type: ignore[misc]
    """Splits after Latin and Han sentence stops. It stands in for punkt in corpus readers."""

    def __init__(self) -> None:
        super().__init__(_SENTENCE)
