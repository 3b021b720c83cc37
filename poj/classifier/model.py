"""A trained classifier: the sum of its parts. It predicts without TensorFlow."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from poj._utils.batches import batched
from poj._utils.cores import usable_cores
from poj._utils.display import Records
from poj._utils.keras_support import import_keras, own_randomness
from poj._utils.storage import (
    SHIPPED_MODELS,
    StrPath,
    listed_files,
    read_model,
    read_settings,
    writing_model,
)
from poj._utils.texts import each_text
from poj.classifier.data.labels import Label, names_of, storable
from poj.classifier.explanation import Contribution, contributions
from poj.classifier.folder import read_contents, upgraded
from poj.classifier.history import Epoch
from poj.classifier.inputs.extraction import Features, extract
from poj.classifier.inputs.preprocessing import BATCH_CHARACTERS
from poj.classifier.networks.windows import Windows
from poj.classifier.recipe import Recipe
from poj.classifier.stacking import softmax
from poj.corpus.labelled import clean_labelled
from poj.errors import InputError
from poj.features.clauses import is_emoji
from poj.features.spans import Array
from poj.reader.analysis import Analysis
from poj.reader.language import in_other_language
from poj.reader.user_words import WordList, word_pairs

if TYPE_CHECKING:
    from poj.classifier.evaluation import Evaluation

SHIPPED_CLASSIFIER = SHIPPED_MODELS / "reviews"
_KIND = "classifier"
_MOST_THREADS = 4


class Prediction(NamedTuple):
    """`known` is the share of the words that the model knows. With none, there is no label."""

    label: Label | None
    probability: float | None
    known: float


_NO_PREDICTION = Prediction(None, None, 0.0)


class Classifier:
    """Labels texts in any spelling. Get one from `train_classifier` or `load_classifier`.

    Args:
        folder: where the model's files are. They are read at once, so it may then be deleted.
        settings: those of its manifest.
        files: the names of its own files.

    Attributes:
        labels: the labels, in the order of the columns of `probabilities`.
        parts: the names of the parts whose logits it adds up.
        history: the network's loss and accuracy in each epoch. Empty if none was trained.
        held_out: the scores on the texts held out in training. It quotes them, so it is neither
            saved nor pickled.
        notes: the problems found in the training data. Neither saved nor pickled.
    """

    def __init__(self, folder: Path, settings: Mapping[str, Any], files: Iterable[str]) -> None:
        self.settings = settings = upgraded(settings)
        self.labels: list[Label] = list(settings["labels"])
        self.recipe = Recipe(**settings["recipe"])
        self.history = Records(Epoch(*epoch) for epoch in settings["history"])
        self.held_out: Evaluation | None = None
        self.notes: list[str] = []
        self._files = {name: (folder / name).read_bytes() for name in files}
        contents = read_contents(folder, self._files, settings, self.recipe)
        self._preprocessor, self._vocabulary, self._parts, self._bias = contents
        self.tokenizer = self._preprocessor.tokenizer
        self.parts = [part.name for part in self._parts]

    def __repr__(self) -> str:
        return (
            f"<Classifier: {self.recipe.architecture}, labels {', '.join(names_of(self.labels))}>"
        )

    def __getstate__(self) -> dict[str, Any]:
        """A pickle is a saved model too, so it leaves out what quotes the training texts."""
        return vars(self) | {"held_out": None, "notes": []}

    @property
    def reads_spelling(self) -> bool:
        """Whether training found that the script and punctuation tell the labels apart."""
        return any(part.reads_spelling for part in self._parts)

    def predict(self, texts: Iterable[str]) -> Records[Prediction]:
        """Return a prediction for each of `texts`. An empty or wholly unknown one gets no label."""
        logits, known = self._score(list(each_text(texts)))
        probabilities = softmax(logits)
        columns = probabilities.argmax(axis=1), probabilities.max(axis=1), known
        return Records(
            Prediction(self.labels[column], probability, share) if share else _NO_PREDICTION
            for column, probability, share in zip(*map(np.ndarray.tolist, columns), strict=True)
        )

    def probabilities(self, texts: Iterable[str]) -> Array:
        """Return a row for each of `texts` and a column for each label. With no label, NaN."""
        logits, known = self._score(list(each_text(texts)))
        return np.where(known[:, None] > 0, softmax(logits), np.nan)

    def evaluate(self, texts: Iterable[Any], labels: Iterable[Any]) -> Evaluation:
        """Score the predictions for `texts` against `labels`, skipping rows that lack either."""
        from poj.classifier.evaluation import score_predictions

        own = dict(zip(names_of(self.labels), self.labels, strict=True))
        clean = clean_labelled(texts, labels, known_labels=own)
        if own.keys().isdisjoint(clean.labels):
            found = ", ".join(sorted(set(clean.labels))[:5])
            raise InputError(
                f"The model's labels are {', '.join(own)}, but the texts have {found}. "
                "Rename them, or choose another label column or model."
            )
        truth = [own.get(name, name) for name in clean.labels]
        probabilities, is_rating = self.probabilities(clean.texts), self.settings["rating"]
        return score_predictions(
            clean.texts, truth, probabilities, self.labels, is_rating, clean.rows
        )

    def explain(self, text: str, label: Label | None = None) -> Records[Contribution]:
        """Return each word and emoji of `text`, with its weight for `label` or the likeliest."""
        if label is not None and label not in self.labels:
            raise InputError(f"The model's labels are {self.labels}, not {label!r}.")
        tokens = self.tokenizer.tokens(text)
        words = [one for one in tokens if one.kind != "punctuation" or is_emoji(one.text)]
        column = None if label is None else self.labels.index(label)
        return Records(contributions(text, words, self._score, column) if words else ())

    def _read(self, texts: Sequence[str]) -> tuple[Features, Array, Analysis]:
        """Return a batch's features, each text's share of known words, and the analysis."""
        written = self._preprocessor.redacted(texts)
        analysis = self._preprocessor.analyze(written)
        encoding = self._vocabulary.encode(self._preprocessor.tokens(analysis))
        return partial(extract, written, analysis, encoding), encoding.known, analysis

    def _score(self, texts: list[str]) -> tuple[Array, Array]:
        if not texts:
            return np.zeros((0, len(self.labels))), np.zeros(0)
        batches = list(batched(texts, BATCH_CHARACTERS))
        if len(batches) == 1:
            return self._score_batch(texts)
        # The graph and most of NumPy release the GIL, so batches overlap well.
        with ThreadPoolExecutor(min(_MOST_THREADS, usable_cores())) as pool:
            logits, known = zip(*pool.map(self._score_batch, batches), strict=True)
        return np.concatenate(logits), np.concatenate(known)

    def _score_batch(self, texts: list[str]) -> tuple[Array, Array]:
        features, known, analysis = self._read(texts)
        if self.recipe.other_languages == "decline":
            known *= ~in_other_language(analysis)
        return sum((part.logits(features) for part in self._parts), self._bias), known

    def _learn(self, words: WordList) -> None:
        pairs = word_pairs(words)
        _, known, _ = self._read([meaning for _, meaning in pairs])
        for (word, meaning), share in zip(pairs, known, strict=True):
            if meaning and not share:
                raise InputError(
                    f"The model does not know {meaning!r}, which was given for {word!r}. "
                    "Give a reading, or a Hokkien or Mandarin word that means the same."
                )
        self._preprocessor = self._preprocessor.with_words(pairs)
        self.tokenizer = self._preprocessor.tokenizer
        self.settings |= {"slang": self._preprocessor.slang, "tokenizer": self.tokenizer.settings}

    def save(self, path: StrPath) -> None:
        """Write the model's folder at `path`. It also opens with `load_vectors`."""
        settings = self.settings | {"labels": list(map(storable, self.labels))}
        with writing_model(path, _KIND, settings) as folder:
            for name, content in self._files.items():
                (folder / name).write_bytes(content)

    def to_keras(self) -> Any:
        """Return all the parts as one Keras model, which takes `keras_inputs` and gives logits."""
        with own_randomness(self.recipe.seed):
            inputs, logits = zip(*(part.keras_logits() for part in self._parts), strict=True)
            named = {name: tensor for own in inputs for name, tensor in own.items()}
            total = sum(logits[1:], logits[0]) + self._bias.astype("float32")
            return import_keras().Model(named, total)

    def keras_inputs(self, texts: Iterable[str]) -> dict[str, Array]:
        """Return padded arrays with a row for each of `texts`, or several for a long one."""
        features, *_ = self._read(list(each_text(texts)))
        windows = Windows.of(features("network"), self.recipe)
        inputs = (part.keras_inputs(features, windows) for part in self._parts)
        return {name: array for own in inputs for name, array in own.items()}


def load_classifier(path: StrPath | None = None, *, words: WordList = ()) -> Classifier:
    """Open a saved classifier, or the shipped one, which labels sentiment.

    Args:
        path: the model's folder. Default: the shipped model.
        words: your slang, as a dict from each word to its reading or to a word of the same
            meaning. That may be slang of the model's own, as the shipped one's labels are.
    """
    classifier = read_model(
        SHIPPED_CLASSIFIER if path is None else path,
        lambda folder: Classifier(folder, read_settings(folder, _KIND), listed_files(folder)),
    )
    if words:
        classifier._learn(words)
    return classifier
