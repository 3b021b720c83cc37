"""Builds the models of accents, names and tone sandhi."""
