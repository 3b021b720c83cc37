"""Number the units that the Han model knows, and list the readings of each character."""

from __future__ import annotations

import unicodedata
from collections import Counter, defaultdict
from itertools import chain

import numpy as np
from taibun import taibun

from poj.tokenizer import codes
from poj.tokenizer import units as unit
from poj.tokenizer.han import MOST_READINGS
from poj.tokenizer.units import Array, points_of
from scripts.reader.data import Sources

# Each pair is a form in use and the one it is read as.
_VARIANTS = (
    "臺台 説說 裏裡 綫線 着著 麽麼 麪麵 牀床 祕秘 衆眾 啓啟 鷄雞 綉繡 脚腳 悦悅 税稅 温溫 户戶 內内"
)
_SIGNS = ",， .。 !！ ?？ :： ;； (（ )） “「 ”」 『「 』」"
_MODERN_WEIGHT = 5


class Inventory:
    def __init__(self, sources: Sources) -> None:
        counts: Counter[tuple[str, str]] = Counter()
        for group, weight in (
            (sources.older, 1),
            (sources.modern, _MODERN_WEIGHT),
            (sources.dictionaries, _MODERN_WEIGHT),
        ):
            lines = list(chain(*group.values()))
            sides = ("".join(line[side] for line in lines) for side in (0, 1))
            for pair, count in Counter(zip(*sides, strict=True)).items():
                counts[pair] += weight * count
        folds = _folds(sources, counts)
        readings: dict[str, Counter[str]] = defaultdict(Counter)
        for (written, read), count in counts.items():
            is_han = unit.KINDS[ord(written)] == unit.HAN
            if is_han == (written != read):
                readings[folds.get(written, written)][read] += count
        for read in {read for _, read in counts if unit.KINDS[ord(read)] == unit.SYLLABLE}:
            readings[read][read] += 2
        known = ["\n", *sorted(one for one, found in readings.items() if found.total() >= 2)]
        self.symbols = np.zeros(codes.END_OF_SYLLABLES + 16, np.uint16)
        self.symbols[points_of("".join(known))] = np.arange(1, len(known) + 1)
        for variant, standard in folds.items():
            self.symbols[ord(variant)] = self.symbols[ord(standard)]
        self.readings = np.zeros((len(known) + 1, MOST_READINGS), np.uint32)
        for symbol, written in enumerate(known, 1):
            if unit.KINDS[ord(written)] == unit.HAN:
                ranked = readings[written].most_common(MOST_READINGS)
                kept = [ord(read) for read, count in ranked if count >= min(4, ranked[0][1])]
                self.readings[symbol, : len(kept)] = kept

    def symbols_of(self, text: str) -> Array:
        return self.symbols.take(points_of(text), mode="clip")

    def candidates_of(self, symbols: Array, read: str) -> Array:
        """Which of its listed readings each character has here; -1 for none."""
        matches = self.readings[symbols] == points_of(read)[:, None]
        return np.where(matches.any(1), matches.argmax(1), -1).astype(np.int8)


def _folds(sources: Sources, counts: Counter[tuple[str, str]]) -> dict[str, str]:
    """Map variant and simplified characters to standard ones, unless they are words themselves."""
    uses: Counter[str] = Counter()
    for (written, _), count in counts.items():
        uses[written] += count
    standard = {one for line in sources.dictionaries["moe"] for one in line.written}
    forms = defaultdict(list)
    for traditional, simplified in taibun.simp_dict.items():
        forms[simplified].append(traditional)
    for simplified, traditional in taibun.trad_dict.items():
        if len(simplified) == 1:
            forms[simplified].append(traditional)
    folds = {variant: max(found, key=uses.__getitem__) for variant, found in forms.items()}
    folds |= taibun.vars_dict
    folds |= {
        chr(point): unicodedata.normalize("NFC", chr(point)) for point in range(0xF900, 0xFAD0)
    }
    folds = {
        variant: form
        for variant, form in folds.items()
        if uses[form] and variant not in standard and uses[variant] < uses[form]
    }
    for first, second in f"{_VARIANTS} {_SIGNS}".split():
        rarer, commoner = sorted((first, second), key=uses.__getitem__)
        folds[rarer] = commoner
    return {variant: folds.get(form, form) for variant, form in folds.items()}
