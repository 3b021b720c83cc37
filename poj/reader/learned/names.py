"""Find personal names in Han text: a surname, then a given name of two characters."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from poj.reader import units as unit
from poj.reader.learned.segmenter import STEPS_PER_NAT
from poj.reader.units import Array, Units

# From the unit before the surname to the one after the name.
SPAN = np.arange(-1, 4)[:, None]
GAP_CLASSES = 13
_CLASS_EDGES = (np.arange(1, GAP_CLASSES) - GAP_CLASSES // 2) * 2 * STEPS_PER_NAT


def name_features(symbols: Array, gaps: Array) -> tuple[Array, Array]:
    """Take the symbols and gap scores of each `SPAN`, and index the two tables of weights."""
    classes = _CLASS_EDGES.searchsorted(gaps[1:], "right")
    return symbols.astype(np.intp) * len(SPAN) + SPAN + 1, classes + GAP_CLASSES * SPAN[1:]


class NameModel:
    """A logistic model over the characters round a surname, and how the segmenter cuts them."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._surnames, self._given = arrays["surnames"], arrays["given"]
        self._by_symbol, self._by_gap = arrays["by_symbol"], arrays["by_gap"]
        self._words = set(map(tuple, arrays["words"].tolist()))  # Listed, and so no names.
        self._double_surnames = arrays["double_surnames"]

    def mark(self, units: Units, symbols: Array, gaps: Array) -> None:
        """Cut and read each name, in place."""
        (starts,) = self._surnames.take(symbols[:-3]).nonzero()
        if not len(starts):
            return
        is_open = (units.written_links[1:] == unit.OPEN) & (units.kinds[1:] == unit.HAN)
        is_free = units.written_links != unit.JOIN
        starts = starts[
            is_open[starts] & is_open[starts + 1] & is_free[starts] & is_free[starts + 3]
        ]
        if not len(starts):
            return
        by_symbol, by_gap = name_features(symbols[starts + SPAN], gaps[starts + SPAN])
        scores = self._by_symbol.take(by_symbol).sum(0) + self._by_gap.take(by_gap).sum(0)
        found = sorted(zip(-scores[scores > 0], starts[scores > 0].tolist(), strict=True))
        for _, start in found:
            name = slice(start, start + 3)
            if not (units.roles[name].any() or tuple(symbols[name].tolist()) in self._words):
                self._write(units, symbols, start)

    def _write(self, units: Units, symbols: Array, start: int) -> None:
        given = slice(start + 1, start + 3)
        units.read[start] = self._surnames[symbols[start]]
        readings = self._given[symbols[given]]
        np.copyto(units.read[given], readings, where=readings > 0)
        units.links[start : start + 4] = unit.BREAK, unit.BREAK, unit.JOIN, unit.BREAK
        units.roles[start : start + 3] = unit.SURNAME, unit.GIVEN_NAME, unit.GIVEN_NAME
        (double,) = (
            (self._double_surnames[:, :2] == symbols[start - 1 : start + 1]).all(1).nonzero()
        )
        if len(double) and units.written_links[start] == unit.OPEN and not units.roles[start - 1]:
            units.read[start - 1 : start + 1] = self._double_surnames[double[0], 2:]
            units.links[start - 1 : start + 1] = unit.BREAK, unit.JOIN
            units.roles[start - 1] = unit.SURNAME
