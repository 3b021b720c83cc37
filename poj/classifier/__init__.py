"""Text classifiers: train them in Keras, and predict on their exported graphs.

Nothing is imported here, so that the command line can read `recipe` without loading NumPy.
"""
