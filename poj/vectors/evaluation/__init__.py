"""Measure word vectors: against synonyms, and against another model."""
