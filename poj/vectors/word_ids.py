"""Text to the padded ids that an Embedding layer takes."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from poj._utils.arguments import require_count
from poj._utils.arrays import Floats
from poj._utils.storage import StrPath, read_manifest, read_model, writing_model
from poj._utils.texts import each_text, each_value
from poj.errors import InputError, ModelError
from poj.orthography.conversion import convert
from poj.tokenizer import DEFAULT_TOKENIZER, LEMMATIZER, Tokenizer
from poj.tokenizer.query import split_lemma
from poj.vectors.folder import WORDS_FILE, read_words, write_words
from poj.vectors.syllables import is_han

PADDING_ID = 0
UNKNOWN_ID = 1
FIRST_WORD_ID = 2
# What Keras calls those two ids, at the head of a vocabulary.
RESERVED_WORDS = ["", "[UNK]"]
_SAMPLED_WORDS, _MOST_RESPELLED = 200, 0.15

logger = logging.getLogger("poj")


class Encoder:
    """Give each word an id of its own: 0 is padding, 1 any unknown word and 2 the first word.

    Args:
        words: the vocabulary, in the order of its ids. A repeated word keeps its first place.
        tokenizer: what made those words. The default follows them: see `tokenizer_of`. A list
            in POJ or with tone numbers is then respelled in Tâi-lô, as tokens are.

    >>> Encoder(["tiān-iánn", "hó"]).encode(["tian7-iaN2 chin ho2", "好"]).tolist()
    [[2, 1, 3], [3, 0, 0]]
    """

    kind = "encoder"

    def __init__(self, words: Iterable[str], tokenizer: Tokenizer | None = None) -> None:
        listed = list(each_value(words, "words"))
        self.words = _distinct(listed)
        # A layer's own vocabulary is tokens already, and must load as it was saved.
        if not tokenizer and RESERVED_WORDS[UNKNOWN_ID] not in listed[:FIRST_WORD_ID]:
            self.words = _in_tailo(self.words)
        self.tokenizer = tokenizer or tokenizer_of(self.words)
        self._ids = {word: number for number, word in enumerate(self.words, FIRST_WORD_ID)}

    def __repr__(self) -> str:
        return f"<Encoder: {len(self.words):,} words>"

    def __len__(self) -> int:
        """The number of ids, which is an Embedding's `input_dim`."""
        return len(self.words) + FIRST_WORD_ID

    def ids(self, tokens: Iterable[str]) -> list[int]:
        """Return the id of each of `tokens`."""
        find = self._ids.get
        return [find(token, UNKNOWN_ID) for token in tokens]

    def encode(self, texts: Iterable[str], length: int | None = None) -> NDArray[np.int32]:
        """Return a row of ids for each of `texts`, padded or cut at its end to `length`.

        The default length is that of the longest text. One of only emoji or punctuation is one
        unknown word.
        """
        listed = list(each_text(texts))
        spaced = map(or_unknown, self.tokenizer.normalize_all(listed), listed)
        return self.encode_tokens(list(map(str.split, spaced)), length)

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

    def save(self, path: StrPath) -> None:
        """Write the words and the tokenizer's settings in a folder at `path`."""
        if any("\n" in word for word in self.words):
            raise InputError("A word with a line break in it cannot be saved. Tokenise it first.")
        settings = {"tokenizer": self.tokenizer.settings, "reader": self.tokenizer.reader_id}
        with writing_model(path, self.kind, settings) as folder:
            write_words(folder, self.words)


def or_unknown(tokens: str, text: str) -> str:
    """Give a word to a text such as 👍: the average of a row of padding would train to NaN."""
    return tokens or (RESERVED_WORDS[UNKNOWN_ID] if text.strip() else "")


def _distinct(listed: list[str]) -> list[str]:
    for word in listed:
        if not isinstance(word, str):
            raise InputError(
                f"Expected words, but got {repr(word)[:60]}. Give one flat list of strings."
            )
    has_head = listed[:FIRST_WORD_ID] == RESERVED_WORDS
    return list(dict.fromkeys(listed[FIRST_WORD_ID:] if has_head else listed))


def _in_tailo(words: list[str]) -> list[str]:
    """Keep each word's place. A few foreign words that look like POJ do not make a list POJ."""
    sample = [word for word in words[:_SAMPLED_WORDS] if not is_han(word)]
    if sum(convert(word) != word for word in sample) <= _MOST_RESPELLED * len(sample):
        return words
    taken, respelled = set(words), []
    for word in words:
        spelling = convert(word)
        respelled.append(word if spelling in taken else spelling)
        taken.add(spelling)
    return respelled


def load_encoder(path: StrPath) -> Encoder:
    """Open an `Encoder`.

    Args:
        path: the folder that it was saved in, or that of any word vectors.
    """
    return read_model(path, _read)


def _read(path: Path) -> Encoder:
    manifest = read_manifest(path)
    if WORDS_FILE not in manifest["files"]:
        raise ModelError(
            f"The model in {path} holds no vocabulary of words. Give an encoder or word vectors."
        )
    settings = manifest["settings"]
    warn_of_other_reader(settings.get("reader"), path)
    return Encoder(read_words(path), Tokenizer(**settings["tokenizer"]))


def warn_of_other_reader(reader_id: str | None, model: object) -> None:
    if reader_id not in (None, DEFAULT_TOKENIZER.reader_id):
        logger.warning(
            "%s was trained with another version of poj's reader, so a few of its words may not be "
            "found in new text. Train it again to mend that.",
            model,
        )


def with_reserved_rows(matrix: Floats) -> Floats:
    """Put rows of zeros first, for padding and the unknown word, so that ids index the result."""
    return np.pad(matrix, ((FIRST_WORD_ID, 0), (0, 0)))


def rows_by_id(matrix: Floats) -> Floats:
    """Do as `with_reserved_rows` does, and start the unknown word as the mean of the others."""
    weights = with_reserved_rows(matrix)
    weights[UNKNOWN_ID] = matrix.mean(axis=0)
    return weights


def has_lemmas(words: Iterable[str]) -> bool:
    return any(split_lemma(word)[1] for word in words)


def tokenizer_of(words: Sequence[str]) -> Tokenizer:
    """Take a vocabulary for lemmas if it has one such as `hōo|雨`, and otherwise for tokens.

    If most of its words are in characters, those are kept. If most joiners are `_`, so is that.
    """
    tokenizer = LEMMATIZER if has_lemmas(words) else DEFAULT_TOKENIZER
    if 2 * sum(map(is_han, words)) > len(words):
        tokenizer = replace(tokenizer, han="keep")
    if sum(("_" in word) - ("-" in word) for word in words) > 0:
        tokenizer = replace(tokenizer, joiner="_")
    return tokenizer
