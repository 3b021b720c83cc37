"""Text to the padded ids that an Embedding layer takes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from poj._utils.arguments import require_count
from poj._utils.arrays import Floats
from poj.tokenizer import DEFAULT_TOKENIZER, LEMMATIZER, Tokenizer
from poj.tokenizer.query import split_lemma

PADDING_ID = 0
UNKNOWN_ID = 1
FIRST_WORD_ID = 2


class Encoder:
    """Give each word an id of its own: 0 is padding, 1 any unknown word and 2 the first word.

    Args:
        words: the vocabulary, in the order of its ids.
        tokenizer: what made those words. The default follows them: see `tokenizer_of`.

    >>> Encoder(["tiān-iánn", "hó"]).encode(["tian7-iaN2 chin ho2", "好"]).tolist()
    [[2, 1, 3], [3, 0, 0]]
    """

    def __init__(self, words: Iterable[str], tokenizer: Tokenizer | None = None) -> None:
        self.words = list(words)
        self.tokenizer = tokenizer or tokenizer_of(self.words)
        self._ids = {word: number for number, word in enumerate(self.words, FIRST_WORD_ID)}

    def __len__(self) -> int:
        """The number of ids, which is an Embedding's `input_dim`."""
        return len(self.words) + FIRST_WORD_ID

    def ids(self, tokens: Iterable[str]) -> list[int]:
        """Return the id of each of `tokens`."""
        find = self._ids.get
        return [find(token, UNKNOWN_ID) for token in tokens]

    def encode(self, texts: Iterable[str], length: int | None = None) -> NDArray[np.int32]:
        """Return a row of ids for each of `texts`, padded or cut at its end to `length`.

        The default length is that of the longest text.
        """
        return self.encode_tokens(list(self.tokenizer.tokenize_all(texts)), length)

    __call__ = encode

    def encode_tokens(
        self, texts: Sequence[Sequence[str]], length: int | None = None
    ) -> NDArray[np.int32]:
        """Do as `encode` does, for `texts` that are already tokenised, and the same `length`."""
        if length is None:
            length = max(1, max(map(len, texts), default=1))
        require_count("length", length)
        padded = np.full((len(texts), length), PADDING_ID, np.int32)
        for row, tokens in zip(padded, texts, strict=True):
            row[: len(tokens)] = self.ids(tokens[:length])
        return padded


def with_reserved_rows(matrix: Floats) -> Floats:
    """Put rows of zeros first, for padding and the unknown word, so that ids index the result."""
    return np.pad(matrix, ((FIRST_WORD_ID, 0), (0, 0)))


def tokenizer_of(words: Iterable[str]) -> Tokenizer:
    """Take a vocabulary for lemmas if it has one such as `hōo|雨`, and otherwise for tokens."""
    return LEMMATIZER if any(split_lemma(word)[1] for word in words) else DEFAULT_TOKENIZER
