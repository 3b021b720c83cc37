"""Text in any spelling to canonical tokens."""

from poj.tokenizer.core import DEFAULT_TOKENIZER, Tokenizer, han_form, romanize, tokenize
from poj.tokenizer.token import Token

__all__ = ["DEFAULT_TOKENIZER", "Token", "Tokenizer", "han_form", "romanize", "tokenize"]
