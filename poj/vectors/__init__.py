"""Word vectors: train them, query them and exchange them with other tools."""

from poj.vectors.changes import Change, changed_words
from poj.vectors.core import Neighbor, Vectors
from poj.vectors.folder import read_embedding, read_words, write_embedding
from poj.vectors.loading import load_vectors
from poj.vectors.next_word import NextWordModel
from poj.vectors.synonyms import SynonymScore, evaluate_synonyms, read_synonyms
from poj.vectors.training import train_vectors
from poj.vectors.translating import Translation
from poj.vectors.word_ids import FIRST_WORD_ID, PADDING_ID, UNKNOWN_ID, Encoder

__all__ = [
    "FIRST_WORD_ID",
    "PADDING_ID",
    "UNKNOWN_ID",
    "Change",
    "Encoder",
    "Neighbor",
    "NextWordModel",
    "SynonymScore",
    "Translation",
    "Vectors",
    "changed_words",
    "evaluate_synonyms",
    "load_vectors",
    "read_embedding",
    "read_synonyms",
    "read_words",
    "train_vectors",
    "write_embedding",
]
