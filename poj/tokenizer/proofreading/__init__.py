"""Report where a text differs from what the reader takes it to mean, and mend it."""

from poj.tokenizer.proofreading.core import Proofreader, check, fix

__all__ = ["Proofreader", "check", "fix"]
