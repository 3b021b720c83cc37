"""Commands that rebuild the shipped models from the public corpora."""
