"""Rebuild the models that read Han text and restore tones."""
