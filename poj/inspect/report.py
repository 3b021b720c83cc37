"""The page that shows how a classifier's training went."""

from __future__ import annotations

import io
import re
from base64 import b64encode
from collections.abc import Sequence
from datetime import date
from itertools import count
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from poj._utils.privacy import without_private
from poj._utils.storage import StrPath
from poj.inspect.pages import render_page, write_page
from poj.inspect.projection import COLOURS

if TYPE_CHECKING:
    from poj.classifier.evaluation import Evaluation
    from poj.classifier.history import Epoch
    from poj.classifier.model import Classifier

_TITLE = "Training report"
# In digits, each column taking one more than its widest number.
_MATRIX_WIDTH = 84
_ROOM_FOR_NAMES = 36
_MIX_UPS = 5
_QUOTATION = re.compile(r"""(?<=such as )['"].*['"](?= \()""")


def report_path(model: Path) -> Path:
    """Name the report beside a model: `NAME-report.html`, numbered if another file is so named."""
    stem = f"{model.expanduser().resolve()}-report"
    paths = (Path(f"{stem}-{number}.html" if number > 1 else f"{stem}.html") for number in count(1))
    return next(path for path in paths if not path.exists() or _is_report(path))


def _is_report(path: Path) -> bool:
    start = path.read_bytes()[:1000] if path.is_file() else b""
    return f"<title>{_TITLE}</title>".encode() in start and b"script-src 'sha256-" in start


def write_report(
    classifier: Classifier,
    path: StrPath,
    evaluation: Evaluation | None = None,
    *,
    trained_on: str = "",
    scored_on: str = "",
) -> None:
    """Write an HTML page of scores, learning curves, the confusion matrix and every mistake.

    Args:
        classifier: the model to report on.
        path: the file to write. It quotes the texts that the model got wrong, without their
            e-mail addresses, links and long numbers.
        evaluation: the scores to show. Default: those of the texts held out in training.
        trained_on: the name of the training data, such as its file's.
        scored_on: the name of the texts that were scored, if they are not the training data.
    """
    history, evaluation = classifier.history, evaluation or classifier.held_out
    scored = (epoch for epoch in history if epoch.held_out_loss is not None)
    kept = min(scored, key=attrgetter("held_out_loss"), default=None)  # As early stopping chose.
    page = render_page(
        "report.html",
        title=_TITLE,
        classifier=classifier,
        evaluation=evaluation,
        trained_on=trained_on,
        scored_on=scored_on,
        written=date.today().isoformat(),
        matrix=evaluation and _matrix(evaluation),
        scores=evaluation and _scores(evaluation),
        notes=[
            _QUOTATION.sub(lambda one: without_private(one[0]), note) for note in classifier.notes
        ],
        without_private=without_private,
        kept=kept,
        curves={name: _curve(history, name, kept) for name in ("loss", "accuracy") if history},
    )
    write_page(path, page)


def _scores(evaluation: Evaluation) -> list[dict[str, Any]]:
    """A measure that would divide by zero is None, since 0.00 reads as a failure."""
    rows = []
    for column, score in enumerate(evaluation.scores):
        is_given = any(row[column] for row in evaluation.confusion)
        measures = [
            score.precision if is_given else None,
            score.recall if score.texts else None,
            score.f1 if is_given or score.texts else None,
        ]
        rows.append(score._asdict() | {"measures": measures, "is_given": is_given})
    return rows


def _matrix(evaluation: Evaluation) -> dict[str, Any]:
    """Lay the confusion matrix out so that no column falls off a desktop's screen or a sheet."""
    from rich.cells import cell_len

    columns, counts = evaluation.columns, evaluation.confusion
    widths = [cell_len(str(name)) for name in columns]
    digits = len(str(max(map(max, counts))))
    blocks = -(-len(columns) * (max(digits, 2) + 1) // _MATRIX_WIDTH)
    pairs = [
        (evaluation.labels[truth], columns[column], texts)
        for truth, row in enumerate(counts)
        for column, texts in enumerate(row)
        if texts and column != truth
    ]
    return {
        "is_numbered": max(widths) > max(digits, 2) and sum(widths) > _ROOM_FOR_NAMES,
        "blocks": [block.tolist() for block in np.array_split(range(len(columns)), blocks)],
        "mix_ups": sorted(pairs, key=lambda pair: -pair[2])[:_MIX_UPS],
    }


def _curve(history: Sequence[Epoch], measure: str, kept: Epoch | None) -> str:
    """Return an SVG picture as a data address."""
    from matplotlib import style
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    lines = [("training", measure, "o-"), ("held out", f"held_out_{measure}", "s--")]
    picture = io.BytesIO()
    with style.context(["default", {"axes.spines.top": False, "axes.spines.right": False}]):
        figure = Figure(figsize=(4.6, 3), layout="constrained")
        axes = figure.subplots()
        for (label, field, dashes), colour in zip(lines, COLOURS, strict=False):
            values = [getattr(epoch, field) for epoch in history]
            if None not in values:
                epochs = [epoch.epoch for epoch in history]
                axes.plot(epochs, values, dashes, label=label, color=colour, markersize=4)
        if kept:
            axes.axvline(kept.epoch, color="#59636e", linestyle=":", label="epoch kept")
        axes.set(xlabel="Epoch", ylabel=measure.capitalize())
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.grid(alpha=0.25)
        axes.legend(frameon=False)
        figure.savefig(picture, format="svg")
    return f"data:image/svg+xml;base64,{b64encode(picture.getvalue()).decode()}"
