"""poj's models as steps of a scikit-learn pipeline."""

from poj.sklearn.analyzer import Analyzer
from poj.sklearn.classifier import Classifier
from poj.sklearn.embedder import Embedder

__all__ = ["Analyzer", "Classifier", "Embedder"]
