"""The Keras networks: their architectures, training and export, and the fitted part."""
