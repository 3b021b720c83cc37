"""Tell Tâi-lô from POJ by the letters in which they differ."""

from __future__ import annotations

import re
from typing import NamedTuple

from poj._utils.cache import Memo
from poj._utils.unicode import normalize
from poj.orthography import tables

TONE_MARK = re.compile(f"[{''.join(tables.TONE_OF_MARK)}]")
# Each difference, as Tâi-lô and as POJ write it. With digits, both may have `nn` and `oo`.
_DIFFERENCES = (
    ("(?i:ts(?=[hie]))", "(?i:ch(?=[hie]))"),
    ("(?i:ts(?![hie]))", "(?i:ch(?![hie]))"),
    ("(?i:u[ae])", "(?i:o[ae])"),
    ("(?i:i(?:ng|k)(?![a-z]))", "(?i:e(?:ng|k)(?![a-z]))"),
    ("(?i:oo)(?![a-z]*[1-9])", "(?i:ou)|[\u0358\u0324]"),
    ("(?i:[aeiou]nn)(?![a-z]*[1-9])", "ⁿ|[a-z]N"),
)


class Sign(NamedTuple):
    """One of the differences, by its number, and the side of it that a spelling takes."""

    difference: int
    is_poj: bool


_PATTERNS = {
    Sign(number, bool(side)): re.compile(pattern)
    for number, sides in enumerate(_DIFFERENCES)
    for side, pattern in enumerate(sides)
}


def _signs(word: str) -> tuple[Sign, ...]:
    letters = TONE_MARK.sub("", normalize("NFD", word))
    return tuple(sign for sign, pattern in _PATTERNS.items() if pattern.search(letters))


SIGNS = Memo(_signs)


def leaning_to_poj(text: str) -> int:
    """Count the signs of POJ, less those of Tâi-lô.

    >>> leaning_to_poj("chin hó-khòaⁿ"), leaning_to_poj("tsin hó"), leaning_to_poj("lí hó")
    (3, -1, 0)
    """
    return sum(2 * sign.is_poj - 1 for word in text.split() for sign in SIGNS[word])
