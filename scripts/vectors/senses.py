"""What the dictionaries say of each lemma."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from poj.corpus import Entry, read_entries
from poj.reader.units import NUMBER
from poj.tokenizer import Tokenizer
from poj.tokenizer.query import lemma_of
from poj.vectors.syllables import is_han

GLOSSED = ("taihoa", "chhoetaigi", "taigitv")
DEFINED = "sutian"
_AS_WRITTEN = Tokenizer(unit="lemma", tones="written")
_LONGEST_GLOSS, _MOST_SYLLABLES = 4, 6
_WORDS_OF_A_CLASS, _USES_ENOUGH = 6, 30
_NO_MEANING = ("", "姓", "姓氏")


@dataclass
class Senses:
    """`glosses` are Mandarin words, and `definitions` the first sentences of the Ministry's."""

    han: str = ""
    glosses: list[str] = field(default_factory=list)
    definitions: list[str] = field(default_factory=list)
    sources: set[str] = field(default_factory=set)

    @property
    def is_standard(self) -> bool:
        """Whether it is explained by the Ministry, by 公視台語台, or by two dictionaries."""
        is_listed = len(self.sources) > 1 or bool(self.sources & {DEFINED, "taigitv"})
        return is_listed and bool(self.glosses or self.definitions)


def read_senses(archives: Path | None) -> dict[str, Senses]:
    senses: dict[str, Senses] = defaultdict(Senses)
    for name in (DEFINED, *GLOSSED):
        for lemma, entry in _lemmas(name, archives):
            own, meanings = senses[lemma], entry.gloss.split(";")
            own.sources.add(name)
            own.han = own.han or entry.han * (is_han(entry.han) and entry.han.isprintable())
            if name == DEFINED:
                meanings = [definition.split("。")[0] for definition in meanings]
                own.definitions += [one for one in meanings if one not in _NO_MEANING]
                meanings = [word for one in meanings for word in listed_words(one)]
            own.glosses += [one for one in meanings if one not in _NO_MEANING]
    return dict(senses)


def without_classes(senses: Sequence[Senses], counts: Sequence[int]) -> list[Senses]:
    """Drop definitions that only name a class, for words whose uses tell more.

    The Ministry files 咖啡 under "woody plant", but people write of the drink.
    """
    uses = Counter(definition for own in senses for definition in set(own.definitions))

    def kept(meanings: list[str]) -> list[str]:
        return [one for one in meanings if uses[one] < _WORDS_OF_A_CLASS]

    return [
        replace(own, glosses=kept(own.glosses), definitions=kept(own.definitions))
        if count >= _USES_ENOUGH
        else own
        for own, count in zip(senses, counts, strict=True)
    ]


def _lemmas(name: str, archives: Path | None) -> Iterator[tuple[str, Entry]]:
    """Yield each entry that is one word. Its characters tell which of its homophones it is."""
    entries = list(read_entries(name, archives))
    analysis = _AS_WRITTEN.analyze(entry.roman for entry in entries)
    kinds = analysis.units.kinds
    for entry, (start, end) in zip(entries, pairwise(analysis.bounds.tolist()), strict=True):
        sounds = analysis.sounds[start:end][kinds[start:end] >= NUMBER]
        has_characters = is_han(entry.han) and len(entry.han) == len(sounds)
        word = lemma_of(analysis, sounds, entry.han if has_characters else "")
        # A lone syllable is many words, and a long entry is a saying.
        if word and (has_characters or len(sounds) > 1) and len(sounds) <= _MOST_SYLLABLES:
            yield word, entry


def listed_words(definition: str) -> list[str]:
    """Many definitions are lists of Mandarin words."""
    words = re.split("[、，]", definition)
    return [word for word in words if len(word) <= _LONGEST_GLOSS and is_han(word)]
