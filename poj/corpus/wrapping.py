"""Mend words that were broken at a hyphen to fit a printed line."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

_HYPHENS = ("-", "\u2010", "\u2011", "\xad")
_LATIN = "A-Za-z\xc0-\u024f\u1e00-\u1eff"
_BROKEN = rf"[{_LATIN}\u0300-\u036f\u207f\u1d3a·][0-9]?(?:--?|[\u2010\u2011\xad])$"
_REST = rf"\s*([{_LATIN}][^\s\u2e80-\U0003ffff]*) *"
_UNSPACED = r"[\u2e80-\U0003ffff]"


def is_wrapped(above: str, below: str) -> bool:
    """Say whether two lines join with no space: after a word's hyphen, or between characters."""
    if rest := re.match(_REST, below):
        # In a list of prefixes, the next word ends in a hyphen too.
        return bool(re.search(_BROKEN, above[-5:])) and not rest[1].endswith(_HYPHENS)
    return bool(re.fullmatch(_UNSPACED * 2, above[-1:] + below[:1]))


def unwrapped(batches: Iterable[list[str]]) -> Iterator[list[str]]:
    """Move the rest of each such word up: `tiān-` over `iánn hó` gives `tiān-iánn`, `hó`."""
    held: list[str] = []
    for batch in batches:
        lines = held + batch
        broken = [index for index, line in enumerate(lines) if line.rstrip().endswith(_HYPHENS)]
        held = lines[-1:] if broken[-1:] == [len(lines) - 1] else []
        for index in broken[: len(broken) - len(held)]:
            start, rest = lines[index].rstrip(), re.match(_REST, lines[index + 1])
            if rest and is_wrapped(start, lines[index + 1]):
                lines[index : index + 2] = start + rest[1], lines[index + 1][rest.end() :]
        if held:
            held = [lines.pop()]
        if lines:
            yield lines
    if held:
        yield held
