"""Written Taiwanese Hokkien: one word is one token, however it is written."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from poj.errors import InputError, MissingExtraError, ModelError, PojError, UnknownWordError
    from poj.orthography import Problem, check, convert
    from poj.tokenizer import Token, Tokenizer, romanize, tokenize
    from poj.tokenizer.nltk_adapter import NLTKSentenceTokenizer, NLTKTokenizer

# Names load on first use, so that `import poj` costs nothing and each job pays only for itself.
_MODULES = {
    "errors": "InputError MissingExtraError ModelError PojError UnknownWordError",
    "orthography": "Problem check convert",
    "tokenizer": "Token Tokenizer romanize tokenize",
    "tokenizer.nltk_adapter": "NLTKSentenceTokenizer NLTKTokenizer",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'poj' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"poj.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted(_HOMES)
