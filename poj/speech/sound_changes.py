"""Change an utterance's syllables: to a place's accent, and by tone sandhi."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache, partial

import numpy as np

from poj.orthography.accents import Accent
from poj.orthography.sandhi import Position, spoken
from poj.reader import codes
from poj.reader.codes import Inventory
from poj.reader.units import Array
from poj.speech.sandhi_domains import positions_of
from poj.speech.utterance import Utterance

_POINT_BITS = 21


def apply_accent(utterance: Utterance, accent: Accent) -> None:
    inventory, characters, before = (
        utterance.inventory,
        utterance.characters,
        utterance.points.copy(),
    )

    said = partial(_said, accent, inventory)
    _change(utterance, characters, said)
    words, numbers = utterance.words()
    is_special = np.fromiter(map(accent.words.__contains__, words), bool, len(words))
    for index in (is_special[numbers] & codes.is_syllable(before)).nonzero()[0].tolist():
        word = words[numbers[index]]
        utterance.points[index] = said(int(before[index]), int(characters[index]), word)


@lru_cache(maxsize=50_000)
def _said(accent: Accent, inventory: Inventory, point: int, character: int, word: str = "") -> int:
    return ord(inventory.encode([accent.reading(chr(character), inventory.syllable(point), word)]))


def apply_sandhi(utterance: Utterance, northern: bool) -> None:
    _change(utterance, positions_of(utterance), partial(_spoken, northern, utterance.inventory))


@cache
def _spoken(northern: bool, inventory: Inventory, point: int, position: int) -> int:
    return ord(inventory.encode([spoken(inventory.syllable(point), Position(position), northern)]))


def _change(utterance: Utterance, values: Array, rule: Callable[[int, int], int]) -> None:
    """Replace each syllable by a rule of its code and its value, asked once for each pair."""
    (indices,) = codes.is_syllable(utterance.points).nonzero()
    keys = values[indices].astype(np.int64) << _POINT_BITS | utterance.points[indices]
    distinct, inverse = np.unique(keys, return_inverse=True)
    pairs = (divmod(key, 1 << _POINT_BITS) for key in distinct.tolist())
    changed = np.array([rule(point, value) for value, point in pairs], np.uint32)
    utterance.points[indices] = changed[inverse]
