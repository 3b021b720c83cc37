"""Sentence vectors: the model, and its contrastive training."""
