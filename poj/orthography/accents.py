"""Readings in the accents of the ten places that the Ministry of Education surveyed.

The Ministry gives a word a main reading, and often a second that leans to Quanzhou. How the two
differ (`e` and `ue`, say) names an old class of sounds, which each place says in its own way.
"""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from poj._utils.storage import SHIPPED_MODELS
from poj.errors import InputError
from poj.orthography import tables
from poj.orthography.syllable import PARSED, Syllable, spell


class Place(NamedTuple):
    """`northern` says that tone 5 changes to 3, as it does where speech leans to Quanzhou."""

    han: str
    northern: bool


PLACES = {
    "lukang": Place("鹿港", True),
    "sanxia": Place("三峽", True),
    "taipei": Place("臺北", True),
    "yilan": Place("宜蘭", False),
    "tainan": Place("臺南", False),
    "kaohsiung": Place("高雄", False),
    "kinmen": Place("金門", True),
    "magong": Place("馬公", True),
    "hsinchu": Place("新竹", True),
    "taichung": Place("臺中", False),
}
ACCENTS = ("north", "south", *PLACES)
_OTHER_NAMES = {"north": "taipei"} | {place.han: name for name, place in PLACES.items()}
# Regional finals that stand for one common final, whatever the word.
COMMON_FINALS = {"or": "o", "orh": "oh", "ior": "io", "iorh": "ioh", "ionn": "iunn"}


def sound_classes(main: Syllable, second: Syllable) -> tuple[list[str], list[str]]:
    """Name the classes of a syllable's initial and of its final, the narrowest first."""
    initials, finals = [main.initial], [main.final]
    if main.initial != second.initial:
        initials.insert(0, f"{main.initial}/{second.initial}")
    is_pair = main.final != second.final
    finals.insert(0, f"{main.final}/{second.final}" if is_pair else f"{main.initial}+{main.final}")
    return initials, finals


@dataclass(eq=False)
class Accent:
    """One place's speech. A character's key is the character and then a reading: `魚hî`.

    Attributes:
        mains: the main reading, by the key of each other reading.
        word_mains: for words in which `mains` would mislead, the same.
        seconds: the second reading, by the key of the main one.
        words: for words in which it is not the character's usual one, the same.
        initials, finals: what the place says for each of `sound_classes`.
        exceptions: the place's reading, by the key of the main one, where the classes fail.
        northern: tone 5 changes to 3.
    """

    mains: dict[str, str]
    word_mains: dict[str, dict[str, str]]
    seconds: dict[str, str]
    words: dict[str, dict[str, str]]
    initials: dict[str, str] = field(default_factory=dict)
    finals: dict[str, str] = field(default_factory=dict)
    exceptions: dict[str, str] = field(default_factory=dict)
    northern: bool = False

    @cached_property
    def listed(self) -> frozenset[str]:
        """The words whose readings their characters alone do not decide."""
        return frozenset(self.words.keys() | self.word_mains.keys())

    def reading(self, character: str, syllable: Syllable, word: str = "") -> Syllable:
        """Return what the place says for a character read as `syllable` in any accent."""
        final = COMMON_FINALS.get(syllable.final, syllable.final)
        common = Syllable(syllable.initial, final, syllable.tone)
        key = character + spell(common)
        main = _parsed(self.word_mains.get(word, {}).get(key) or self.mains.get(key)) or common
        key = character + spell(main)
        own = self.words.get(word, {}).get(key)
        if not own and (exception := _parsed(self.exceptions.get(key))):
            return exception
        initials, finals = sound_classes(main, _parsed(own or self.seconds.get(key)) or main)
        initial = next(
            (self.initials[one] for one in initials if one in self.initials), main.initial
        )
        final = next((self.finals[one] for one in finals if one in self.finals), main.final)
        fits = final.endswith(tables.STOPS) == main.final.endswith(tables.STOPS)
        return (fits and PARSED[f"{initial}{final}{main.tone}"]) or main


def _parsed(text: str | None) -> Syllable | None:
    syllable = PARSED[text] if text else None
    return syllable and syllable._replace(written_tone=syllable.tone)


def require_accent(name: str) -> str:
    """Return the accent's name in `ACCENTS`. A place may be named in characters."""
    plain = name.lower().replace("台", "臺") if isinstance(name, str) else ""
    if plain not in ACCENTS and plain not in _OTHER_NAMES:
        raise InputError(f"Unknown accent {name!r}. Choose one of: {', '.join(ACCENTS)}.")
    return _OTHER_NAMES.get(plain, plain)


@cache
def load_accent(name: str) -> Accent:
    """`south` is the Ministry's main reading, and `north` is Taipei's."""
    name = require_accent(name)
    model = json.loads((SHIPPED_MODELS / "speech" / "accents.json").read_bytes())
    shared = model["mains"], model["word_mains"], model["seconds"], model["words"]
    if name == "south":
        return Accent(*shared)
    return Accent(*shared, **model["places"][name], northern=PLACES[name].northern)
