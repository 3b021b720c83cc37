"""Keras's `TextVectorization`, with poj in place of its standardising and splitting."""

from __future__ import annotations

import os
import threading
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from poj._utils.arrays import Integers
from poj._utils.keras_support import import_keras
from poj._utils.privacy import without_private
from poj._utils.texts import each_text
from poj.corpus import read_lines
from poj.errors import InputError
from poj.tokenizer import LEMMATIZER, Tokenizer
from poj.vectors.exchange.keras_models import words_of
from poj.vectors.word_ids import (
    FIRST_WORD_ID,
    RESERVED_WORDS,
    Encoder,
    or_unknown,
    warn_of_other_reader,
)

if TYPE_CHECKING:
    import keras
else:
    keras = import_keras()

import tensorflow as tf  # After Keras, which starts it quietly or says how to install it.

# Keras is handed poj's tokens with spaces between them.
_FIXED = {"standardize": None, "split": "whitespace", "encoding": "utf-8"}
# `tf.data` calls from several threads, and the tokenizer's caches are shared.
_TOKENIZING = threading.Lock()


class _Uses:
    """Keras would turn a `Counter` that a layer holds into a plain dict."""

    def __init__(self, counts: dict[str, int] | None = None) -> None:
        self.counts = Counter(counts)


@keras.saving.register_keras_serializable("poj")
class TextVectorization(keras.layers.TextVectorization):  # type: ignore[misc]
    """Turn raw text in any spelling into ids, in a model or in `tf.data`.

    It runs Python, so a saved model needs `import poj.keras` wherever it is loaded, and is no
    graph for TensorFlow Serving.

    Args:
        max_tokens: the most ids, counting 0 for padding and 1 for the unknown word.
        output_sequence_length: pad or cut each row to this. The default is a batch's longest.
        vocabulary: in place of `adapt`, any `Vectors`, an `Encoder`, a list of words or the
            path of a file with one on each line.
        tokenizer: what makes the words. The default is that of the vocabulary, or else lemmas.
        options: those of Keras's layer, such as `output_mode` and `ngrams`, except `standardize`,
            `split` and `encoding`.

    >>> vectorizer = TextVectorization(output_sequence_length=3)
    >>> vectorizer.adapt(["電影真好看", "電影真歹看", "看電影"])
    >>> vectorizer(["Tian7-iaN2 chin bai2"]).numpy().tolist()
    [[2, 3, 1]]
    """

    def __init__(
        self,
        max_tokens: int | None = None,
        *,
        output_sequence_length: int | None = None,
        vocabulary: Any = None,
        tokenizer: Tokenizer | None = None,
        **options: Any,
    ) -> None:
        for name, value in _FIXED.items():
            if options.setdefault(name, value) != value:
                raise InputError(
                    f"poj reads UTF-8 and finds the words itself, so leave out `{name}`. "
                    "To change the words, give `tokenizer=poj.Tokenizer(...)`."
                )
        if not isinstance(tokenizer, Tokenizer | None):
            raise InputError(f"`tokenizer` must be a poj.Tokenizer, not {tokenizer!r}.")
        idf_weights = options.pop("idf_weights", None)
        super().__init__(max_tokens, output_sequence_length=output_sequence_length, **options)
        # Says that the vocabulary is in the config. Otherwise Keras writes it to a file in the
        # locale's encoding, which on Windows has no tone marks.
        self._lookup_layer.input_vocabulary = ()
        self.tokenizer = tokenizer or LEMMATIZER
        self._gives_ids = options.get("output_mode", "int") == "int"
        self._follows_vocabulary = tokenizer is None
        self._reader_id = self.tokenizer.reader_id
        self._uses = _Uses()
        if vocabulary is not None:
            self.set_vocabulary(vocabulary, idf_weights)

    @property
    def encoder(self) -> Encoder:
        """Gives the same ids as the layer, with no need of Keras."""
        return Encoder(self.get_vocabulary(include_special_tokens=False), self.tokenizer)

    @property
    def counts(self) -> Integers:
        """Each word's uses in the texts that gave the vocabulary, or 0 where that is unknown."""
        words = self.get_vocabulary(include_special_tokens=False)
        return np.array([self._uses.counts[word] for word in words], np.int64)

    def adapt(self, data: Any, batch_size: int | None = None, steps: int | None = None) -> None:
        """Learn the vocabulary, commonest first, without addresses, links or long numbers.

        Args:
            data: texts as a list, an array or a pandas column, or a batched `tf.data.Dataset`.
            batch_size: unused, as in Keras.
            steps: how many batches of a dataset to read.
        """
        # Keras would take each letter of a string, or each row of a column, for a batch.
        # Nor does it take the None or NaN of an empty cell.
        has_gap = isinstance(data, list) and any(isinstance(one, float | None) for one in data)
        if isinstance(data, str) or hasattr(data, "iloc") or has_gap:
            data = list(each_text(data))
        super().adapt(data, batch_size, steps)

    def update_state(self, data: Any) -> None:
        """Count the words of a batch of `data`, as a step of `adapt`."""
        texts = tf.convert_to_tensor(data, tf.string)
        spaced = self._spaced(map(without_private, _decoded(tf.reshape(texts, [-1]).numpy())))
        self._uses.counts.update(word for text in spaced for word in text.split())
        super().update_state(tf.constant(spaced, tf.string, texts.shape))

    def reset_state(self) -> None:
        """Forget the words that were counted."""
        super().reset_state()
        self._uses, self._reader_id = _Uses(), self.tokenizer.reader_id

    def set_vocabulary(self, vocabulary: Any, idf_weights: Any = None) -> None:
        """Take the words of a `vocabulary`, in its order, with `idf_weights` as in Keras."""
        if tf.is_tensor(vocabulary):
            vocabulary = _decoded(vocabulary.numpy())
        elif isinstance(vocabulary, str | os.PathLike):
            vocabulary = [line.strip() for line in read_lines(vocabulary) if line.strip()]
        encoder, counts = words_of(vocabulary)
        is_listed = isinstance(vocabulary, list | tuple | np.ndarray)
        head = (
            [one for one in vocabulary[:FIRST_WORD_ID] if one in RESERVED_WORDS]
            if is_listed
            else []
        )
        # What `get_vocabulary` gave is a layer's words, even if too few to show they are lemmas.
        if self._follows_vocabulary and not head:
            self.tokenizer = encoder.tokenizer
        words = [word for word in encoder.words if word not in RESERVED_WORDS]
        super().set_vocabulary([*head, *words], idf_weights)
        self._uses = _Uses()
        if counts is not None:
            self._uses = _Uses(dict(zip(encoder.words, counts.tolist(), strict=True)))

    def get_vocabulary(self, include_special_tokens: bool = True) -> list[str]:
        """Return the word of each id, from 0 if `include_special_tokens` and otherwise from 2."""
        return list(map(str, super().get_vocabulary(include_special_tokens)))

    def call(self, inputs: Any) -> Any:
        """Return the ids of `inputs`: one text, a batch of them or a column."""
        texts = tf.convert_to_tensor(inputs, tf.string)
        flat = tf.numpy_function(self._read, [tf.reshape(texts, [-1])], tf.string, stateful=False)
        return super().call(tf.ensure_shape(tf.reshape(flat, tf.shape(texts)), texts.shape))

    def _read(self, encoded: Iterable[bytes]) -> Any:
        spaced = self._spaced(texts := _decoded(encoded))
        if self._gives_ids:
            spaced = list(map(or_unknown, spaced, texts))
        return np.array([one.encode() for one in spaced], object)

    def _spaced(self, texts: Iterable[str]) -> list[str]:
        with _TOKENIZING:
            return list(self.tokenizer.normalize_all(texts))

    def get_config(self) -> dict[str, Any]:
        """Return everything that the layer knows, its vocabulary included."""
        config: dict[str, Any] = super().get_config()
        config |= {"tokenizer": self.tokenizer.settings, "reader": self._reader_id}
        if counts := self.counts.tolist():
            words, variables = self.get_vocabulary(), dict[str, Any]()
            config |= {"vocabulary": words, "counts": counts}
            self.save_own_variables(variables)
            if "idf_weights" in variables:
                config["idf_weights"] = variables["idf_weights"][: len(words)].tolist()
        else:
            config |= {"vocabulary": None, "vocabulary_size": None}
        return config

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> TextVectorization:
        """Rebuild a layer from the `config` that `get_config` gave."""
        options: dict[str, Any] = config | {"tokenizer": Tokenizer(**config["tokenizer"])}
        reader_id, counts = options.pop("reader"), options.pop("counts", [])
        layer = cls(**options)
        words = layer.get_vocabulary(include_special_tokens=False)
        layer._uses, layer._reader_id = _Uses(dict(zip(words, counts, strict=True))), reader_id
        warn_of_other_reader(reader_id, f"The layer {layer.name}")
        return layer


def _decoded(texts: Iterable[bytes]) -> list[str]:
    try:
        return [text.decode() for text in texts]
    except UnicodeDecodeError as error:
        raise InputError(
            "A text is not UTF-8. Read its file with `poj.read_lines`, which finds the encoding."
        ) from error
