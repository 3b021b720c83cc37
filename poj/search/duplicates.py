"""Find near-duplicates in any script: MinHash LSH proposes pairs, and `likeness` decides."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from poj._utils.arrays import Integers
from poj._utils.numbering import factorize
from poj.errors import InputError
from poj.features.hashing import Keys, mixed
from poj.features.terms import run_starts, runs
from poj.reader import units as unit
from poj.search.likeness import likeness
from poj.search.wording import IN_HAN, Wording, wordings

LOWEST_THRESHOLD = 0.7
_BANDS, _HASHES_PER_BAND = 24, 3


class Duplicate(NamedTuple):
    """The text at `index` repeats the earlier one at `original`."""

    index: int  # type: ignore[assignment]
    original: int
    score: float
    text: str
    original_text: str


def find_duplicates(texts: Sequence[str], threshold: float) -> list[Duplicate]:
    """Match each text with the earliest one that it repeats and that is no repeat itself."""
    if not LOWEST_THRESHOLD <= threshold <= 1:
        raise InputError(f"`threshold` must be from {LOWEST_THRESHOLD} to 1, not {threshold}.")
    if not texts:
        return []
    read, signatures = _read(texts)
    compared = np.flatnonzero([any(one) for one in read])
    found: dict[int, Duplicate] = {}
    # `tsi̍t-bu̍t` may repeat as 食物 or as 植物, but not as both: the first in characters decides.
    in_han: dict[int, Wording] = {}
    for later, earlier in _candidates(signatures, compared):
        if later in found:
            continue
        original = found[earlier].original if earlier in found else earlier
        score = likeness(read[original], read[later], threshold)
        if score and read[later].scripts.count(IN_HAN) > read[original].scripts.count(IN_HAN):
            words = read[later]._replace(pictures=(), links=())
            score *= bool(likeness(in_han.setdefault(original, words), words, threshold))
        if score:
            found[later] = Duplicate(later, original, score, texts[later], texts[original])
    return list(found.values())


def _read(texts: Sequence[str]) -> tuple[list[Wording], Keys]:
    read: list[Wording] = []
    signatures = []
    for batch in wordings(texts):
        read += batch
        bounds = np.cumsum([0, *(len(one.sounds) for one in batch)])
        sides = (one.sounds for one in batch), (one.characters for one in batch)
        signatures.append(
            np.vstack([_signatures(unit.points_of("".join(side)), bounds) for side in sides])
        )
    # Form letters crowd MinHash's buckets, so exact repeats get buckets of their own.
    by_sound, _ = factorize((one.sounds, one.pictures, one.links) for one in read)
    by_characters, _ = factorize((one.characters, one.pictures, one.links) for one in read)
    return read, np.vstack([np.hstack(signatures), np.array([by_sound, by_characters], np.uint64)])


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
        starts, sizes = runs(band[order])
        firsts = order[starts].repeat(sizes)
        follows = order != firsts
        pairs += [(order * count + others)[follows] for others in (firsts, np.roll(order, 1))]
    # Each pair is one number, later * count + earlier, so that sorting orders and groups them.
    packed = np.sort(np.concatenate(pairs))
    return (divmod(pair, count) for pair in packed[run_starts(packed)].tolist())
