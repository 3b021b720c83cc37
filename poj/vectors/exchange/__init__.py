"""Import and export: other tools' files, gensim and Keras."""

from typing import Literal

ExportFormat = Literal["word2vec", "word2vec-binary", "glove", "projector"]
