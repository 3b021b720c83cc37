"""Text classifiers: train them in Keras, and predict on their exported graphs."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
