"""Text classifiers: train them in Keras, and predict on their exported graphs."""

from typing import TYPE_CHECKING

from poj.lazy import exports

if TYPE_CHECKING:
    from poj.classifier.comparison import compare_classifiers as compare_classifiers
    from poj.classifier.evaluation import Evaluation as Evaluation
    from poj.classifier.model import Classifier as Classifier
    from poj.classifier.model import Prediction as Prediction
    from poj.classifier.model import load_classifier as load_classifier
    from poj.classifier.training import train_classifier as train_classifier

__all__, __getattr__ = exports(
    __name__,
    {
        "comparison": "compare_classifiers",
        "evaluation": "Evaluation",
        "model": "Classifier Prediction load_classifier",
        "training": "train_classifier",
    },
)
