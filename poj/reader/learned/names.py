"""The listed surnames, and a model that finds a surname with a given name of two characters."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from poj.orthography import parse_syllable
from poj.reader import units as unit
from poj.reader.codes import Inventory, without_tones
from poj.reader.learned.archive import Archive
from poj.reader.learned.segmenter import STEPS_PER_NAT
from poj.reader.units import Array, Units, text_of

# From the unit before the surname to the one after the name.
SPAN = np.arange(-1, 4)[:, None]
GAP_CLASSES = 13
_TITLES = """
    先生 sian-sinn 先生 sin-senn 先生 sian-senn 小姐 sió-tsiá 太太 thài-thài 老師 lāu-su 醫師 i-su
    醫生 i-sing 教授 kàu-siū 總統 tsóng-thóng 院長 īnn-tiúnn 部長 pōo-tiúnn 市長 tshī-tiúnn
    校長 hāu-tiúnn 主任 tsú-jīm 經理 king-lí 董的 táng-ê 委員 uí-uân 牧師 bo̍k-su 同學 tông-o̍h
    女士 lú-sū 媽媽 má-mah 縣長 kuān-tiúnn 議員 gī-uân 律師 lu̍t-su 博士 phok-sū 長老 tiúnn-ló
    里長 lí-tiúnn 夫人 hu-jîn
"""
TITLES = tuple(dict.fromkeys(_TITLES.split()[::2]))
_PLACES, _FIRST_CLASSES = SPAN + 1, GAP_CLASSES * SPAN[1:]
_CLASS_EDGES = (np.arange(1, GAP_CLASSES) - GAP_CLASSES // 2) * 2 * STEPS_PER_NAT


def name_features(symbols: Array, gaps: Array) -> tuple[Array, Array]:
    """Take the symbols and gap scores of each `SPAN`, and index the two tables of weights."""
    classes = _CLASS_EDGES.searchsorted(gaps[1:], "right")
    return symbols.astype(np.intp) * len(SPAN) + _PLACES, classes + _FIRST_CLASSES


def _is_free(units: Units, start: int) -> bool:
    """Are these three characters in a row, which neither the writer nor another name has bound?"""
    before, *inside, after = units.written_links[start : start + 4].tolist()
    return (
        inside == [unit.OPEN] * 2
        and unit.JOIN not in (before, after)
        and units.kinds[start + 1 : start + 3].tolist() == [unit.HAN] * 2
        and not any(units.roles[start : start + 3].tolist())
    )


class Surnames:
    """The Ministry's surnames, by their characters and by their sounds.

    Attributes:
        readings: each surname's usual reading.
        characters: the commonest surname of each sound.
        usual: the surnames that are common, and so need less to show them.
        usual_by_sound: their readings, by themselves and by their letters without a tone.
        given: for each sound, the characters that given names have for it, commonest first.
        titles: the readings of `TITLES`, without tones.
    """

    def __init__(self, arrays: Archive, inventory: Inventory) -> None:
        """The listed pairs of a surname and a reading have the likeliest first."""
        pairs = [line.partition(" ")[::2] for line in reversed(arrays.lines("listed"))]
        self.readings = dict(pairs)
        self.characters = {read: written for written, read in pairs if len(read) == 1}
        self.usual = frozenset(text_of(arrays["usual"]))
        sounds = [read for written, read in pairs if written in self.usual]
        self.usual_by_sound = {key: read for read in sounds for key in (read, without_tones(read))}
        self.given = {line[0]: line[1:] for line in arrays.lines("given_characters")}
        titles = (map(parse_syllable, title.split("-")) for title in _TITLES.split()[1::2])
        self.titles = {without_tones(inventory.encode(filter(None, one))) for one in titles}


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
        spans = starts + SPAN
        by_symbol, by_gap = name_features(symbols[spans], gaps[spans])
        scores = self._by_symbol.take(by_symbol).sum(0) + self._by_gap.take(by_gap).sum(0)
        pairs = zip(scores.tolist(), starts.tolist(), strict=True)
        for _, start in sorted([(-score, start) for score, start in pairs if score > 0]):
            is_listed = tuple(symbols[start : start + 3].tolist()) in self._words
            if not is_listed and _is_free(units, start):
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
