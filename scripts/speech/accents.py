"""Learn each place's sound correspondences from the Ministry's tables."""

from __future__ import annotations

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from poj.corpus.public import read_rows, without_notes
from poj.orthography import Syllable, parse_syllable, spell
from poj.orthography.accents import PLACES, Accent, sound_classes

_FOLDS = 5
# A pair of readings is a class already. The tables favour characters that vary, so a bare sound
# must change in many, and in nearly all, to be one.
_PAIR_NEEDS, _SOUND_NEEDS = (1, 0.4), (4, 0.8)


class Headword(NamedTuple):
    han: str
    main: list[Syllable]
    second: list[Syllable]
    is_full: bool  # Only full entries list their second readings.


class Heard(NamedTuple):
    """What a place says for a character. The first of `readings` is its commonest."""

    character: str
    main: Syllable
    readings: list[Syllable]
    is_sure: bool
    is_tabled: bool = False  # From the table of characters, and not inferred from words.

    @property
    def key(self) -> str:
        return self.character + spell(self.main)


def learn(archives: Path | None) -> tuple[dict[str, Any], dict[str, float]]:
    """Return the model, and how well it reads characters that it was not shown."""
    headwords = dict(_headwords(archives))
    heard = _heard(archives, headwords)
    seconds, words = _second_readings(list(headwords.values()))
    mains = _main_readings(list(headwords.values()), heard)
    word_mains = _word_mains(list(headwords.values()), mains)
    common = Accent(mains, word_mains, seconds, words)
    places = {name: _fit(common, heard[name]) for name in PLACES}
    model = {"mains": mains, "seconds": seconds, "words": words, "places": places}
    return model | {"word_mains": word_mains}, _cross_validate(common, heard)


def _syllables(text: str) -> list[Syllable]:
    parsed = [parse_syllable(part) for part in re.findall(r"[^\s\-,.;!?]+", text)]
    return [one._replace(written_tone=one.tone) for one in parsed if one] if all(parsed) else []


def _headwords(archives: Path | None) -> Iterator[tuple[str, Headword]]:
    for row in read_rows("sutian", "/詞目.csv", archives):
        han = re.sub(r"\W", "", without_notes(row["漢字"]))
        readings = [*map(_syllables, without_notes(row["羅馬字"]).split("/"))][:2]
        if all(len(reading) == len(han) for reading in readings):
            is_full = row["詞目類型"] == "主詞目" or len(readings) > 1
            yield row["詞目id"], Headword(han, readings[0], readings[-1], is_full)


def _second_readings(headwords: list[Headword]) -> tuple[dict[str, str], dict[str, dict[str, str]]]:
    """Find each character's usual second reading, and the words that depart from it."""
    uses = [
        (word.han, character + spell(main), spell(second))
        for word in headwords
        if word.is_full
        for character, main, second in zip(*word[:3], strict=True)
    ]
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for _, key, second in uses:
        votes[key][second] += 1
    usual = {
        key: max(found, key=lambda one: (found[one], one != key[1:]))
        for key, found in votes.items()
    }
    words: dict[str, dict[str, str]] = defaultdict(dict)
    for han, key, second in uses:
        if second != usual[key] and len(han) > 1:
            words[han][key] = second
    return {key: second for key, second in usual.items() if second != key[1:]}, words


def _main_readings(headwords: list[Headword], heard: dict[str, list[Heard]]) -> dict[str, str]:
    """Lead each regional reading back to the main one, unless it is as often the main one."""
    uses = [use for word in headwords for use in zip(*word[:3], strict=True)]
    as_main = Counter(character + spell(main) for character, main, _ in uses)
    as_second = Counter(
        character + spell(other) for character, main, other in uses if other != main
    )
    known = {key for key in as_main if as_main[key] >= as_second[key]}
    for place in heard.values():
        uses += [(one.character, one.main, one.readings[0]) for one in place if one.is_sure]
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for character, main, other in uses:
        if other != main and character + spell(other) not in known and "or" not in other.final:
            votes[character + spell(other)][spell(main)] += 1
    return {key: found.most_common(1)[0][0] for key, found in votes.items()}


def _word_mains(headwords: list[Headword], mains: dict[str, str]) -> dict[str, dict[str, str]]:
    """Find the words whose readings `mains` does not lead to their own main one."""
    own: dict[str, dict[str, str]] = defaultdict(dict)
    for side in "second", "main":  # Words may share their characters, and a main reading stays.
        for word in (one for one in headwords if len(one.han) > 1):
            for character, main, said in zip(word.han, word.main, getattr(word, side), strict=True):
                own[word.han][character + spell(said)] = spell(main)
    missed = {
        han: {key: main for key, main in found.items() if mains.get(key, key[1:]) != main}
        for han, found in own.items()
    }
    return {han: found for han, found in missed.items() if found}


def _heard(archives: Path | None, headwords: dict[str, Headword]) -> dict[str, list[Heard]]:
    """The table of characters outranks what the table of words shows of them."""
    heard = _heard_in_words(archives, list(headwords.values()))
    for row in read_rows("sutian", "/語音差異.csv", archives):
        if (word := headwords.get(row["詞目id"])) and len(word.han) == 1:
            for column, cell in row.items():
                if (name := _place_of(column)) and (readings := _syllables(cell)):
                    one = Heard(word.han, word.main[0], readings, is_sure=True, is_tabled=True)
                    heard[name][one.key] = one
    return {name: list(found.values()) for name, found in heard.items()}


def _heard_in_words(
    archives: Path | None, headwords: list[Headword]
) -> dict[str, dict[str, Heard]]:
    mains: dict[str, Counter[Syllable]] = defaultdict(Counter)
    for word in headwords:
        for character, main in zip(word.han, word.main, strict=True):
            mains[character][main] += 1
    entries = {word.han: word.main for word in reversed(headwords) if len(word.han) > 1}
    votes: dict[tuple[str, str, Syllable], Counter[Syllable]] = defaultdict(Counter)
    for row in read_rows("sutian", "/詞彙比較.csv", archives):
        han, readings = row["漢字"], _syllables(row["羅馬字"])
        for index, reading in enumerate(readings if len(readings) == len(han) else ()):
            choices = (
                [entries[han][index]]
                if han in entries
                else [one for one, _ in mains[han[index]].most_common()]
            )
            nearest = max(choices, key=lambda one: _likeness(one, reading), default=None)
            if nearest and _likeness(nearest, reading):
                votes[_place_of(row["腔"]), han[index], nearest][reading] += 1
    heard: dict[str, dict[str, Heard]] = defaultdict(dict)
    for (name, character, main), found in votes.items():
        (reading, count), *_ = found.most_common()
        is_sure = (count > 1 or reading == main or reading.tone == 6) and 2 * count > found.total()
        one = Heard(character, main, [reading], is_sure)
        heard[name][one.key] = one
    return heard


def _likeness(main: Syllable, reading: Syllable) -> int:
    """Accents keep a character's tone, but for Lukang's tone 6, and its initial or its final."""
    same_tone = main.tone == reading.tone or (reading.tone == 6 and main.tone in (2, 7))
    same_initial = main.initial == reading.initial or (main.initial, reading.initial) == ("j", "l")
    return same_tone * (same_initial + (main.final == reading.final))


def _place_of(title: str) -> str:
    return next((name for name, place in PLACES.items() if title.startswith(place.han)), "")


def _fit(common: Accent, heard: list[Heard]) -> dict[str, Any]:
    initials: dict[str, Counter[str]] = defaultdict(Counter)
    finals: dict[str, Counter[str]] = defaultdict(Counter)
    for one in heard:
        second = parse_syllable(common.seconds.get(one.key, "")) or one.main
        sounds = zip(
            sound_classes(one.main, second), (initials, finals), one.readings[0][:2], strict=False
        )
        for classes, votes, sound in sounds:
            for name in classes:
                votes[name][sound] += 1
    rules: dict[str, Any] = {"initials": _rules(initials), "finals": _rules(finals)}
    accent = replace(common, **rules)
    missed = (one for one in heard if one.is_sure and _said(accent, one) not in one.readings)
    return rules | {"exceptions": {one.key: spell(one.readings[0]) for one in missed}}


def _rules(votes: dict[str, Counter[str]]) -> dict[str, str]:
    """Keep the changes that most characters of a class show."""
    rules = {}
    for name, found in votes.items():
        (sound, count), *_ = found.most_common()
        least, share = _PAIR_NEEDS if "/" in name else _SOUND_NEEDS
        if (
            sound != name.rpartition("+")[2].partition("/")[0]
            and count >= least
            and count > share * found.total()
        ):
            rules[name] = sound
    return rules


def _said(accent: Accent, one: Heard) -> Syllable:
    return accent.reading(one.character, one.main)


def _cross_validate(common: Accent, heard: dict[str, list[Heard]]) -> dict[str, float]:
    """Score the table of characters by fits that have seen no use of the character."""
    results = []
    for place in heard.values():
        for fold in range(_FOLDS):
            held = {one.key for one in place if zlib.crc32(one.character.encode()) % _FOLDS == fold}
            accent = replace(common, **_fit(common, [one for one in place if one.key not in held]))
            results += [
                (_said(accent, one) in one.readings, one.main in one.readings)
                for one in place
                if one.key in held and one.is_tabled
            ]
    differing = [right for right, same in results if not same]
    return {
        "readings": len(results),
        "right": sum(right for right, _ in results) / len(results),
        "right with no change": 1 - len(differing) / len(results),
        "right where the place differs": sum(differing) / len(differing),
    }
