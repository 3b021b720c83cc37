"""Turn the channels round: list the standard characters that each typed one may stand for."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import chain

import numpy as np

from poj.reader.learned.archive import text_array
from poj.reader.learned.folk import CHANNEL_STEPS_PER_NAT
from poj.reader.learned.folk_gate import pair_hashes
from poj.reader.learned.hashing import Alphabet
from poj.reader.units import Array, points_of
from scripts.reader.folk.channel import Channel
from scripts.reader.folk.sounds import mandarin_readings, zhuyin_of
from scripts.reader.folk.spellings import listed_spellings
from scripts.reader.folk.texts import FolkTexts
from scripts.reader.packing import hash_table

_MOST_BORROWED, _MOST_BY_EAR = 8, 24
_COMMON_PAIR = 5  # uses in standard Hokkien and Mandarin
_LEAST_SHARE = 3e-4  # of the likeliest candidate's chance
_RARITY = 0.6  # Context can vouch for a rare character, so its frequency counts less than in full.


def _candidates(
    channel: Channel, characters: str, uses: Mapping[str, int], most: int
) -> list[dict[str, float]]:
    """A typed character may always be itself."""
    sources: dict[str, dict[str, float]] = defaultdict(dict)
    for standard, chances in channel.items():
        for typed, chance in chances.items():
            sources[typed][standard] = chance
    rows = []
    for typed in characters:
        chances = sources[typed]
        worth = Counter({key: p * uses[key] ** _RARITY for key, p in chances.items()})
        least = max(worth.values(), default=0) * _LEAST_SHARE
        kept = {key: chances[key] for key, value in worth.most_common(most) if value >= least}
        rows.append(kept | {typed: chances.get(typed, 1.0)})
    return rows


def listed_pairs(texts: FolkTexts, alphabet: Alphabet) -> dict[str, Array]:
    """Map each pair of characters in a listed spelling to the pair that it usually stands for."""
    meant: Channel = defaultdict(lambda: defaultdict(float))
    for typed, standard, *_ in listed_spellings():
        for start in range(len(typed) - 1):
            meant[typed[start : start + 2]][standard[start : start + 2]] += 1 / len(typed)
    clauses = "\n".join(chain(*(some for some, _ in [texts.hokkien[0], *texts.mandarin])))
    uses = Counter(filter(meant.__contains__, map(str.__add__, clauses, clauses[1:])))
    common = {pair for pair, count in uses.items() if count >= _COMMON_PAIR}
    chosen = {pair: max(counts, key=counts.__getitem__) for pair, counts in meant.items()}
    changed = {pair: other for pair, other in chosen.items() if pair != other}
    pairs, others = (alphabet(points_of("".join(side))) for side in (changed, changed.values()))
    words = [one.typed for one in listed_spellings() if one.in_mandarin]
    sure = {word[start : start + 2] for word in words for start in range(len(word) - 1)} - common
    is_sure = np.array([pair in sure for pair in changed], np.uint8)
    return hash_table(pair_hashes(pairs)[::2], listed=others.reshape(-1, 2), is_sure=is_sure)


def zhuyin_stand_ins(by_ear: Channel, uses: Mapping[str, int]) -> dict[str, Array]:
    """List each Mandarin syllable in Zhuyin after the character most often typed for its sound."""
    readings, typed = mandarin_readings(), defaultdict[str, float](float)
    for standard, chances in by_ear.items():
        for character in (chances.keys() & readings.keys()) - {standard}:
            typed[character] += uses[standard] * chances[character]
    ranked = sorted(typed, key=lambda one: (typed[one], one))
    commonest = {zhuyin_of(readings[one]): one for one in ranked}
    commonest["ㄝ"] = commonest["ㄟ"]  # Mandarin has no such syllable.
    return {"zhuyin": text_array(one + zhuyin for zhuyin, one in sorted(commonest.items()))}


def build_candidates(
    borrowed: Channel, by_ear: Channel, uses: Mapping[str, int], alphabet: Alphabet, characters: str
) -> dict[str, Array]:
    """`characters` has the standard form of each symbol. Rows go by habit, and then by symbol."""
    rows = [{character: 1.0} for character in characters]
    rows += _candidates(borrowed, characters, uses, _MOST_BORROWED)
    rows += _candidates(by_ear, characters, uses, _MOST_BY_EAR)
    steps = [math.log(chance) * CHANNEL_STEPS_PER_NAT for row in rows for chance in row.values()]
    return {
        "characters": points_of(characters),
        "bounds": np.cumsum([0, *map(len, rows)], dtype=np.int32),
        "candidates": alphabet(points_of("".join(map("".join, rows)))),
        "chances": np.round(steps).astype(np.int8),
    }
