"""Build the shipped sentence model: `python -m scripts.sentences`."""
