"""Group the words of all sources into lemmas, and find the commonest of those that sound alike."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from poj.reader import Stages
from poj.reader import units as unit
from poj.reader.learned.archive import text_array
from poj.reader.units import Array, text_of, word_positions
from scripts.reader.accents import Pair, pair_counts, usual_accents
from scripts.reader.characters import PRIVATE_USE, standard_pairs
from scripts.reader.data import Sources
from scripts.reader.lines import Line, Text, is_han, is_syllable
from scripts.reader.variants import mandarin_entries, other_spellings, simplified_forms

_LONGEST_WORD = 6
_LEAST_USES = 0.1
_FEWEST_BORROWINGS = 15


@dataclass(eq=False)
class _Lemma:
    """`spellings` counts the uses of each way to write and read it."""

    spellings: Counter[Pair] = field(default_factory=Counter)
    is_listed: bool = False
    shown: Pair = ("", "")

    @property
    def uses(self) -> float:
        return self.spellings.total()


def _word_uses(sources: Sources, read: list[Line]) -> Counter[Pair]:
    uses = Counter[Pair]()
    for lines, weight in (
        (read, 0.03),
        (chain(*sources.older.values()), 0.05),
        (chain(*sources.modern.values()), 1),
        (chain(*sources.dictionaries.values()), 0.2),
        ((group[0] for group in sources.ministry.headwords), 1),
        (sources.ministry.characters, 0.1),
    ):
        for word, count in Counter(word for line in lines for word in line.words()).items():
            if len(word[0]) <= _LONGEST_WORD and all(map(is_syllable, word[1])):
                uses[word] += weight * count  # type: ignore[assignment]
    return uses


def _borrowed(lines: Iterable[Line], standard: dict[Pair, str], stages: Stages) -> dict[Pair, str]:
    """Find the characters that writers borrow for a word, such as 擱 for 閣, by their contexts."""
    text = Text.of([list(lines)])
    wanted = (unit.KINDS[text.written] == unit.HAN) & (word_positions(text.links) == 0)
    chosen = stages.characters.choose(text.read, text.links, wanted, text.neutral)
    columns = (text_of(one[chosen > 0]) for one in (text.written, text.read, chosen))
    meant: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    uses = Counter[str]()
    for (written, read, character), count in Counter(zip(*columns, strict=True)).items():
        uses[written] += count
        if (written, read) not in standard and is_han(character):
            meant[written, read][character] = count
    return {
        pair: character
        for pair, found in meant.items()
        for character, count in found.most_common(1)
        if count >= max(_FEWEST_BORROWINGS, 0.75 * found.total(), 0.2 * uses[pair[0]])
    }


def _usual_pairs(
    sources: Sources, folds: dict[str, str], forms: dict[Pair, str]
) -> dict[Pair, Pair]:
    accents = usual_accents(sources, strict=True)
    groups = sources.modern, sources.older, sources.dictionaries
    every = chain(
        *(lines for group in groups for lines in group.values()), sources.ministry.characters
    )
    readings = defaultdict(set)
    for written, read in [*pair_counts(every), *forms]:
        readings[written].add(read)
    usual = {}
    for written in readings.keys() | folds.keys():
        folded = folds.get(written, written)
        for read in readings.get(written, set()) | readings.get(folded, set()):
            sound = accents.get((folded, read), read)
            form = forms.get((written, read)) or forms.get((folded, sound), folded)
            form = folds.get(form, form)
            usual[written, read] = form, accents.get((form, sound), sound)
    return {pair: to for pair, to in usual.items() if pair != to}


class _Grouping:
    """Keys are words as `Lemmas` looks them up: in standard characters and the usual accent."""

    def __init__(
        self, usual: dict[Pair, Pair], standard: dict[Pair, str], swaps: set[Pair]
    ) -> None:
        """`swaps` are the characters that stand for one another in some word."""
        self.usual, self._swaps = usual, swaps
        self._regular = {usual.get(pair, pair) for pair in standard}
        self._mandarin = {entry["traditional"] for entry in mandarin_entries()}
        self.by_key: dict[Pair, _Lemma] = {}
        self._by_characters: dict[str, list[tuple[str, _Lemma]]] = defaultdict(list)
        self._by_sound: dict[str, list[tuple[str, _Lemma]]] = defaultdict(list)

    def key(self, word: Pair) -> Pair:
        pairs = [self.usual.get(pair, pair) for pair in zip(*word, strict=True)]
        return "".join(pair[0] for pair in pairs), "".join(pair[1] for pair in pairs)

    def add(self, key: Pair, lemma: _Lemma) -> _Lemma:
        if key not in self.by_key:
            self.by_key[key] = lemma
            self._by_characters[key[0]].append((key[1], lemma))
            self._by_sound[key[1]].append((key[0], lemma))
        return self.by_key[key]

    def is_regular(self, key: Pair) -> bool:
        return self._regular.issuperset(zip(*key, strict=True))

    def lemma_for(self, key: Pair) -> _Lemma:
        """Take an unlisted word for a commoner one's other reading or spelling, or as new."""
        characters, sounds = key
        if len(characters) == 1:
            return _Lemma()
        same_sound = self._by_sound[sounds] if characters not in self._mandarin else []
        for other, lemma in same_sound:
            if all(
                self._may_stand_for(*one) for one in zip(characters, other, sounds, strict=True)
            ):
                return lemma
        if same := self._by_characters[characters]:
            read, lemma = max(same, key=lambda other: _alike(other[0], sounds))
            if self.is_regular(key) or _alike(read, sounds):
                return lemma
        return _Lemma()

    def _may_stand_for(self, one: str, other: str, sound: str) -> bool:
        """A character that is not read so is there for its meaning, or by a slip."""
        return one == other or (one, other) in self._swaps or (one, sound) not in self._regular


def _alike(one: str, other: str) -> int:
    return sum(map(str.__eq__, one, other))


def _add_listed(
    sources: Sources, uses: Counter[Pair], grouping: _Grouping, others: list[Line]
) -> None:
    """Make a lemma of each of the Ministry's words, with its other readings and spellings."""
    entries = [[line.words() for line in group] for group in sources.ministry.headwords]
    for word in sorted(
        {word for main, *_ in entries for word in main}, key=lambda w: (-uses[w], w)
    ):
        grouping.add(grouping.key(word), _Lemma(is_listed=True))
    for main, *alternatives in entries:
        for words in alternatives:
            if len(words) == len(main) == 1:
                grouping.add(grouping.key(words[0]), grouping.by_key[grouping.key(main[0])])
    spellings = {line.written for line in others}
    copies = (
        (line._replace(written=line.written.translate(simplified_forms())), line)
        for line, *_ in sources.ministry.headwords
    )
    for variant, usual in chain(sources.ministry.variants, copies):
        if variant.written in spellings and len(variant.written) > 1 == len(usual.words()):
            lemma = grouping.by_key[grouping.key(usual.words()[0])]
            grouping.add(grouping.key((variant.written, usual.read)), lemma)


def _merge_readings(grouping: _Grouping, kin: dict[Pair, Pair]) -> None:
    """Make each word of one character a spelling of its kin."""
    for word, other in kin.items():
        grouping.by_key[grouping.key(word)] = grouping.add(grouping.key(other), _Lemma())


def _add_used(uses: Counter[Pair], grouping: _Grouping) -> None:
    by_key = Counter[Pair]()
    for word, count in uses.items():
        by_key[grouping.key(word)] += count
    # A word that is read as its characters usually are has the first claim to its sound.
    for key in sorted(by_key, key=lambda key: (not grouping.is_regular(key), -by_key[key])):
        if key not in grouping.by_key and _is_plain(key[0]) and by_key[key] >= _LEAST_USES:
            grouping.add(key, grouping.lemma_for(key))
    for word, count in uses.items():
        if lemma := grouping.by_key.get(grouping.key(word)):
            lemma.spellings[word] += count


def _shown(lemma: _Lemma, listed: set[Pair]) -> Pair:
    """Show the commonest reading and characters, from among the Ministry's if it has the word."""
    words = [word for word in lemma.spellings if word in listed] or list(lemma.spellings)
    forms, sounds = Counter[str](), Counter[str]()
    for (written, read), count in lemma.spellings.items():
        forms[written] += count
        sounds[read] += count
    plain = (written for written, _ in words if _is_plain(written))
    sound = max((read for _, read in words), key=sounds.__getitem__)
    return max(plain, key=forms.__getitem__, default=""), sound


def _is_plain(written: str) -> bool:
    return all(is_han(one) and ord(one) not in PRIVATE_USE for one in written)


def _told_apart_by_neutral_tone(sources: Sources) -> list[str]:
    """Such as `āu--ji̍t` (the day after tomorrow) and `āu-ji̍t` (some day)."""
    entries = [line for group in sources.ministry.accents for line in group]
    whole = {line.read for line in entries if len(line.words()) == 1}
    return sorted(whole & {line.read for line in entries if "2" in line.joins[1:]})


def _group(sources: Sources, read: list[Line], folds: dict[str, str], stages: Stages) -> _Grouping:
    standard, uses = standard_pairs(sources, folds), _word_uses(sources, read)
    variants = sources.ministry.variants
    swaps = {
        pair for one, other in variants for pair in zip(one.written, other.written, strict=True)
    }
    grouping = _Grouping(_usual_pairs(sources, folds, standard), standard, swaps)
    _add_listed(sources, uses, grouping, other_spellings(sources, folds))
    accents = usual_accents(sources, strict=False)
    _merge_readings(grouping, {pair: (pair[0], sound) for pair, sound in accents.items()})
    borrowed = _borrowed(chain(*sources.older.values()), standard, stages)
    _merge_readings(grouping, {pair: (form, pair[1]) for pair, form in borrowed.items()})
    _add_used(uses, grouping)
    return grouping


def build_lemmas(
    sources: Sources, read: list[Line], folds: dict[str, str], stages: Stages
) -> dict[str, Array]:
    grouping = _group(sources, read, folds, stages)
    keys = sorted(key for key, lemma in grouping.by_key.items() if lemma.spellings)
    rows = {key: row for row, key in enumerate(keys)}
    # Each lemma is stored at the key that made it.
    homes = {lemma: key for key, lemma in reversed(grouping.by_key.items()) if key in rows}
    listed = {word for line in sources.dictionaries["ministry"] for word in line.words()}
    owners: dict[str, _Lemma] = {}
    by_sound: dict[str, Counter[_Lemma]] = defaultdict(Counter)
    for lemma in homes:
        lemma.shown = _shown(lemma, listed)
        for (_, sound), count in lemma.spellings.items():
            by_sound[sound][lemma] += count
    for lemma in sorted(homes, key=lambda one: (one.uses * (1 + 2 * one.is_listed), one.shown)):
        owners[lemma.shown[1]] = lemma
    commonest = {sound: found.most_common(1)[0][0] for sound, found in by_sound.items()} | owners
    lemmas = [grouping.by_key[key] for key in keys]
    shown = {rows[key]: lemma.shown for lemma, key in homes.items() if lemma.shown != key}
    return {
        # A last line after all others ends every search.
        "spellings": text_array([*map(" ".join, keys), "\U0010ffff"]),
        "rows": np.array([rows[homes[one]] - row for row, one in enumerate(lemmas)], np.int32),
        "is_commonest": np.array(
            [owners[one.shown[1]] is one or not one.shown[0] for one in lemmas]
        ),
        "shown_rows": np.array(list(shown), np.uint32),
        "shown": text_array(map(" ".join, shown.values())),
        "sounds": text_array(sorted(commonest)),
        "sound_rows": np.array([rows[homes[commonest[s]]] for s in sorted(commonest)], np.uint32),
        "apart": text_array(_told_apart_by_neutral_tone(sources)),
        "pairs": text_array(sorted("".join(pair + to) for pair, to in grouping.usual.items())),
    }
