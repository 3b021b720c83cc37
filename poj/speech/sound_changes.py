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


def apply_accent(utterance: Utterance, accent: Accent) -> None:
    words, numbers = utterance.words()
    # Only a few words matter to an accent. Leaving out the rest lets more answers be reused.
    listed = np.array([word if word in accent.words else "" for word in words], object)
    rule = partial(_said, accent, utterance.inventory)
    _change(utterance, rule, utterance.characters, listed[numbers])


@lru_cache(maxsize=50_000)
def _said(accent: Accent, inventory: Inventory, point: int, character: int, word: str) -> int:
    return ord(inventory.encode([accent.reading(chr(character), inventory.syllable(point), word)]))


def apply_sandhi(utterance: Utterance, northern: bool) -> None:
    _change(utterance, partial(_spoken, northern, utterance.inventory), positions_of(utterance))


@cache
def _spoken(northern: bool, inventory: Inventory, point: int, position: int) -> int:
    return ord(inventory.encode([spoken(inventory.syllable(point), Position(position), northern)]))


def _change(utterance: Utterance, rule: Callable[..., int], *columns: Array) -> None:
    """Replace each syllable by a rule of its code and of its entries in the columns."""
    chosen = codes.is_syllable(utterance.points)
    arguments = (column[chosen].tolist() for column in (utterance.points, *columns))
    utterance.points[chosen] = list(map(rule, *arguments))
