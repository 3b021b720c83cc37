"""Sparse features of an analysis, TF-IDF and BM25 over them, and a quantised matrix."""
