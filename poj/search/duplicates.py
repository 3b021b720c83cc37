"""Find near-duplicates in any script: MinHash LSH proposes pairs, and edit distance decides."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from poj._utils.arrays import Integers
from poj.errors import InputError
from poj.features.hashing import Keys, mixed
from poj.features.terms import analyses, run_starts
from poj.reader import units as unit
from poj.reader.analysis import Analysis

LOWEST_THRESHOLD = 0.7
_BANDS, _HASHES_PER_BAND = 24, 3
# The share of syllables that the reader may hear differently in two spellings of one text.
_MISREAD = 0.25
_FREE_POINTS = range(0x40000, 0xC0000)


class Duplicate(NamedTuple):
    """The text at `index` repeats the earlier one at `original`."""

    index: int  # type: ignore[assignment]
    original: int
    score: float
    text: str
    original_text: str


class _Reading(NamedTuple):
    """A text with one code point for each syllable: its sound, and its character."""

    sounds: str
    characters: str


def find_duplicates(texts: Sequence[str], threshold: float) -> list[Duplicate]:
    """Match each text with the earliest one that it repeats and that is no repeat itself."""
    if not LOWEST_THRESHOLD <= threshold <= 1:
        raise InputError(f"`threshold` must be from {LOWEST_THRESHOLD} to 1, not {threshold}.")
    if not texts:
        return []
    readings, signatures = _read(texts)
    worded = np.flatnonzero([bool(reading.sounds) for reading in readings])
    found: dict[int, Duplicate] = {}
    for later, earlier in _candidates(signatures, worded):
        if later in found:
            continue
        original = found[earlier].original if earlier in found else earlier
        score = _likeness(readings[original], readings[later], threshold)
        if score >= threshold:
            found[later] = Duplicate(later, original, score, texts[later], texts[original])
    return list(found.values())


def _read(texts: Sequence[str]) -> tuple[list[_Reading], Keys]:
    readings, signatures = [], []
    foreign: dict[str, int] = {}
    for analysis in analyses(texts):
        sounds, characters, bounds = _spelled(analysis, foreign)
        both = unit.text_of(sounds), unit.text_of(characters)
        readings += [
            _Reading(both[0][start:end], both[1][start:end])
            for start, end in pairwise(bounds.tolist())
        ]
        signatures.append(np.vstack([_signatures(one, bounds) for one in (sounds, characters)]))
    return readings, np.hstack(signatures)


def _spelled(analysis: Analysis, foreign: dict[str, int]) -> tuple[Integers, Integers, Integers]:
    """Return every unit's sound and character, and where each text's units start.

    A number or foreign word gets a code point from `foreign`, in Unicode's empty planes.
    """
    syllables = analysis.words("syllable")
    characters, sounds = analysis.usual[syllables.firsts].T
    (places,) = (analysis.units.kinds[syllables.firsts] < unit.HAN).nonzero()
    numbers = [foreign.setdefault(syllables.norms[place], len(foreign)) for place in places]
    points = _FREE_POINTS.start + np.array(numbers, int) % len(_FREE_POINTS)
    sounds[places] = characters[places] = points
    return sounds, characters, syllables.bounds


def _signatures(points: Integers, bounds: Integers) -> Keys:
    """MinHash over pairs of syllables: the more two texts share, the more of their bands agree."""
    worded = np.diff(bounds) > 0
    starts = bounds[:-1][worded]
    before = np.roll(points, 1).astype(np.uint64)
    before[starts] = 0
    hashes = before << np.uint64(21) | points.astype(np.uint64)
    bands = np.zeros((_BANDS // 2, len(worded)), np.uint64)
    for band in bands:
        for _ in range(_HASHES_PER_BAND):
            hashes = mixed(hashes)
            band[worded] = mixed(band[worded]) ^ np.minimum.reduceat(hashes, starts)
    return bands


def _candidates(signatures: Keys, texts: Integers) -> Iterator[tuple[int, int]]:
    """Pair a text with the first and the latest before it in each bucket: a linear number."""
    pairs, count = [], signatures.shape[1]
    for band in signatures:
        order = texts[np.argsort(band[texts], kind="stable")]
        starts = run_starts(band[order])
        firsts = order[starts].repeat(np.diff(starts, append=len(order)))
        follows = order != firsts
        pairs += [(order * count + others)[follows] for others in (firsts, np.roll(order, 1))]
    # Each pair is one number, later * count + earlier, so that sorting orders and groups them.
    packed = np.sort(np.concatenate(pairs))
    return (divmod(pair, count) for pair in packed[run_starts(packed)].tolist())


def _likeness(first: _Reading, second: _Reading, threshold: float) -> float:
    """The share of syllables that need no edit. Two agree if their sounds or characters do."""
    longest = max(len(first.sounds), len(second.sounds))
    most_edits = int(longest * (1 - threshold + _MISREAD)) + 1
    distance = Levenshtein.distance(
        first.sounds, second.sounds, score_cutoff=most_edits, score_hint=1
    )
    if distance > most_edits:
        return 0.0
    edits = sum(
        edit.tag != "replace" or first.characters[edit.src_pos] != second.characters[edit.dest_pos]
        for edit in Levenshtein.editops(first.sounds, second.sounds, score_hint=distance)
    )
    return (longest - edits) / longest
