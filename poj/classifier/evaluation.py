"""Scores of predicted labels against true ones."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from html import escape
from typing import Any, NamedTuple

import numpy as np

from poj.classifier.spans import Array
from poj.display import Records, html_table, text_table

NO_LABEL = "(no label)"
_MISTAKES_KEPT = 20


class LabelScore(NamedTuple):
    label: str
    precision: float
    recall: float
    f1: float
    texts: int


class Mistake(NamedTuple):
    label: str
    predicted: str
    probability: float
    text: str


@dataclass(frozen=True)
class Evaluation:
    """How a classifier did on labelled texts. A text that got no label counts as wrong.

    `interval` is the 95% Wilson interval of the accuracy, and `baseline` the accuracy of always
    giving the commonest label. `confusion[i][j]` counts texts of `labels[i]` that were called
    `columns[j]`. `mistakes` are the most confident ones. `mean_error` is in stars, for ratings.
    """

    texts: int
    accuracy: float
    interval: tuple[float, float]
    baseline: float
    macro_f1: float
    calibration_error: float
    mean_error: float | None
    scores: Records[LabelScore]
    labels: list[str]
    columns: list[str]
    confusion: list[list[int]]
    mistakes: Records[Mistake]

    @property
    def summary(self) -> str:
        low, high = self.interval
        stars = "" if self.mean_error is None else f", mean error {self.mean_error:.2f} stars"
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
        return ["true \\ predicted", *self.columns], rows

    def __str__(self) -> str:
        return f"{self.summary}\n\n{self.scores}\n\n{text_table(*self._confusion_table())}"

    def _repr_html_(self) -> str:
        tables = self.scores._repr_html_() + html_table(*self._confusion_table())
        return f"<p>{escape(self.summary)}</p>{tables}"


def score_predictions(
    texts: Sequence[str],
    truth: Sequence[str],
    probabilities: Array,
    labels: Sequence[str],
    is_rating: bool = False,
) -> Evaluation:
    """Score one row of probabilities for each text. A row of NaN is a text with no label."""
    from scipy.stats import binomtest

    confidence = np.nan_to_num(probabilities.max(axis=1))
    chosen = np.where(confidence > 0, probabilities.argmax(axis=1), len(labels))
    predicted = [[*labels, NO_LABEL][index] for index in chosen]
    right = np.array([one == other for one, other in zip(truth, predicted, strict=True)])
    names = list(dict.fromkeys([*labels, *sorted(set(truth))]))
    columns = names + [NO_LABEL] * (not confidence.all())
    pairs = Counter(zip(truth, predicted, strict=True))
    scores = _label_scores(truth, predicted, names)
    interval = binomtest(int(right.sum()), len(right)).proportion_ci(method="wilson")
    wrong = [row for row in np.argsort(-confidence, kind="stable") if not right[row]]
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
            Mistake(truth[row], predicted[row], float(confidence[row]), texts[row])
            for row in wrong[:_MISTAKES_KEPT]
        ),
    )


def _label_scores(
    truth: Sequence[str], predicted: Sequence[str], names: Sequence[str]
) -> Records[LabelScore]:
    from sklearn.metrics import precision_recall_fscore_support

    table = precision_recall_fscore_support(
        truth, predicted, labels=names, average=None, zero_division=0
    )
    return Records(
        LabelScore(name, float(precision), float(recall), float(f1), int(texts))
        for name, precision, recall, f1, texts in zip(names, *table, strict=True)
    )


def _calibration_error(confidence: Array, right: Array) -> float:
    """The mean gap between confidence and accuracy, over ten bands of confidence."""
    gaps = np.bincount((confidence * 10).astype(int).clip(max=9), confidence - right)
    return float(np.abs(gaps).sum() / len(right))


def _mean_error(pairs: Counter[tuple[str, str]], labels: Sequence[str]) -> float | None:
    rated = {pair: count for pair, count in pairs.items() if set(pair) <= set(labels)}
    total = sum(abs(float(one) - float(other)) * count for (one, other), count in rated.items())
    return total / sum(rated.values()) if rated else None
