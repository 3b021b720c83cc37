"""Estimate P(typed character | standard character), for each of two habits of spelling.

Those who *borrow* keep most characters, and swap the unfamiliar ones for Mandarin's of the same
meaning or for homophones. Those who write *by ear* replace most with ones that sound alike in
Mandarin.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from scripts.reader.folk.sounds import Ear
from scripts.reader.folk.spellings import listed_spellings
from scripts.reader.folk.texts import FolkTexts, Weighted
from scripts.reader.lines import INVENTORY, is_han, is_syllable
from scripts.reader.ministry import Ministry
from scripts.reader.variants import simplified_forms

Chances = dict[str, float]
Channel = dict[str, Chances]

_LEAST_USES, _LEAST_CHANCE = 5, 2e-5


def shares(counts: Mapping[str, float], extra: float = 0) -> Chances:
    total = sum(counts.values()) + extra
    return {key: count / total for key, count in counts.items() if count > 0}


def uses_of(texts: Weighted, folds: Mapping[str, str]) -> Counter[str]:
    uses = Counter[str]()
    for clauses, weight in texts:
        for character, count in Counter("".join(clauses)).items():
            uses[folds.get(character, character)] += round(count * weight)
    return uses


def _mixed(parts: Iterable[tuple[float, Chances]]) -> Chances:
    mixed: Chances = defaultdict(float)
    for weight, chances in parts:
        for key, chance in chances.items():
            mixed[key] += weight * chance
    return mixed


def _grouped(pairs: Mapping[tuple[str, str], float], folds: Mapping[str, str]) -> Channel:
    groups: Channel = defaultdict(lambda: defaultdict(float))
    for (first, second), count in pairs.items():
        groups[folds.get(first, first)][folds.get(second, second)] += count
    return groups


def _observed(pairs: Mapping[tuple[str, str], int], folds: Mapping[str, str]) -> Channel:
    """Discount each count, since a pair that is seen once is often a slip of the alignment."""
    groups = _grouped({pair: count - 0.9 for pair, count in pairs.items()}, folds)
    return defaultdict(dict, {key: shares(counts, 3) for key, counts in groups.items()})


class Channels:
    def __init__(self, texts: FolkTexts, ministry: Ministry, folds: Mapping[str, str]) -> None:
        self.uses, self._mandarin = uses_of(texts.hokkien, folds), uses_of(texts.mandarin, folds)
        self._totals = self.uses.total(), self._mandarin.total()
        read = {pair: n for pair, n in texts.readings.items() if is_syllable(pair[1])}
        self._readings = _grouped({pair: n for pair, n in read.items() if is_han(pair[0])}, folds)
        self._homophones = defaultdict[tuple[str, str], Chances](lambda: defaultdict(float))
        for character, readings in self._readings.items():
            for reading, share in shares(readings).items():
                weight = share**0.5 * self._mandarin[character] ** 0.4
                self._homophones[INVENTORY.syllable(ord(reading))[:2]][character] += weight
        self._older = _observed(texts.as_written, folds)
        self._by_meaning = _observed(texts.by_meaning, folds)
        self._listed = {
            habit: _grouped(Counter(self._changes(habit)), folds)
            for habit in ("borrowed", "by-ear")
        }
        variants = (zip(b.written, a.written, strict=True) for a, b in ministry.variants)
        self._variants = _grouped(Counter(pair for pairs in variants for pair in pairs), folds)
        examples = (
            (INVENTORY.syllable(ord(max(known, key=known.__getitem__))), typed)
            for standard, typed in dict.fromkeys(self._changes("by-ear"))
            if (known := self._readings.get(standard))
        )
        self._ear = cache(Ear(examples, self._mandarin))

    @staticmethod
    def _changes(habit: str) -> list[tuple[str, str]]:
        words = (zip(b, a, strict=True) for a, b, kind, _ in listed_spellings() if kind == habit)
        return [pair for pairs in words for pair in pairs if pair[0] != pair[1]]

    def _unfamiliarity(self, character: str) -> float:
        """From 0 for a character as common in Mandarin as in Hokkien, to 1 for Hokkien's own."""
        here = self.uses[character] / self._totals[0]
        return max(0, 1 - 3 * (self._mandarin[character] / self._totals[1] + 2e-7) / here)

    def _by_sound(self, character: str) -> tuple[Chances, Chances]:
        """Return the characters that sound like it in Hokkien, and those that do in Mandarin."""
        readings = shares({key: n**0.7 for key, n in self._readings[character].items()})
        said = [(share, INVENTORY.syllable(ord(key))) for key, share in readings.items()]
        return (
            _mixed((share, shares(self._homophones[one[:2]])) for share, one in said),
            _mixed((share, self._ear(one)) for share, one in said),
        )

    def _typed_for(self, character: str) -> tuple[Chances, Chances]:
        strange, (homophones, by_ear) = self._unfamiliarity(character), self._by_sound(character)
        listed = {
            habit: shares({typed: n**0.7 for typed, n in pairs[character].items()}, 2)
            for habit, pairs in self._listed.items()
        }
        borrowed = _mixed(
            [
                (0.3, self._older[character]),
                (0.08 + 0.1 * strange, self._by_meaning[character]),
                (0.12 + 0.3 * strange, listed["borrowed"]),
                (0.01 + 0.1 * strange, listed["by-ear"]),
                (0.01 + 0.08 * strange, shares(self._variants[character], 1)),
                (0.003 + 0.08 * strange, homophones),
                (0.0005 + 0.04 * strange, by_ear),
                (0.02, {character.translate(simplified_forms()): 1}),
            ]
        )
        heard = _mixed([(0.25, borrowed), (0.35, listed["by-ear"]), (0.25 + 0.2 * strange, by_ear)])
        return _completed(borrowed, character), _completed(heard, character)

    def estimate(self, characters: str) -> tuple[Channel, Channel]:
        """Return the channel of those who borrow, and of those who write by ear."""
        both = {one: self._typed_for(one) for one in characters if self.uses[one] >= _LEAST_USES}
        borrowed, by_ear = ({one: pair[side] for one, pair in both.items()} for side in (0, 1))
        return borrowed, by_ear


def _completed(chances: Chances, character: str) -> Chances:
    """Whatever is not replaced is kept."""
    others = {key: p for key, p in chances.items() if key != character and p >= _LEAST_CHANCE}
    return others | {character: max(0.1, 1 - sum(others.values()))}
