"""poj as a spaCy tokenizer, and as the language `nan`. spaCy finds both by entry points."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

from spacy.language import BaseDefaults, Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer, get_words_and_spaces, load_config_from_str, registry

from poj.tokenizer.core import Tokenizer

_NAME = "poj.Tokenizer.v1"


class SpacyTokenizer(DummyTokenizer):
    """Saves no file of its own: its settings are in the pipeline's config."""

    def __init__(self, tokenizer: Tokenizer, nlp: Language) -> None:
        self.tokenizer, self.vocab = tokenizer, nlp.vocab

    def __call__(self, text: str) -> Doc:
        """A `Doc` keeps the text exactly, so what lies between poj's tokens is a token too."""
        tokens = self.tokenizer.tokens(text)
        cuts = [0, *(edge for one in tokens for edge in (one.start, one.end)), len(text)]
        pieces = [piece for start, end in pairwise(cuts) for piece in text[start:end].split()]
        doc = Doc(self.vocab, *get_words_and_spaces(pieces, text))
        by_start = {one.start: one for one in tokens}
        for word in doc:
            if token := by_start.get(word.idx):
                word.norm_, word.lemma_ = token.norm, token.lemma
        return doc


def create_tokenizer(
    unit: str = "word",
    han: str = "read",
    tones: str = "auto",
    joiner: str = "-",
    words: Any = (),
    rejoin: bool = False,
) -> Callable[[Language], SpacyTokenizer]:
    """The settings are those of `Tokenizer`, which checks them."""
    settings: list[Any] = [unit, han, tones, joiner, words, rejoin]
    return partial(SpacyTokenizer, Tokenizer(*settings))


class HokkienDefaults(BaseDefaults):
    config = load_config_from_str(f'[nlp]\n[nlp.tokenizer]\n@tokenizers = "{_NAME}"')


class Hokkien(Language):  # type: ignore[no-untyped-call]
    """`nan` is the ISO 639-3 code of Southern Min."""

    lang = "nan"
    Defaults = HokkienDefaults


registry.tokenizers.register(_NAME, func=create_tokenizer)
registry.languages.register("nan", func=Hokkien)
