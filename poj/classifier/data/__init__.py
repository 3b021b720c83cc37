"""Labelled texts: their checks, their labels and their splits."""
