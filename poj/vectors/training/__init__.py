"""Train word vectors: Word2Vec, FastText and the next-word model."""
