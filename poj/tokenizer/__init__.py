"""Text in any spelling to canonical tokens."""

from poj.tokenizer.core import (
    DEFAULT_TOKENIZER,
    LEMMATIZER,
    Tokenizer,
    han_form,
    lemmatize,
    romanize,
    standardize,
    to_han,
    tokenize,
)
from poj.tokenizer.token import Token

__all__ = [
    "DEFAULT_TOKENIZER",
    "LEMMATIZER",
    "Token",
    "Tokenizer",
    "han_form",
    "lemmatize",
    "romanize",
    "standardize",
    "to_han",
    "tokenize",
]
