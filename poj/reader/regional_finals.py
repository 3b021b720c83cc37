"""Bring the finals and the tone that only some regions have to those that all texts use."""

from __future__ import annotations

from functools import cache
from itertools import product

import numpy as np

from poj.orthography import Syllable
from poj.orthography.accents import COMMON_FINALS
from poj.orthography.tables import INITIALS
from poj.reader import codes
from poj.reader.codes import Inventory
from poj.reader.units import Array, points_of

_FINALS = COMMON_FINALS | {
    "ee": "e", "eeh": "eh",
    "ir": "i", "irh": "ih", "irn": "in", "irt": "it", "irm": "im", "irp": "ip", "irng": "ing",
    "irk": "ik", "irinn": "ing", "er": "ue", "erh": "ueh", "erm": "om", "ere": "e", "ereh": "eh",
}  # fmt: skip
# Finals that go another way after some initials. After others, `uinn` may be Taipei's `uainn`.
_AFTER_INITIALS = {
    "ir": ("u", ("ts", "tsh", "s")),
    "er": ("e", ("t", "th", "l", "ts")),
    "uinn": ("ng", ("", "p", "t", "th", "ts", "tsh", "s")),
}


def fold_regional(points: Array, inventory: Inventory) -> Array:
    folded = _folding_table(inventory).take(codes.number_of(points), mode="clip")
    return np.where(codes.is_syllable(points), folded, points)


@cache
def _folding_table(inventory: Inventory) -> Array:
    """The code that each syllable's code becomes. Tone 6 becomes tone 7."""
    regional = [Syllable(*pair, 1) for pair in product(INITIALS, {*_FINALS, *_AFTER_INITIALS})]
    own, usual = (points_of(inventory.encode(one)) for one in (regional, map(_folded, regional)))
    bases = np.arange(codes.BASE_COUNT, dtype=np.uint32)
    bases[codes.base_of(own)] = codes.base_of(usual)
    tones = np.arange(codes.TONE_COUNT, dtype=np.uint32)[:, None]
    table: Array = codes.point_of(bases, tones + (tones == 6)).ravel()
    return table


def _folded(syllable: Syllable) -> Syllable:
    special, initials = _AFTER_INITIALS.get(syllable.final, ("", ()))
    usual = _FINALS.get(syllable.final, syllable.final)
    return syllable._replace(final=special if syllable.initial in initials else usual)
