"""Scores of predicted labels against true ones."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from html import escape
from typing import Any, NamedTuple

import numpy as np

from poj._utils.display import Records, html_table, text_table
from poj.classifier.data.labels import Label
from poj.features.spans import Array

NO_LABEL = "(no label)"


class LabelScore(NamedTuple):
    label: Label
    precision: float
    recall: float
    f1: float
    texts: int


class Mistake(NamedTuple):
    """`row` is the text's place among those that were given, from 1."""

    label: Label
    predicted: Label
    probability: float
    text: str
    row: int


@dataclass(frozen=True)
class Evaluation:
    """How a classifier did on labelled texts. A text that got no label counts as wrong.

    Attributes:
        texts: how many were scored.
        accuracy: the share that got the right label.
        interval: the 95% Wilson interval of the accuracy.
        baseline: the accuracy of always giving the commonest label.
        macro_f1: the mean of the labels' F1.
        calibration_error: the mean gap between probability and accuracy.
        mean_error: for ratings, the mean error in stars.
        scores: each label's precision, recall and F1.
        labels: the model's labels, then any others that the texts have.
        columns: the same, and `(no label)` if a text got none.
        confusion: row `i`, column `j` counts the texts of `labels[i]` called `columns[j]`.
        mistakes: all of them, the most confident first.
        baseline_error: for ratings, the mean error of always giving the median.
        method: how the texts were kept from training, or "" for texts brought to a finished model.
    """

    texts: int
    accuracy: float
    interval: tuple[float, float]
    baseline: float
    macro_f1: float
    calibration_error: float
    mean_error: float | None
    scores: Records[LabelScore]
    labels: list[Label]
    columns: list[Label]
    confusion: list[list[int]]
    mistakes: Records[Mistake]
    baseline_error: float | None = None
    method: str = ""

    @property
    def summary(self) -> str:
        low, high = self.interval
        stars = ""
        if self.mean_error is not None:
            stars = f", mean error {self.mean_error:.2f} stars (baseline {self.baseline_error:.2f})"
        return (
            f"Accuracy {self.accuracy:.3f} (95% interval {low:.3f} to {high:.3f}) on "
            f"{self.texts:,} texts; majority baseline {self.baseline:.3f}; "
            f"macro-F1 {self.macro_f1:.3f}{stars}."
        )

    def as_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        tables: dict[str, list[Any]] = {"scores": self.scores, "mistakes": self.mistakes}
        return asdict(self) | {
            name: [row._asdict() for row in rows] for name, rows in tables.items()
        }

    def _confusion_table(self) -> tuple[list[str], list[list[Any]]]:
        rows = [[label, *row] for label, row in zip(self.labels, self.confusion, strict=True)]
        return ["true \\ predicted", *map(str, self.columns)], rows

    def __str__(self) -> str:
        return f"{self.summary}\n\n{self.scores}\n\n{text_table(*self._confusion_table())}"

    def _repr_html_(self) -> str:
        tables = self.scores._repr_html_() + html_table(*self._confusion_table())
        return f"<p>{escape(self.summary)}</p>{tables}"


def score_predictions(
    texts: Sequence[str],
    truth: Sequence[Label],
    probabilities: Array,
    labels: Sequence[Label],
    is_rating: bool = False,
    rows: Sequence[int] = (),
    method: str = "",
) -> Evaluation:
    """Score one row of probabilities for each text. A row of NaN is a text with no label."""
    from scipy.stats import binomtest

    confidence = np.nan_to_num(probabilities.max(axis=1))
    chosen = np.where(confidence > 0, probabilities.argmax(axis=1), len(labels))
    predicted = [[*labels, NO_LABEL][index] for index in chosen]
    right = np.array([one == other for one, other in zip(truth, predicted, strict=True)])
    names = list(dict.fromkeys([*labels, *sorted(set(truth), key=str)]))
    columns = names + [NO_LABEL] * (not confidence.all())
    pairs = Counter(zip(truth, predicted, strict=True))
    scores = _label_scores(truth, predicted, names)
    interval = binomtest(int(right.sum()), len(right)).proportion_ci(method="wilson")
    wrong = [row for row in np.argsort(-confidence, kind="stable") if not right[row]]
    rows = rows or range(1, len(truth) + 1)
    return Evaluation(
        texts=len(truth),
        accuracy=float(right.mean()),
        interval=(float(interval.low), float(interval.high)),
        baseline=max(Counter(truth).values()) / len(truth),
        macro_f1=float(np.mean([one.f1 for one in scores if one.texts or one.label in predicted])),
        calibration_error=_calibration_error(confidence, right),
        mean_error=_mean_error(pairs, labels) if is_rating else None,
        scores=scores,
        labels=names,
        columns=columns,
        confusion=[[pairs[name, column] for column in columns] for name in names],
        mistakes=Records(
            Mistake(truth[at], predicted[at], float(confidence[at]), texts[at], rows[at])
            for at in wrong
        ),
        baseline_error=_median_error(truth, labels) if is_rating else None,
        method=method,
    )


def _label_scores(
    truth: Sequence[Label], predicted: Sequence[Label], names: Sequence[Label]
) -> Records[LabelScore]:
    from sklearn.metrics import precision_recall_fscore_support

    numbers = {name: number for number, name in enumerate(names)}
    columns = ([numbers.get(label, -1) for label in column] for column in (truth, predicted))
    table = precision_recall_fscore_support(
        *columns, labels=range(len(names)), average=None, zero_division=0
    )
    return Records(
        LabelScore(name, float(precision), float(recall), float(f1), int(texts))
        for name, precision, recall, f1, texts in zip(names, *table, strict=True)
    )


def _calibration_error(confidence: Array, right: Array) -> float:
    """Expected calibration error: the mean gap between confidence and accuracy, in ten bins."""
    excess = np.bincount((confidence * 10).astype(int).clip(max=9), confidence - right)
    return float(np.abs(excess).sum() / len(right))


def _median_error(truth: Sequence[Label], labels: Sequence[Label]) -> float | None:
    stars = np.array([float(one) for one in truth if one in labels])
    return float(np.abs(stars - np.median(stars)).mean()) if len(stars) else None


def _mean_error(pairs: Counter[tuple[Label, Label]], labels: Sequence[Label]) -> float | None:
    rated = {pair: count for pair, count in pairs.items() if set(pair) <= set(labels)}
    total = sum(abs(float(one) - float(other)) * count for (one, other), count in rated.items())
    return total / sum(rated.values()) if rated else None
