"""Cross-validate architectures on one set of labelled texts."""

from __future__ import annotations

import logging
import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from poj._utils.display import Records
from poj._utils.keras_support import import_training_keras
from poj._utils.progress import Progress, reporter
from poj._utils.storage import StrPath, replacing
from poj.classifier.data.examples import Examples, prepare_examples
from poj.classifier.data.splits import Split, fold_splits
from poj.classifier.inputs.preprocessing import Preprocessor
from poj.classifier.recipe import ARCHITECTURES, RECURRENT, Recipe
from poj.classifier.training import train_classifier
from poj.errors import InputError
from poj.tokenizer import DEFAULT_TOKENIZER
from poj.vectors import Vectors, load_vectors

logger = logging.getLogger("poj")


class Score(NamedTuple):
    """Means over the folds. `spread` is the standard deviation of the accuracy."""

    architecture: str
    accuracy: float
    spread: float
    macro_f1: float
    seconds: float


class Comparison(Records[Score]):
    """Each architecture's scores and training time, best first."""

    def plot(self, path: StrPath | None = None) -> Any:
        """Return a Matplotlib figure of accuracy and time, and save it if `path` is given."""
        from matplotlib.figure import Figure

        figure = Figure(figsize=(8, 1.2 + 0.35 * len(self)), layout="constrained")
        left, right = figure.subplots(1, 2, sharey=True)
        names, accuracy, spread, _, seconds = zip(*reversed(self), strict=True)
        left.errorbar(accuracy, names, xerr=spread, fmt="o", capsize=3)
        left.set_xlabel("Accuracy, with its standard deviation over folds")
        left.grid(alpha=0.3)
        right.barh(names, seconds, color="grey")
        right.set_xlabel("Seconds to train")
        if path is not None:
            with replacing(path) as staged:
                figure.savefig(staged, dpi=150)
        return figure


def compare_classifiers(
    texts: Iterable[Any],
    labels: Iterable[Any],
    architectures: Sequence[str] = ARCHITECTURES,
    *,
    folds: int = 3,
    vectors: Vectors | StrPath | None = None,
    embedding: str | None = None,
    seed: int = 0,
    progress: Progress = False,
    **settings: Any,
) -> Comparison:
    """Train each architecture on the same folds, as `train_classifier` would.

    Args:
        texts: the texts, in any spellings.
        labels: one for each text.
        architectures: those to try. Default: all.
        folds: how many times to train each.
        vectors: `Vectors`, a model folder, or a word2vec or GloVe file.
        embedding: "learned", "frozen" or "tuned".
        seed: the same seed gives the same folds and scores.
        progress: True reports each result on standard error, and a function is given those lines.
        settings: as for `train_classifier`. Each goes only to the architectures that have it.
    """
    report = reporter(progress)
    if not (vectors is None or isinstance(vectors, Vectors)):
        vectors = load_vectors(vectors)
    shared = {"vectors": vectors, "embedding": embedding, "seed": seed, **settings}
    names = [architectures] if isinstance(architectures, str) else architectures
    runs = {name: _settings_for(name, shared) for name in names}
    examples = prepare_examples(texts, labels, Preprocessor(DEFAULT_TOKENIZER))
    splits = fold_splits(examples, max(2, folds), seed)
    if len(splits) != folds or not runs:
        raise InputError(
            f"Cannot compare {len(runs)} architectures on {folds} folds of {len(examples.texts)} "
            "texts. Give an architecture, two folds or more, and several texts of each label."
        )
    for note in examples.notes:
        (report if progress else logger.warning)(note)
    if set(runs) != {"hybrid"}:
        import_training_keras()  # Its import is no part of the first architecture's time.
    scores = []
    for name, own in runs.items():
        results = np.array([_try_fold(examples, split, name, own) for split in splits])
        accuracy, macro_f1, seconds = results.mean(axis=0).tolist()
        scores.append(Score(name, accuracy, float(results[:, 0].std(ddof=1)), macro_f1, seconds))
        report(f"{name}: accuracy {accuracy:.3f}, {seconds:.0f} s a fold")
    return Comparison(sorted(scores, key=lambda score: -score.accuracy))


def _settings_for(architecture: str, shared: dict[str, Any]) -> dict[str, Any]:
    lacks = {
        "vectors": architecture == "char-cnn",
        "embedding": architecture == "char-cnn",
        "bidirectional": architecture not in RECURRENT,
        "parts": architecture != "hybrid",
        "layers": architecture in ("flatten", "pooling"),
    }
    own = {name: value for name, value in shared.items() if not lacks.get(name)}
    rest = {name: value for name, value in own.items() if name not in ("vectors", "embedding")}
    Recipe.of(architecture, own.get("embedding"), own.get("vectors") is not None, **rest)
    return own


def _try_fold(
    examples: Examples, split: Split, architecture: str, settings: dict[str, Any]
) -> tuple[float, float, float]:
    train, held_out = map(examples.at, split)
    start = time.perf_counter()
    classifier = train_classifier(*train, architecture, progress=logger.debug, **settings)
    seconds = time.perf_counter() - start
    evaluation = classifier.evaluate(*held_out)
    return evaluation.accuracy, evaluation.macro_f1, seconds
