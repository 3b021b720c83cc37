"""Measure word vectors: by synonyms, rated pairs and analogies, and against another model."""
