"""Sentence vectors: a text is the sum of its terms' rows in a table."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from poj._utils.arrays import Floats, Integers, row_lengths
from poj._utils.storage import SHIPPED_MODELS, StrPath, read_settings, writing_model
from poj.features.terms import Keys, Terms, find_keys, terms_in_batches
from poj.tokenizer import DEFAULT_TOKENIZER

logger = logging.getLogger("poj")

SHIPPED_EMBEDDER = SHIPPED_MODELS / "sentences"
Bytes = NDArray[np.int8]

_ROWS_IN_CACHE = 512


class TermTable(NamedTuple):
    """The term with the nth key, in rising order, has the vector `rows[n] * scales[n]`.

    The rows are as `rounded` or as `packed` gives them.
    """

    keys: Keys
    rows: Integers
    scales: Floats

    @property
    def dimensions(self) -> int:
        return int(unpacked(self.rows[:0]).shape[1])

    def matrix(self, places: Integers | slice = slice(None)) -> Floats:
        """Return the vectors of all the terms, or of those at these places."""
        return unpacked(self.rows[places]) * self.scales[places, None]

    def sums(self, terms: Terms) -> Floats:
        """Return for each text the sum of its known terms' vectors, with their counts damped."""
        places, known = find_keys(self.keys, terms.keys)
        order = np.flatnonzero(known)[np.argsort(terms.owners[known], kind="stable")]
        places = places[order]
        weights = damped(terms.counts[order]) * self.scales[places]
        sizes = np.bincount(terms.owners[order], minlength=terms.text_count)
        return _weighted_sums(self, places, weights, sizes)

    def digest(self) -> str:
        data = self.keys.tobytes() + self.rows.tobytes() + self.scales.tobytes()
        return sha256(data).hexdigest()[:16]

    def write(self, folder: Path) -> None:
        for name, array in self._asdict().items():
            np.save(folder / f"term-{name}.npy", array)

    @classmethod
    def read(cls, folder: Path) -> TermTable:
        return cls(*(np.load(folder / f"term-{name}.npy") for name in cls._fields))


def packed(matrix: Floats) -> tuple[NDArray[np.uint8], Floats]:
    """Do as `rounded` does in four bits a number, with a row's two halves sharing their bytes."""
    rows, scales = rounded(matrix, largest=7)
    high, low = np.hsplit(rows.view(np.uint8), 2)
    return np.bitwise_or(high << 4, low & 15, dtype=np.uint8), scales


def unpacked(rows: Integers) -> Bytes:
    if rows.dtype == np.uint8:
        rows = np.concatenate([rows, rows * np.uint8(16)], axis=-1).view(np.int8) >> 4
    return rows.view(np.int8)


def rounded(matrix: Floats, largest: int = 127) -> tuple[Bytes, Floats]:
    """Return whole numbers up to `largest`, and the scale that gives each row its length back."""
    peaks = np.abs(matrix).max(axis=1, keepdims=True)
    rows = np.rint(matrix * (largest / np.where(peaks > 0, peaks, 1)))
    return rows.astype(np.int8), row_lengths(matrix) / row_lengths(rows)


def damped(counts: Integers) -> Floats:
    """A term's weight in a text. Undamped, the commonest words would drown out a long text."""
    return np.sqrt(counts, dtype=np.float32)


class Embedder:
    """Puts Hokkien in any spelling, Mandarin and English in one space.

    Get one from `load_embedder` or `train_embedder`. `table` holds the terms' vectors, and
    `training` the settings and scores of its training. `id` differs between any two models that
    give different vectors.
    """

    kind = "embedder"

    def __init__(self, table: TermTable, training: Mapping[str, Any], id: str = "") -> None:
        self.table = table
        self.training = dict(training)
        self.id = id or table.digest()

    def __repr__(self) -> str:
        return f"<Embedder {self.id}: {len(self.table.keys):,} terms, {self.dimensions} dimensions>"

    @property
    def dimensions(self) -> int:
        return self.table.dimensions

    def encode(self, texts: Iterable[str]) -> Floats:
        """Return a vector of length 1 for each text, so that a dot product is a cosine.

        Args:
            texts: sentences or whole documents. One with no known word or character gets zeros,
                and a warning says so.
        """
        return warn_of_zeros(self.encode_quietly(texts))

    def encode_quietly(self, texts: Iterable[str]) -> Floats:
        """Do as `encode` does with `texts`, with no warning."""
        parts = map(self.encode_terms, terms_in_batches(texts))
        return np.concatenate([np.zeros((0, self.dimensions), np.float32), *parts])

    def encode_terms(self, terms: Terms) -> Floats:
        """Do the same for texts that are already analysed into their `terms`."""
        sums = self.table.sums(terms)
        sums /= row_lengths(sums)[:, None]
        return sums

    @property
    def settings(self) -> dict[str, Any]:
        """What the manifest records."""
        return {"id": self.id, "reader": DEFAULT_TOKENIZER.reader_id, "training": self.training}

    def save(self, path: StrPath) -> None:
        """Write a model folder, which `load_embedder` opens.

        Args:
            path: the folder. An older model there is replaced.
        """
        with writing_model(path, self.kind, self.settings) as folder:
            self.table.write(folder)


def warn_of_zeros(vectors: Floats) -> Floats:
    """Hand back the vectors of some texts, after a warning if any are empty."""
    if len(empty := np.flatnonzero(~vectors.any(axis=1))):
        message = "%d of %d texts have no known word and got zeros; the first is at index %d."
        logger.warning(message, len(empty), len(vectors), empty[0])
    return vectors


def _weighted_sums(table: TermTable, rows: Integers, weights: Floats, sizes: Integers) -> Floats:
    """Sum each text's run of rows. Texts of one size are summed together, as a stack of products.

    A sparse product would need SciPy and the whole table in floats, which doubles a cold start.
    """
    sums = np.zeros((len(sizes), table.dimensions), np.float32)
    starts = sizes.cumsum() - sizes
    for size in set(sizes.tolist()) - {0}:
        alike = np.flatnonzero(sizes == size)
        step = -(-_ROWS_IN_CACHE // size)
        for first in range(0, len(alike), step):
            texts = alike[first : first + step]
            places = starts[texts, None] + np.arange(size)
            vectors = unpacked(table.rows.take(rows[places], axis=0)).astype(np.float32)
            sums[texts] = (weights[places][:, None] @ vectors)[:, 0]
    return sums


def load_embedder(path: StrPath | None = None) -> Embedder:
    """Open a sentence model.

    Args:
        path: the folder of a saved one. The default is the shipped one.
    """
    return _shipped() if path is None else _read(Path(path).expanduser())


def _read(folder: Path) -> Embedder:
    settings = read_settings(folder, Embedder.kind)
    return Embedder(TermTable.read(folder), settings["training"], settings["id"])


@cache
def _shipped() -> Embedder:
    return _read(SHIPPED_EMBEDDER)


def is_shipped(embedder: Embedder) -> bool:
    return embedder.id == _shipped().id


def embed(texts: Iterable[str]) -> Floats:
    """Return a vector of length 1 for each text, from the shipped sentence model.

    Args:
        texts: Hokkien in any spelling, Mandarin or English: sentences or whole documents.

    >>> rain, english, film = embed(["Lo̍h-hōo--ah.", "It is raining.", "電影真好看"])
    >>> bool(rain @ english > 0.5 > 0.2 > rain @ film)
    True
    """
    return load_embedder().encode(texts)
