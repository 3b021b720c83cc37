"""Make `Vectors` of another tool's word2vec or GloVe file."""

from __future__ import annotations

import logging
from dataclasses import replace
from pathlib import Path

import numpy as np

from poj._utils.arrays import Floats
from poj._utils.numbering import factorize
from poj.orthography.syllable import separate_tones
from poj.tokenizer import DEFAULT_TOKENIZER, LEMMATIZER
from poj.vectors.core import Vectors
from poj.vectors.exchange.word2vec_format import read_keyed_rows
from poj.vectors.word_ids import has_lemmas

logger = logging.getLogger("poj")


def import_vectors(path: Path) -> Vectors:
    """Read a word2vec text or binary file or a GloVe file, and bring its keys to canonical tokens.

    Keys that are one word are merged, the earlier counting for more: files list common words first.
    """
    keys, theirs, skipped = read_keyed_rows(path)
    if skipped:
        message = "%s: left out %d of %d rows, whose keys are blank, have a space or are cut short."
        logger.warning(message, path, skipped, len(keys) + skipped)
    tokenizer = LEMMATIZER if has_lemmas(keys) else DEFAULT_TOKENIZER
    targets, words = factorize(keys if tokenizer.unit == "lemma" else _canonical_keys(keys))
    weights = 1 / np.arange(1, len(keys) + 1)
    shares = (weights / np.bincount(targets, weights)[targets]).astype(np.float32)
    matrix: Floats = np.zeros((len(words), theirs.shape[1]), np.float32)
    np.add.at(matrix, targets, theirs * shares[:, None])
    merged = len(keys) - len(words)
    if merged:
        logger.warning("%s: %d of %d keys merged with another spelling.", path, merged, len(keys))
    record = {"method": "imported", "merged_keys": merged, "skipped_keys": skipped}
    return Vectors(words, matrix, None, tokenizer, record)


def _canonical_keys(keys: list[str]) -> list[str]:
    """An unmarked key is in tone 1 or 4 if other keys have tones, and toneless if none has."""
    # taioanoe-word2vec and KeSi write a word as 電-影｜tiān-iánn.
    spellings = [key.rpartition("｜")[2].replace("_", "-") or key for key in keys]
    tokenizer = DEFAULT_TOKENIZER
    if any(separate_tones(one)[1] and one[0].isalpha() for one in spellings):
        tokenizer = replace(tokenizer, tones="written")
    tokenized = tokenizer.tokenize_all(spellings)
    # Markers such as </s> and <unk> are not words.
    return [
        "-".join(tokens) if tokens and not key.startswith(("<", "[")) else key
        for key, tokens in zip(keys, tokenized, strict=True)
    ]
