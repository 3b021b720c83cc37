"""Read texts a second time, wholly in characters: only so can folk spelling be judged in Hàn-lô."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, pairwise

from poj.orthography.scan import has_han
from poj.reader import units as unit
from poj.reader.analysis import Analysis
from poj.reader.units import Array

Analyze = Callable[[Iterable[str]], Analysis]


def reread(
    analysis: Analysis, numbers: list[int], analyze: Analyze, choose: Callable[[Analysis], Array]
) -> Array:
    """Return each unit's character as `choose` gives it, from these texts' lines read again."""
    characters = choose(analysis).copy()
    if not (lines := list(_lines_with_han(analysis, numbers))):
        return characters
    again = analyze(line for line, _ in lines)
    chosen = choose(again)
    for (_, ours), span in zip(lines, pairwise(again.bounds), strict=True):
        if len(ours) == len(theirs := _in_words(again, *span)):
            is_han = again.units.kinds[theirs] == unit.HAN
            characters[ours[is_han]] = chosen[theirs[is_han]]
    return characters


def _lines_with_han(analysis: Analysis, numbers: list[int]) -> Iterator[tuple[str, Array]]:
    """Yield each such line wholly in characters, with the units of its words."""
    in_characters = analysis.han() if numbers else []
    for number in numbers:
        written, lines = analysis.texts[number].split("\n"), in_characters[number].split("\n")
        offsets = accumulate((len(one) + 1 for one in written), initial=analysis.offsets[number])
        spans = pairwise(analysis.units.starts.searchsorted([*offsets]))
        for old, line, span in zip(written, lines, spans, strict=True):
            if has_han(old):
                yield line, _in_words(analysis, *span)


def _in_words(analysis: Analysis, first: int, end: int) -> Array:
    places: Array = first + (analysis.units.kinds[first:end] >= unit.NUMBER).nonzero()[0]
    return places
