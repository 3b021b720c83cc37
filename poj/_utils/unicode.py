"""Unicode normalisation that takes linear time on any text."""

from __future__ import annotations

import re
import unicodedata
from typing import Literal

_PIECE = 256
_PILE = re.compile(rf"(\W{{{_PIECE}}})")  # Combining marks are among the `\W`.


def normalize(form: Literal["NFC", "NFD", "NFKC"], text: str) -> str:
    """Reordering marks takes quadratic time, so a pile of them is normalised in pieces."""
    if len(text) <= _PIECE:
        return unicodedata.normalize(form, text)
    return "".join(unicodedata.normalize(form, piece) for piece in _PILE.split(text))
