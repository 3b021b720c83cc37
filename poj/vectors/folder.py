"""The vocabulary and matrix inside a model folder, the same for every kind of model.

A folder opens as `Vectors` when it has these files and its settings hold `tokenizer`.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from poj._utils.arrays import Floats, Integers
from poj.errors import ModelError
from poj.features.quantised import QuantisedMatrix

WORDS_FILE = "words.txt"
MATRIX_FILE = "vectors.npy"
_CHARACTERS_FILE = "characters.txt"
_COUNTS_FILE = "counts.npy"
_SCALES_FILE = "scales.npy"


def write_embedding(
    folder: Path,
    words: Sequence[str],
    matrix: ArrayLike,
    counts: ArrayLike | None = None,
    *,
    compact: bool = False,
) -> None:
    """Write `words`, their rows in `matrix` and any `counts` into a model's `folder`.

    There are no rows for padding or the unknown word.
    `compact` stores a byte for each number and a scale for each row: a quarter of the size.
    """
    rows = np.asarray(matrix, np.float32)
    write_words(folder, words)
    if counts is not None:
        whole = np.asarray(counts, np.int64)
        narrow = whole.astype(np.uint32)
        np.save(folder / _COUNTS_FILE, narrow if np.array_equal(narrow, whole) else whole)
    if compact:
        quantised = QuantisedMatrix.of(rows)
        np.save(folder / _SCALES_FILE, quantised.scales[:, None])  # The format has a column.
        rows = quantised.codes
    np.save(folder / MATRIX_FILE, rows)


def write_words(folder: Path, words: Sequence[str]) -> None:
    _write_lines(folder / WORDS_FILE, words)


def write_characters(folder: Path, characters: Sequence[str]) -> None:
    _write_lines(folder / _CHARACTERS_FILE, characters)


def _write_lines(file: Path, lines: Sequence[str]) -> None:
    file.write_bytes("".join(f"{line}\n" for line in lines).encode())


def _read_lines(file: Path) -> list[str]:
    return file.read_bytes().decode().split("\n")[:-1]


def read_words(folder: Path) -> list[str]:
    """Return the vocabulary of the model in `folder`."""
    return _read_lines(folder / WORDS_FILE)


def read_characters(folder: Path) -> list[str] | None:
    file = folder / _CHARACTERS_FILE
    return _read_lines(file) if file.is_file() else None


def read_matrix(folder: Path) -> QuantisedMatrix:
    """Return the words' rows as they are stored: widening them all takes time."""
    if not (folder / MATRIX_FILE).is_file():
        raise ModelError(
            f"The model in {folder} holds no word vectors. Give one from `poj train vectors`."
        )
    return QuantisedMatrix.load(folder / MATRIX_FILE, folder / _SCALES_FILE)


def read_embedding(folder: Path) -> tuple[list[str], Floats, Integers | None]:
    """Return the words, matrix and counts of a `folder` whose manifest has been verified."""
    matrix = read_matrix(folder)[:]
    counts = np.load(folder / _COUNTS_FILE) if (folder / _COUNTS_FILE).is_file() else None
    return read_words(folder), matrix, counts
