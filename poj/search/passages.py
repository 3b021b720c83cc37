"""Cut long texts into passages of a few sentences."""

from __future__ import annotations

import re
from collections.abc import Iterator

# A passage is measured in UTF-8 bytes, of which a syllable takes three to five in any script.
_SHORTEST, _LONGEST = 160, 400
# From the best place to cut to the worst. Each match ends where the next passage starts.
_CUTS = [
    re.compile(pattern)
    for pattern in (
        r"""[。！？]+[」』”）]*\s*|[.!?]["”’)]*\s+|\n\s*\n\s*""",
        r"[，；：、]\s*|[,;:]\s+|\n\s*",
        r"\s+",
        r".*[!-,/:-@\u2e80-\U0003ffff]",  # The last character or sign, so that no word is split.
    )
]


def passage_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each passage. Together they are the text, even an empty one.

    >>> list(passage_spans("這齣電影真好看。" * 20))
    [(0, 56), (56, 160)]
    """
    start = 0
    while 4 * (len(text) - start) > _LONGEST:
        window = text[start : start + _LONGEST + 1]
        size = len(window.encode("utf-8", "replace"))
        if size <= _LONGEST:
            break
        earliest, latest = (start + len(window) * limit // size for limit in (_SHORTEST, _LONGEST))
        found = next(filter(None, (cut.search(text, earliest, latest) for cut in _CUTS)), None)
        end = found.end() if found else latest
        yield start, end
        start = end
    yield start, len(text)
