"""Build the shipped review classifier."""
