"""Change an utterance's syllables: to a place's accent, and by tone sandhi.

Each answer is remembered by one number, since a lookup by several takes three times as long.
"""

from __future__ import annotations

from functools import cache, lru_cache

import numpy as np

from poj._utils.cache import PointMemo
from poj.orthography.accents import Accent
from poj.orthography.sandhi import Position, spoken
from poj.reader import codes
from poj.reader.codes import Inventory
from poj.reader.units import Array, previous
from poj.speech.utterance import Utterance


def apply_accent(utterance: Utterance, accent: Accent) -> None:
    inventory, written = utterance.inventory, utterance.points.copy()
    _change(utterance, _accent_table(accent, inventory), utterance.characters)
    words, numbers = utterance.words()
    is_listed = np.fromiter(map(accent.listed.__contains__, words), bool, len(words))
    (listed,) = (is_listed[numbers] & codes.is_syllable(written)).nonzero()
    columns = (one[listed].tolist() for one in (utterance.characters, written, numbers))
    utterance.points[listed] = [
        _said(accent, inventory, character, point, words[number])
        for character, point, number in zip(*columns, strict=True)
    ]


@lru_cache(maxsize=10_000)
def _said(accent: Accent, inventory: Inventory, character: int, point: int, word: str = "") -> int:
    return ord(inventory.encode([accent.reading(chr(character), inventory.syllable(point), word)]))


@cache
def _accent_table(accent: Accent, inventory: Inventory) -> PointMemo[int]:
    return PointMemo(lambda key: _said(accent, inventory, *divmod(key, codes.END_OF_CODES)))


def apply_sandhi(utterance: Utterance, positions: Array, northern: bool) -> None:
    """Write each syllable's spoken tone, and `--` for a space before the neutral tone."""
    _change(utterance, _sandhi_table(northern, utterance.inventory), positions)
    (neutral,) = (utterance.neutral & previous(utterance.in_word) & ~utterance.joined).nonzero()
    utterance.gaps[neutral[utterance.gaps[neutral] == " "]] = "--"


@cache
def _sandhi_table(northern: bool, inventory: Inventory) -> PointMemo[int]:
    def said(key: int) -> int:
        position, point = divmod(key, codes.END_OF_CODES)
        syllable = spoken(inventory.syllable(point), Position(position), northern)
        return ord(inventory.encode([syllable]))

    return PointMemo(said)


def _change(utterance: Utterance, table: PointMemo[int], values: Array) -> None:
    """Replace each syllable whose value is not 0 by the table's entry for that and its code."""
    (chosen,) = (codes.is_syllable(utterance.points) & (values > 0)).nonzero()
    keys = values[chosen].astype(np.int64) * codes.END_OF_CODES + utterance.points[chosen]
    utterance.points[chosen] = np.fromiter(map(table.__getitem__, keys.tolist()), int, len(keys))
