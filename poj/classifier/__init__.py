"""Text classifiers: train them in Keras, and predict on their exported graphs."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from poj.classifier.comparison import compare_classifiers
    from poj.classifier.evaluation import Evaluation
    from poj.classifier.model import Classifier, Prediction, load_classifier
    from poj.classifier.training import train_classifier

__all__ = [
    "Classifier",
    "Evaluation",
    "Prediction",
    "compare_classifiers",
    "load_classifier",
    "train_classifier",
]

_HOMES = {
    "compare_classifiers": "comparison",
    "Evaluation": "evaluation",
    "train_classifier": "training",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command line can read `recipe` without loading NumPy."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'model')}"), name)
