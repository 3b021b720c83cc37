"""What the tagger that reads characters learns from."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from poj.reader import units as unit
from poj.reader.units import Array
from scripts.reader.alphabets import CLAUSE_ENDS, build_alphabet
from scripts.reader.data import Sources
from scripts.reader.folk.spellings import listed_spellings
from scripts.reader.headwords import read_lone_words
from scripts.reader.lines import Line, Text
from scripts.reader.tagger import TrainingSet, train_tagger
from scripts.reader.tallies import DICTIONARY, MINISTRY, MODERN, OLDER, RECENT
from scripts.reader.variants import other_spellings, simplified

_LONE_WORD_USES, _PHRASE_COPIES = 6, 2
_LEAST_LISTED, _BORROWED_COPIES = 4, 60


def mixed_words(lines: list[Line]) -> Iterator[Line]:
    """Copies of short words with one character romanised, as in 歹sè."""
    for line in lines:
        if 2 <= len(line.written) <= 3:
            for index, syllable in enumerate(line.read):
                written = line.written[:index] + syllable + line.written[index + 1 :]
                yield line._replace(written=written)


def respelled(lines: list[Line], folds: dict[str, str]) -> list[Line]:
    """Copies of some lines, partly romanised or in simplified characters."""
    rng = random.Random(0)
    mixed = [
        line._replace(written="".join(pair[rng.random() < 0.2] for pair in line.pairs()))
        for line in lines[::8]
    ]
    return mixed + simplified(lines[::3], folds)


def borrowed_characters(lines: list[Line]) -> list[tuple[str, str]]:
    """Pair standard characters with those that are borrowed for them, and are seldom words."""
    words = (one for one in listed_spellings() if one.habit == "borrowed")
    listed = Counter(pair for one in words for pair in zip(one.standard, one.typed, strict=True))
    uses = Counter(written for line in lines for written, _ in line.words())
    return [
        (standard, typed)
        for (standard, typed), count in listed.items()
        if standard != typed and count >= _LEAST_LISTED and uses[typed] < uses[standard] / 20
    ]


def with_borrowed_characters(lines: list[Line], borrowed: list[tuple[str, str]]) -> Iterator[Line]:
    """Copies of some lines with a word in a borrowed character.

    A line that could also be Mandarin is not respelt, but its 找 is still `tshuē`.
    """
    for standard, typed in borrowed:
        found = (line for line in lines if standard in line.written)
        alone = (line for line in found if standard in dict(line.words()))
        for line in islice(alone, _BORROWED_COPIES):
            yield line._replace(written=line.written.replace(standard, typed))


def train_readings(sources: Sources, folds: dict[str, str]) -> dict[str, Array]:
    modern, words = [*chain(*sources.modern.values())], dict(sources.dictionaries)
    ministry = words.pop("ministry")
    others = [*chain(*words.values()), *mixed_words(ministry), *simplified(words["taigitv"], folds)]
    others += sources.ministry.characters
    older = [*sources.older["ungian-2009"], *sources.older["nmtl"], *respelled(modern, folds)]
    borrowed = borrowed_characters(modern)
    groups = {
        MODERN: [*modern, *with_borrowed_characters(modern, borrowed)],
        RECENT: sources.older["icorpus"],
        OLDER: older,
        DICTIONARY: others,
        MINISTRY: ministry
        + [line for line in ministry if len(line.words()) > 1] * _PHRASE_COPIES
        + other_spellings(sources, folds)
        + sources.ministry.lone_words * _LONE_WORD_USES,
    }
    text = Text.of(list(groups.values()))
    is_read = (unit.KINDS[text.written] == unit.HAN) & (unit.KINDS[text.read] == unit.SYLLABLE)
    data = TrainingSet(
        build_alphabet(np.append(text.written, text.read), folds, CLAUSE_ENDS),
        text.written,
        text.links,
        np.zeros_like(text.neutral),
        text.read * is_read,
        np.array(list(groups))[text.groups],
        width=8,
        obeys_ministry=True,
        most_features=600_000,
    )
    arrays = train_tagger(data)
    # Alone, 甘 is not borrowed for 敢.
    typed = {character for _, character in borrowed}
    read_lone_words(arrays, [one for one in sources.ministry.lone_words if one.written in typed])
    return arrays
