"""Written Taiwanese Hokkien: one word is one token, however it is written."""

import lazy_loader

__version__ = "0.3.0"

# The public names are listed in __init__.pyi, and each is imported on first use.
__getattr__, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)
# `from poj import *` must not replace the caller's own `inspect`, `sklearn` or `vectors`.
_MODULES = (
    "classifier corpus errors inspect keras orthography search server sklearn tokenizer vectors"
)
__all__ = sorted(set(_names) - set(_MODULES.split()))
