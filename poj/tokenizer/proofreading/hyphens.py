"""Find words that are written apart, phrases written as one word, and a missing `--`."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from poj.orthography.problems import Finding
from poj.reader import codes
from poj.reader import units as unit
from poj.reader.analysis import Analysis
from poj.reader.learned.segmenter import STEPS_PER_NAT
from poj.reader.units import Array
from poj.speech.neutral import is_neutral, neutral_candidates
from poj.speech.tagger import load_model
from poj.tokenizer.proofreading.draft import Draft, is_habit
from poj.tokenizer.variants import Span

# All in nats. Writers disagree on much, so only what the segmenter is very sure of is reported.
_BOND, _LEAST_BOND, _LEAST_USES = 5.0, 2.0, 10
_CUT, _FURTHER_CUT = -5.0, -1.5
_NEUTRAL = 2.0
_CLEAR = 1.0  # past any of these


def findings(draft: Draft) -> Iterator[Finding]:
    (kept,) = (~draft.analysis.neutral_signs).nonzero()
    bonds = np.zeros(len(draft.units.kinds))
    bonds[kept] = draft.stages.segmenter.scores(draft.analysis.characters[kept]) / STEPS_PER_NAT
    yield from _written_apart(draft, bonds.tolist())
    yield from _written_as_one(draft, bonds.tolist())
    yield from _unmarked_neutral(draft)


def _runs(draft: Draft, bonds: list[float]) -> Iterator[list[Span]]:
    """Yield the runs of words, a space apart, that the segmenter would join."""
    run: list[Span] = []
    for first, end in [*draft.romanised_words, (0, 0)]:
        if run and run[-1][1] == first and bonds[first] > _LEAST_BOND and draft.gap(first) == " ":
            run.append((first, end))
            continue
        if len(run) > 1:
            yield run
        run = [(first, end)]


def _written_apart(draft: Draft, bonds: list[float]) -> Iterator[Finding]:
    def uses(first: int, end: int) -> float:
        return draft.stages.lexicon.count(draft.spoken[first:end])

    for run in _runs(draft, bonds):
        done = 0
        for words in [run] if uses(run[0][0], run[-1][1]) else pairwise(run):
            first, end = words[0][0], words[-1][1]
            if first < done or uses(first, end) < _LEAST_USES:
                continue
            if any(draft.is_name(start) for start, _ in words[1:]):
                continue
            # A part that is seldom a word by itself speaks for joining.
            boundness = math.log(uses(first, end) / (1 + min(uses(*word) for word in words)))
            odds = min(bonds[start] for start, _ in words[1:]) + boundness
            if odds > _BOND:
                meant, done = "-".join(draft.source(*word) for word in words), end
                yield draft.finding(first, end, "hyphenation", [meant], odds > _BOND + _CLEAR)


def _written_as_one(draft: Draft, bonds: list[float]) -> Iterator[Finding]:
    phrases = [
        (first, end, cuts)
        for first, end in draft.romanised_words
        if end - first > 1 and min(bonds[first + 1 : end]) < _CUT
        if (cuts := _cuts(draft, first, end, bonds))
    ]
    neutral = _neutral_when_cut(draft, [cut for *_, cuts in phrases for cut in cuts])
    for first, end, cuts in phrases:
        words = [draft.source(*word) for word in pairwise([first, *cuts, end])]
        links = ["--" if cut in neutral else " " for cut in cuts]
        meant = "".join(map(str.__add__, words, [*links, ""]))
        is_clear = max(bonds[cut] for cut in cuts) < _CUT - _CLEAR
        yield draft.finding(first, end, "hyphenation", [meant], is_clear)


def _cuts(draft: Draft, first: int, end: int, bonds: list[float]) -> list[int]:
    """Return where an unknown word parts into known ones, unless it is a name or an idiom."""
    word, count = draft.spoken[first:end], draft.stages.lexicon.count
    is_idiom = len(word) == 4 and len(set(codes.without_tones(word))) < 4
    if count(word) or is_idiom or draft.is_name(first):
        return []
    cuts = [place for place in range(first + 1, end) if bonds[place] < _FURTHER_CUT]
    words = (draft.spoken[start:stop] for start, stop in pairwise([first, *cuts, end]))
    return cuts if all(map(count, words)) and all(draft.gap(cut) == "-" for cut in cuts) else []


def _neutral_when_cut(draft: Draft, cuts: list[int]) -> set[int]:
    """Read the lines again with spaces at these units, and return those that are then neutral."""
    lines: dict[int, list[str]] = {}
    places = []
    for cut in cuts:
        line = int(draft.lines[cut])
        column = int(draft.units.starts[cut]) - draft.analysis.offsets[line]
        if line not in lines:
            lines[line] = list(draft.analysis.texts[line])
        lines[line][column - 1] = " "
        places.append((len(lines) - 1, column))
    if not lines:
        return set()
    again = draft.tokenizer.analyze(map("".join, lines.values()))
    starts = set(again.units.starts[is_neutral(again)].tolist())
    both = zip(cuts, places, strict=True)
    return {cut for cut, (line, column) in both if again.offsets[line] + column in starts}


def _neutral_odds(analysis: Analysis) -> Array:
    model, odds = load_model(), np.zeros(len(analysis.units.kinds))
    clauses, positions, places = neutral_candidates(model, analysis, guess_romanised=True)
    if len(places):
        odds[places] = model.neutral.scores(clauses, positions) / STEPS_PER_NAT
    return odds


def _unmarked_neutral(draft: Draft) -> Iterator[Finding]:
    odds = _neutral_odds(draft.analysis) * (draft.units.kinds == unit.SYLLABLE) * draft.shows_tones
    is_sure, marked = (odds > _NEUTRAL).tolist(), draft.analysis.neutral
    lacking = [
        (before, word)
        for before, word in pairwise(draft.romanised_words)
        if is_sure[word[0]] and before[1] == word[0] == word[1] - 1 and draft.gap(word[0]) == " "
        # One `--` may serve a whole stretch.
        if not (marked[before[0]] or is_sure[before[0]])
    ]
    if not is_habit(len(lacking), len(draft.analysis.marked_neutral)):
        for before, word in lacking:
            meant = f"{draft.source(*before)}--{draft.source(*word)}"
            is_clear = bool(odds[word[0]] > _NEUTRAL + _CLEAR)
            yield draft.finding(before[0], word[1], "hyphenation", [meant], is_clear)
