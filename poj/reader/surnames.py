"""Find the surnames that their neighbours show, as in 我姓葉, 葉小姐 and `Tēnn Sîng-kong`."""

from __future__ import annotations

import re
from collections import Counter
from functools import cache

import numpy as np

from poj.orthography import parse_syllable
from poj.orthography.foreign import opens_sentence
from poj.orthography.scan import has_han
from poj.reader import codes
from poj.reader import units as unit
from poj.reader.codes import Inventory
from poj.reader.learned.names import TITLES, Surnames
from poj.reader.stages import Stages
from poj.reader.units import Array, Units, text_of

_SURNAMED, _SURNAMED_READINGS = "姓", "senn3 sinn3"
# 姓 ends these words, and is then no verb.
_BEFORE_NOUN = "百貴大同仝字名異複本雜"
# Before a title these are likelier to mean "even", "appoint", "our" and the like.
_PLAIN_BEFORE_TITLES = "連任管包關官萬易利顧阮"
_BEFORE_COUNTER = "一兩三四五六七八九十幾這彼逐"  # 張 and 葉 count things too.
# Surnames that are likelier to be plain words: anywhere, and where any word has a capital.
_PRONOUNS = "i in tse guan2"
_OPENERS = "tsiong sin lian5 iu5 koo3 kuan2 tong5 tng5 pau kuan lam5 iah8 sang3 he7 king2"
_LONGEST_TITLE = 2
_AFTER_VERB = re.compile(f"{_SURNAMED}(?<![{_BEFORE_NOUN}].)").finditer
_TITLE = re.compile("|".join(TITLES)).finditer


def mark_surnames(units: Units, text: str, stages: Stages) -> None:
    """Make each a word of its own with a surname's reading, in place. `text` shows capitals."""
    if units.has(unit.HAN):
        _mark_characters(units, stages)
    if units.has(unit.SYLLABLE, unit.TONELESS):
        _mark_syllables(units, text, stages)


@cache
def _surnames(stages: Stages) -> Surnames:
    return Surnames(stages.arrays("names"), stages.inventory)


def _mark_characters(units: Units, stages: Stages) -> None:
    written = text_of(units.written)
    for found in _AFTER_VERB(written):
        _mark_after_verb(units, found.end(), _surnames(stages))
    for found in _TITLE(written):
        place, surnames = found.start() - 1, _surnames(stages)
        before, surname = written[place - 1], written[place]
        is_plain = surname in _PLAIN_BEFORE_TITLES or before in _BEFORE_COUNTER
        if surname in surnames.usual and units.links[place] == unit.BREAK and not is_plain:
            _mark(units, place, surnames.readings[surname])


def _mark_after_verb(units: Units, place: int, surnames: Surnames) -> None:
    pair = text_of(units.written[place : place + 2])
    if len(pair) == 2 and pair in surnames.readings:
        _mark(units, place, surnames.readings[pair])
    elif pair[0] in surnames.usual or (
        # Most of the rare surnames are far likelier to be plain words, unless nothing follows.
        pair[0] in surnames.readings
        and units.links[place - 1] == unit.BREAK
        and pair[0] not in "名氏啥何"
        and units.kinds[place + 1] < unit.NUMBER
    ):
        _mark(units, place, surnames.readings[pair[0]])


def _mark(units: Units, start: int, read: str) -> None:
    end = start + len(read)
    if units.roles[start:end].any() or unit.JOIN in units.written_links[[start, end]]:
        return
    units.read[start:end], units.roles[start:end] = unit.points_of(read), unit.SURNAME
    units.standard[start:end] = units.written[start:end]  # A surname is no folk spelling.
    units.links[start:end] = unit.JOIN
    units.links[[start, end]] = unit.BREAK


@cache
def _codes(spellings: str, inventory: Inventory) -> str:
    return inventory.encode(filter(None, map(parse_syllable, spellings.split())))


def _mark_syllables(units: Units, text: str, stages: Stages) -> None:
    is_first = units.links == unit.BREAK
    (places,) = ((units.kinds[:-1] >= unit.SYLLABLE) & is_first[:-1] & is_first[1:]).nonzero()
    is_told = _follow_verb(units, places, stages.inventory)
    has_capital = _have_capitals(units, text, places)
    wanted = is_told | has_capital
    columns = (column[wanted].tolist() for column in (places, is_told, has_capital))
    for place, told, capital in zip(*columns, strict=True):
        surnames = _surnames(stages)
        read = surnames.usual_by_sound.get(code := chr(units.written[place]))
        if told and capital:
            read = read or (code if code in surnames.characters else None)
        elif chr(units.read[place]) in _codes(_PRONOUNS, stages.inventory):
            continue
        if read and (told or _starts_name(units, text, place, stages)):
            _mark(units, place, read)
            _mark_given_name(units, text, place + 1)


def _have_capitals(units: Units, text: str, places: Array) -> Array:
    return np.strings.isupper(unit.points_of(text)[units.starts[places]].view("U1"))


def _follow_verb(units: Units, places: Array, inventory: Inventory) -> Array:
    """Which of these units come after 姓, in either of its readings?"""
    usual, other = list(_codes(_SURNAMED_READINGS, inventory))
    read = text_of(units.read)
    if usual not in read and other not in read:
        return np.zeros(len(places), bool)
    before = units.read[verbs := places - 1]
    is_told: Array = (before == ord(usual)) | (before == ord(other))
    is_told &= (units.links[verbs] == unit.BREAK) | (units.kinds[verbs] == unit.HAN)
    return is_told


def _mark_given_name(units: Units, text: str, start: int) -> None:
    name = slice(start, start + 2)
    if (
        (units.kinds[name] >= unit.SYLLABLE).all()
        and units.links[start + 1 : start + 3].tolist() == [unit.JOIN, unit.BREAK]
        and text[units.starts[start] : units.starts[start + 1]].istitle()
        and units.roles[start - 1 : start + 2].tolist() == [unit.SURNAME, unit.PLAIN, unit.PLAIN]
    ):
        units.roles[name] = unit.GIVEN_NAME


def _starts_name(units: Units, text: str, place: int, stages: Stages) -> bool:
    """Is the word after this capitalised one a title, or a given name?"""
    start, first, sound = int(units.starts[place]), place + 1, chr(units.read[place])
    opens = opens_sentence(text, start)
    if opens and sound in _codes(_OPENERS, stages.inventory):
        return False
    if units.kinds[first] < unit.SYLLABLE:
        return text_of(units.written[first : first + _LONGEST_TITLE]) in TITLES
    length = 1 + int(units.links[first + 1 : first + 2 + _LONGEST_TITLE].argmin())
    word = text_of(units.read[first : first + length])
    if codes.without_tones(word) in _surnames(stages).titles:
        return True
    if length > 2 or not text[units.starts[first]].isupper() or text[start + 1].isupper():
        return False
    if length == 1:  # `Tiong Kok` is no person.
        return not opens and not stages.lemmas.is_known[sound + word]
    # Any word has a capital at a sentence's start, or in a heading.
    in_heading = text[units.starts[place - 1]].isupper() and _is_capitalised(units, text, first)
    return not ((opens or in_heading) and stages.lemmas.is_known[word])


def _is_capitalised(units: Units, text: str, given_name: int) -> bool:
    """Does the word after the given name have a capital too?"""
    return bool(text[units.starts[given_name + 2]].isupper())


def write_names(characters: Array, units: Units, sounds: Array, stages: Stages) -> None:
    """Where a romanised name was given a character that names lack, take their commonest."""
    if not np.count_nonzero(units.roles):
        return
    (places,) = ((units.roles >= unit.SURNAME) & (units.kinds >= unit.SYLLABLE)).nonzero()
    for place in places.tolist():
        surnames, sound = _surnames(stages), chr(sounds[place])
        chosen = chr(characters[place])
        if units.roles[place] == unit.SURNAME:
            if chosen not in surnames.usual or surnames.readings[chosen] != sound:
                characters[place] = ord(surnames.characters.get(sound, chosen))
        elif has_han(chosen) and chosen not in (usual := surnames.given.get(sound, chosen)):
            first = place - int(units.links[place])
            if not stages.lemmas.is_known[text_of(sounds[first : first + 2])]:
                characters[place] = ord(usual[0])


def with_steady_names(characters: Array, units: Units, text: str, bounds: Array) -> Array:
    """Give a romanised name the same characters throughout its text.

    They are the writer's if the name stands in Han too, and otherwise those chosen most often.
    """
    if text.lstrip()[1:].islower() and not np.count_nonzero(units.roles):
        return characters  # One capital is not two uses of a name.
    is_first = units.links == unit.BREAK
    (firsts,) = is_first.nonzero()
    firsts, ends = firsts[:-1], firsts[1:]
    is_given = units.roles[firsts] == unit.GIVEN_NAME
    has_capital = _have_capitals(units, text, firsts)
    wanted = ((units.kinds[firsts] >= unit.SYLLABLE) & has_capital | is_given) & (ends > firsts + 1)
    firsts, ends = firsts[wanted], ends[wanted]
    if len(firsts) < 2:
        return characters
    uses: dict[tuple[int, str], list[slice]] = {}
    read, numbers = text_of(units.read), bounds.searchsorted(firsts, "right").tolist()
    for number, word in zip(numbers, map(slice, firsts.tolist(), ends.tolist()), strict=True):
        uses.setdefault((number, read[word]), []).append(word)
    chosen, steady = text_of(characters), characters.copy()
    for words in uses.values():
        if len(words) > 1 and len(set(map(chosen.__getitem__, words))) > 1:
            _agree(steady, chosen, words, units, text)
    return steady


def _agree(characters: Array, chosen: str, words: list[slice], units: Units, text: str) -> None:
    votes: Counter[str] = Counter()
    for word in words:
        if units.kinds[word.start] == unit.HAN or units.given[word].any():
            votes[chosen[word]] += 2 * len(words)
        elif not opens_sentence(text, int(units.starts[word.start])):
            votes[chosen[word]] += 1 + (units.roles[word.start - 1] == unit.SURNAME)
    if votes:  # Or it may be a plain word that starts two sentences.
        for word in words:
            if (units.kinds[word] >= unit.SYLLABLE).all() and not units.given[word].any():
                characters[word] = unit.points_of(votes.most_common(1)[0][0])
