"""poj's tokenising as a Keras layer. Importing this lets Keras load the models that hold one."""

from poj.keras.text_vectorization import TextVectorization

__all__ = ["TextVectorization"]
