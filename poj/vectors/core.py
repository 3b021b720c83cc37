"""The one type that holds word vectors, wherever they came from."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from poj._utils.arguments import require_count
from poj._utils.arrays import Floats, Mask, unit_rows
from poj._utils.display import Records
from poj._utils.storage import StrPath, writing_model
from poj.errors import InputError
from poj.orthography.scan import require_text
from poj.tokenizer import Tokenizer
from poj.vectors.associations import Associations
from poj.vectors.exchange import ExportFormat
from poj.vectors.exchange.keras_models import learned_embedding
from poj.vectors.exchange.libraries import keras_embedding, keyed_vectors
from poj.vectors.folder import write_characters, write_embedding
from poj.vectors.procrustes import rotation, shared_rows
from poj.vectors.queries.lookup import Finder, Match
from poj.vectors.queries.pooling import summed, text_space
from poj.vectors.queries.ranking import Neighbor, Ranking
from poj.vectors.queries.translation import Translation
from poj.vectors.sentences.embedder import warn_of_zeros
from poj.vectors.vocabulary import Vocabulary
from poj.vectors.word_ids import Encoder, rows_by_id, tokenizer_of

logger = logging.getLogger("poj")


class Vectors:
    """Words, each with a row of `matrix`. Queries take any spelling.

    Args:
        words: lemmas or canonical tokens, as `tokenizer` gives them.
        matrix: a row for each word. For the ids of `encoder`, use `embedding_matrix`.
        counts: each word's uses in training, or 0 where that is unknown.
        tokenizer: what turns queries and texts into these words. The default follows them.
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
        tokenizer: Tokenizer | None = None,
        training: Mapping[str, Any] | None = None,
        characters: Sequence[str] | None = None,
    ) -> None:
        self.words = list(words)
        self.matrix = np.asarray(matrix, np.float32)
        self.counts = np.asarray(np.zeros(len(self.words)) if counts is None else counts, np.int64)
        self.tokenizer = tokenizer = tokenizer or tokenizer_of(self.words)
        self.training = dict(training or {})
        self.reader_id: str | None = tokenizer.reader_id
        self.vocabulary = Vocabulary(self.words, self.counts, tokenizer, characters)
        self.associations: Associations | None = None  # Training sets them, for analogies.
        self._check()
        self._finder = Finder(self.vocabulary, self.matrix)

    @staticmethod
    def from_keras(model: Any, vocabulary: Any = None, embedding: Any = None) -> Vectors:
        """Return a copy of the Embedding that a Keras `model` learned, with its words.

        `vocabulary` is the `poj.keras.TextVectorization`, `Encoder`, `Vectors` or list of words
        that gave the ids, if the model has no such layer. `embedding` names one of several layers.
        """
        encoder, matrix, counts = learned_embedding(model, vocabulary, embedding)
        return Vectors(encoder.words, matrix, counts, encoder.tokenizer, {"method": "keras"})

    def _check(self) -> None:
        size, shape = len(self.words), self.matrix.shape
        if len(shape) != 2 or shape[0] != size or not all(shape) or self.counts.shape != (size,):
            raise InputError(
                "Vectors need at least one word, and a row and a count for each. "
                f"Got {size} words, a matrix of shape {shape} and {self.counts.size} counts."
            )
        self.vocabulary.require_savable()
        if not np.isfinite(self.ranking.rows.lengths).all():
            raise InputError("The vectors hold NaN, infinite or huge numbers. Drop those rows.")

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<Vectors: {len(self):,} words, {self.dimensions} dimensions>"

    def __contains__(self, word: object) -> bool:
        """Whether the word, in any spelling, has a stored vector."""
        return isinstance(word, str) and self.canonical(word) in self.vocabulary.rows

    def __getitem__(self, word: str) -> Floats:
        return self.announced(word, homophones=False).vector

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    @property
    def dimensions(self) -> int:
        return int(self.matrix.shape[1])

    @cached_property
    def encoder(self) -> Encoder:
        """Turns texts into the ids of `embedding_matrix` and `embedding_layer`."""
        return Encoder(self.words, self.tokenizer)

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.vocabulary, self.matrix)

    @cached_property
    def _text_space(self) -> Floats:
        return text_space(self.vocabulary, self.matrix)

    def canonical(self, word: str) -> str:
        """Return what `word` stands for, stored or not. Spaces part a phrase's words."""
        return " ".join(self._finder.resolve(word))

    def find(self, word: str) -> Match:
        """Return a `word`'s stored or composed vector, or raise `UnknownWordError`.

        A Mandarin or English word gives its best translation.
        """
        return self._finder.find(word)

    def announced(self, word: str, homophones: bool = True) -> Match:
        """Do as `find` does, and warn if `word` is composed, translated or has `homophones`."""
        return self._finder.announced(word, homophones)

    def is_foreign(self, word: str) -> bool:
        """Whether queries take `word` for Mandarin or English, and translate it."""
        return self._finder.is_foreign(word)

    def translations(self, word: str, k: int = 10) -> Records[Translation]:
        """Return up to `k` Hokkien words for a Mandarin or English `word`, the likeliest first."""
        require_count("k", k)
        require_text(word)
        return self._finder.translator.translations(word, k)

    def lookup(self, tokens: Sequence[str]) -> tuple[Floats, Mask]:
        """Return a row for each of `tokens`, or lemmas, and which have a vector.

        A vector is stored or composed. The other rows are zeros.
        """
        return self._finder.lookup(tokens)

    def nearest(self, vector: Floats, k: int = 10, skip: Iterable[str] = ()) -> Records[Neighbor]:
        """Return the `k` words closest to a `vector`, leaving out those in `skip`.

        Among lemmas, other readings of the same characters are left out too.
        """
        require_count("k", k)
        return self.ranking.nearest(vector, k, skip)

    def han(self, token: str) -> str:
        """Return the characters of `token`, one of the tokenizer's words, or ""."""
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
        """Return the cosine of the words `first` and `second`, from -1 to 1."""
        _, (one, other) = self._directions([first, second])
        return float(np.clip(one @ other, -1, 1))

    def analogy(self, a: str, b: str, c: str, k: int = 10) -> Records[Neighbor]:
        """Return the `k` best answers to "`a` is to `b` as `c` is to what?".

        A score is the cosine with b - a + c, plus what the training text adds: most of all,
        whether the answer goes with `c` as `b` does with `a`.
        """
        require_count("k", k)
        return self.ranking.analogy(*self._directions([a, b, c]), k, self.associations)

    def odd_one_out(self, words: Iterable[str]) -> str:
        """Return the one of three or more `words` that is least like the rest, as it is stored."""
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
        turned = Vectors(self.words, matrix, self.counts, self.tokenizer, self.training, characters)
        turned.associations, turned.reader_id = self.associations, self.reader_id
        return turned

    def embed(self, texts: Iterable[str]) -> Floats:
        """Return a vector of length 1 for each of `texts`, in which common words count for less.

        What all texts share is taken out, so unrelated ones have cosines near zero.
        A text with no known word gets zeros, and a warning says so.
        """
        return warn_of_zeros(self.embed_tokens(list(self.tokenizer.tokenize_all(texts))))

    def embed_tokens(self, texts: list[list[str]]) -> Floats:
        """Do as `embed` does, with no warning, for `texts` that are already tokenised."""
        return unit_rows(summed(texts, self._finder, self._text_space))

    def embedding_matrix(self) -> Floats:
        """Return a row for each of `encoder`'s ids: zeros, the mean vector, and then `matrix`."""
        return rows_by_id(self.matrix)

    def embedding_layer(self, trainable: bool = False, **options: Any) -> Any:
        """Return a Keras `Embedding` of `embedding_matrix`, with padding masked.

        Training changes it only if it is `trainable`, and other `options` go to the layer.
        """
        options = {"mask_zero": True, **options}
        return keras_embedding(self.embedding_matrix(), trainable=trainable, **options)

    def to_gensim(self) -> Any:
        """Return a copy as gensim's `KeyedVectors`, whose keys are `words`."""
        return keyed_vectors(self.vocabulary, self.matrix)

    @property
    def settings(self) -> dict[str, Any]:
        """What the manifest records."""
        return {
            "tokenizer": self.tokenizer.settings,
            "reader": self.reader_id,
            "training": self.training,
        }

    def save(self, path: StrPath, *, compact: bool = False) -> None:
        """Write a model folder at `path`. `compact` quantises each number to a byte."""
        with writing_model(path, self.kind, self.settings) as folder:
            self._write(folder, compact)

    def _write(self, folder: Path, compact: bool) -> None:
        write_embedding(folder, self.words, self.matrix, self.counts, compact=compact)
        write_characters(folder, self.vocabulary.characters)
        if self.associations:
            self.associations.write(folder)

    def export(self, path: StrPath, to: ExportFormat | None = None) -> None:
        """Write the vectors for another tool.

        Args:
            path: the file, or for "projector" the folder. A name such as `.csv` gives a table.
            to: "word2vec", "word2vec-binary", "glove" or "projector". The default is word2vec:
                binary if the name ends in `.bin`, and otherwise text.
        """
        from poj.vectors.exchange.exporting import export_vectors

        export_vectors(self.vocabulary, self.matrix, Path(path).expanduser(), to)
