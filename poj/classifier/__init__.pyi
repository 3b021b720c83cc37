from .comparison import compare_classifiers as compare_classifiers
from .evaluation import Evaluation as Evaluation
from .model import Classifier as Classifier
from .model import Prediction as Prediction
from .model import load_classifier as load_classifier
from .training import train_classifier as train_classifier
