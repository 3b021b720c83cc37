"""The one type that holds word vectors, wherever they came from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from poj.arguments import require_count
from poj.arrays import Floats, Mask, unit_rows
from poj.display import Records
from poj.errors import InputError
from poj.keras_support import import_keras
from poj.orthography.scan import require_text
from poj.storage import StrPath, writing_model
from poj.tokenizer import DEFAULT_TOKENIZER, Tokenizer
from poj.vectors.exporting import ExportFormat, export_vectors
from poj.vectors.finding import Finder, Match, logger
from poj.vectors.folder import write_characters, write_embedding
from poj.vectors.nearest import NearestRows
from poj.vectors.rotation import rotation, shared_rows
from poj.vectors.text_vectors import summed, text_space
from poj.vectors.translating import Translation
from poj.vectors.vocabulary import Vocabulary
from poj.vectors.word_ids import FIRST_WORD_ID, UNKNOWN_ID, Encoder, tokenize_texts

_SPARE_ROWS = 4


class Neighbor(NamedTuple):
    """`score` is the cosine, `han` the word's characters and `count` its uses in training."""

    word: str
    score: float
    han: str
    count: int  # type: ignore[assignment]


class Vectors:
    """Words, each with a row of `matrix`. Queries take any spelling.

    Args:
        words: lemmas or canonical tokens, as `tokenizer` gives them.
        matrix: a row for each word.
        counts: each word's uses in training, or 0 where that is unknown.
        tokenizer: what turns queries and texts into these words.
        training: a record of how the vectors were made.
        characters: each word's Han form, or "". The default is its usual one.

    >>> vectors = Vectors(["tiān-iánn", "hì", "pn̄g"], [[1, 0], [1, 0.2], [0, 1]])
    >>> vectors.neighbors("tian7-iaN2", k=1)[0].word
    'hì'
    """

    kind = "vectors"

    def __init__(
        self,
        words: Iterable[str],
        matrix: ArrayLike,
        counts: ArrayLike | None = None,
        tokenizer: Tokenizer = DEFAULT_TOKENIZER,
        training: Mapping[str, Any] | None = None,
        characters: Sequence[str] | None = None,
    ) -> None:
        self.words = list(words)
        self.matrix = np.asarray(matrix, np.float32)
        self.counts = np.asarray(np.zeros(len(self.words)) if counts is None else counts, np.int64)
        self.tokenizer = tokenizer
        self.training = dict(training or {})
        self.reader_id: str | None = tokenizer.reader_id
        self.vocabulary = Vocabulary(self.words, self.counts, tokenizer, characters)
        self._rows = self.vocabulary.rows
        self._check()
        self._finder = Finder(self.vocabulary, self.matrix)

    def _check(self) -> None:
        size, shape = len(self.words), self.matrix.shape
        if len(shape) != 2 or shape[0] != size or not all(shape) or self.counts.shape != (size,):
            raise InputError(
                "Vectors need at least one word, and a row and a count for each. "
                f"Got {size} words, a matrix of shape {shape} and {self.counts.size} counts."
            )
        if len(self._rows) != size or "" in self._rows or "\n" in "".join(self.words):
            raise InputError("The words must be distinct, not empty and free of line breaks.")
        own = self.vocabulary.own_characters
        if own is not None and (len(own) != size or "\n" in "".join(own)):
            raise InputError("`characters` needs one line of text for each word.")
        if not np.isfinite(self._nearest_rows.lengths).all():
            raise InputError("The vectors hold NaN, infinite or huge numbers.")

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<Vectors: {len(self):,} words, {self.dimensions} dimensions>"

    def __contains__(self, word: object) -> bool:
        """Whether the word, in any spelling, has a stored vector."""
        return isinstance(word, str) and self.canonical(word) in self._rows

    def __getitem__(self, word: str) -> Floats:
        return self.announced(word, homophones=False).vector

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    @property
    def dimensions(self) -> int:
        return int(self.matrix.shape[1])

    @cached_property
    def encoder(self) -> Encoder:
        """Turns texts into the ids that `embedding_layer` takes."""
        return Encoder(self.words, self.tokenizer)

    @cached_property
    def _nearest_rows(self) -> NearestRows:
        return NearestRows(self.matrix)

    @cached_property
    def _text_space(self) -> Floats:
        return text_space(self.vocabulary, self.matrix)

    def canonical(self, word: str) -> str:
        """Return the word that a query stands for, stored or not. Spaces part a phrase's words."""
        return " ".join(self.vocabulary.resolve(word))

    def find(self, word: str) -> Match:
        """Return a word's stored or composed vector, or raise `UnknownWordError`.

        A Mandarin or English word gives its best translation.
        """
        return self._finder.find(word)

    def announced(self, word: str, homophones: bool = True) -> Match:
        """Do as `find` does, and warn if the word is composed, translated or has `homophones`."""
        return self._finder.announced(word, homophones)

    def is_foreign(self, word: str) -> bool:
        """Whether queries take the word for Mandarin or English, and translate it."""
        return self._finder.is_foreign(word)

    def translations(self, word: str, k: int = 10) -> Records[Translation]:
        """Return up to `k` Hokkien words for a Mandarin or English `word`, the likeliest first."""
        require_count("k", k)
        require_text(word)
        return self._finder.translator.translations(word, k)

    def lookup(self, tokens: Sequence[str]) -> tuple[Floats, Mask]:
        """Return a row for each token or lemma, and which have a stored or composed vector.

        The other rows are zeros.
        """
        return self._finder.lookup(tokens)

    def nearest(self, vector: Floats, k: int = 10, skip: Iterable[str] = ()) -> Records[Neighbor]:
        """Return the `k` words closest to a `vector`, leaving out those in `skip`.

        Among lemmas, other readings of the same characters are left out too.
        """
        require_count("k", k)
        # A token's characters are only a guess, so tokens are told apart by their sound.
        han = self.vocabulary.han
        key = (lambda word: han(word) or word) if self.tokenizer.unit == "lemma" else str
        skipped, count = set(map(key, skip)), k + _SPARE_ROWS
        while True:
            rows, scores = self._nearest_rows.closest(vector, count + len(skipped))
            distinct: dict[str, tuple[int, float]] = {}
            for row, score in zip(rows.tolist(), scores.tolist(), strict=True):
                distinct.setdefault(key(self.words[row]), (row, score))
            found = [pair for name, pair in distinct.items() if name not in skipped]
            if len(found) >= k or len(rows) == len(self):
                return Records(self._neighbor(*pair) for pair in found[:k])
            count *= 2

    def _neighbor(self, row: int, score: float) -> Neighbor:
        word = self.words[row]
        return Neighbor(word, score, self.vocabulary.han(word), int(self.counts[row]))

    def han(self, token: str) -> str:
        """Return the characters of one of the tokenizer's words, or ""."""
        return self.vocabulary.han(token)

    def neighbors(self, word: str, k: int = 10) -> Records[Neighbor] | Records[Translation]:
        """Return the `k` words closest in meaning to a `word`, closest first.

        A Mandarin or English word gives its `translations` instead.
        """
        if self.is_foreign(word):
            logger.warning("%s is not a stored Hokkien word: these are translations.", word)
            return self.translations(word, k)
        match = self.announced(word)
        return self.nearest(match.vector, k, [match.word])

    def _directions(self, words: Iterable[str]) -> tuple[list[str], Floats]:
        matches = [self.announced(word) for word in words]
        return [one.word for one in matches], unit_rows(np.array([one.vector for one in matches]))

    def similarity(self, first: str, second: str) -> float:
        """Return the cosine of two words, from -1 to 1."""
        _, (one, other) = self._directions([first, second])
        return float(np.clip(one @ other, -1, 1))

    def analogy(self, a: str, b: str, c: str, k: int = 10) -> Records[Neighbor]:
        """Answer "`a` is to `b` as `c` is to what?"."""
        tokens, directions = self._directions([a, b, c])
        return self.nearest(directions[1] - directions[0] + directions[2], k, tokens)

    def odd_one_out(self, words: Iterable[str]) -> str:
        """Return the token of the word that is least like the others."""
        several = [] if isinstance(words, str) else list(words)
        if len(several) < 3:
            raise InputError("Give a list of three words or more.")
        tokens, directions = self._directions(several)
        return tokens[int(np.argmin(directions @ directions.mean(axis=0)))]

    def align(self, other: Vectors) -> Vectors:
        """Return these vectors turned into the space of `other`, so that the two can be compared.

        Cosines among them stay as they were, unless `other` has fewer dimensions.
        """
        rows = shared_rows(self.vocabulary, other.vocabulary)
        matrix = self.matrix @ rotation(self.matrix, other.matrix, rows)
        characters = self.vocabulary.own_characters
        return Vectors(self.words, matrix, self.counts, self.tokenizer, self.training, characters)

    def embed(self, texts: Iterable[str]) -> Floats:
        """Return a vector of length 1 for each text, in which common words count for less.

        What all texts share is taken out, so unrelated ones have cosines near zero.
        A text with no known word gets zeros, and a warning says so.
        """
        sums = summed(tokenize_texts(texts, self.tokenizer), self._finder, self._text_space)
        if len(empty := np.flatnonzero(~sums.any(axis=1))):
            message = "%d of %d texts have no known word and got zeros; the first is at index %d."
            logger.warning(message, len(empty), len(sums), empty[0])
        return unit_rows(sums)

    def embedding_layer(self, trainable: bool = False, **options: Any) -> Any:
        """Return a Keras `Embedding` of these vectors for `encoder`'s ids, with padding masked.

        The unknown word starts as the mean vector. `options` go to the layer.
        """
        weights = with_reserved_rows(self.matrix)
        weights[UNKNOWN_ID] = self.matrix.mean(axis=0)
        return import_keras().layers.Embedding(
            *weights.shape, weights=[weights], trainable=trainable, **{"mask_zero": True, **options}
        )

    def to_gensim(self) -> Any:
        """Return a copy as gensim's `KeyedVectors`, whose keys are `words`."""
        from gensim.models import KeyedVectors

        keyed = KeyedVectors(self.dimensions)
        keyed.add_vectors(self.words, self.matrix)
        keyed.expandos["count"] = self.counts.copy()
        return keyed

    @property
    def settings(self) -> dict[str, Any]:
        """What the manifest records."""
        return {
            "tokenizer": self.tokenizer.settings,
            "reader": self.reader_id,
            "training": self.training,
        }

    def save(self, path: StrPath, *, compact: bool = False) -> None:
        """Write a model folder. `compact` rounds each number to a byte."""
        with writing_model(path, self.kind, self.settings) as folder:
            self._write(folder, compact)

    def _write(self, folder: Path, compact: bool) -> None:
        write_embedding(folder, self.words, self.matrix, self.counts, compact=compact)
        write_characters(folder, self.vocabulary.characters)

    def export(self, path: StrPath, to: ExportFormat | None = None) -> None:
        """Write a "word2vec", "word2vec-binary" or "glove" file, or a "projector" folder.

        The default is word2vec: binary if the name ends in `.bin`, and otherwise text.
        A name such as `.csv` gives a table.
        """
        export_vectors(self.vocabulary, self.matrix, Path(path).expanduser(), to)


def with_reserved_rows(matrix: Floats) -> Floats:
    """Put rows of zeros first, for padding and the unknown word, so that ids index the result."""
    return np.pad(matrix, ((FIRST_WORD_ID, 0), (0, 0)))
