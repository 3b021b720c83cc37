"""Read texts a second time, wholly in characters: only so can folk spelling be judged in Hàn-lô."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import accumulate, chain, pairwise

from poj.reader import units as unit
from poj.reader.analysis import Analysis
from poj.reader.units import Array

Analyze = Callable[[Iterable[str]], Analysis]


def reread(
    analysis: Analysis, numbers: list[int], analyze: Analyze, choose: Callable[[Analysis], Array]
) -> Array:
    """Return each unit's character as `choose` gives it, from these texts' lines read again."""
    characters = choose(analysis).copy()
    if not numbers:
        return characters
    lines = [text.split("\n") for text in map(analysis.han().__getitem__, numbers)]
    again = analyze(chain(*lines))
    chosen, edges = choose(again), again.bounds[[0, *accumulate(map(len, lines))]]
    for number, span in zip(numbers, pairwise(edges), strict=True):
        ours = _in_words(analysis, *analysis.bounds[number : number + 2])
        if len(ours) == len(theirs := _in_words(again, *span)):
            is_han = again.units.kinds[theirs] == unit.HAN
            characters[ours[is_han]] = chosen[theirs[is_han]]
    return characters


def _in_words(analysis: Analysis, first: int, end: int) -> Array:
    places: Array = first + (analysis.units.kinds[first:end] >= unit.NUMBER).nonzero()[0]
    return places
