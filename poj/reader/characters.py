"""Choose the characters of romanised syllables, and write running text in them."""

from __future__ import annotations

import re

import numpy as np

from poj.orthography import tables
from poj.reader import codes
from poj.reader import units as unit
from poj.reader.stages import Stages
from poj.reader.surnames import write_names
from poj.reader.units import Array, Units, points_of, previous, text_of

_LINE_BREAK = re.compile(r"\r?\n.*|$", re.DOTALL)
_WORD_SPACE = re.compile(f"[{tables.INVISIBLES}]*[ \xa0]?[{tables.INVISIBLES}]*")


def chosen_characters(units: Units, sounds: Array, neutral_signs: Array, stages: Stages) -> Array:
    wanted, kept = units.kinds >= unit.SYLLABLE, ~neutral_signs
    is_given = None
    if np.count_nonzero(units.given):
        is_given = wanted & (unit.KINDS.take(units.given) == unit.HAN)
        if np.count_nonzero(is_given) == np.count_nonzero(wanted):
            return np.where(wanted, units.given, units.standard)
    chosen = np.zeros(len(kept), np.uint32)
    columns = sounds, units.links, wanted, previous(neutral_signs)
    chosen[kept] = stages.characters.choose(*(column[kept] for column in columns))
    (starts,) = (units.links == unit.BREAK).nonzero()
    if np.count_nonzero(lacks := wanted & (unit.KINDS.take(chosen) != unit.HAN)):
        # A word with a syllable that has no character is a loanword, and stays in letters.
        is_loan = np.logical_or.reduceat(lacks, starts)[(units.links == unit.BREAK).cumsum() - 1]
        np.copyto(chosen, units.read, where=is_loan)
    characters = np.where(wanted, chosen, units.standard)
    _write_lone_words(units.kinds, sounds, starts, characters, stages)
    write_names(characters, units, sounds, stages)
    return characters if is_given is None else np.where(is_given, units.given, characters)


def _write_lone_words(
    kinds: Array, sounds: Array, starts: Array, characters: Array, stages: Stages
) -> None:
    """With no other word on its line, a word is the commonest of those that sound like it.

    Words are listed under their usual reading, so the tagger's stands if this is another of its
    readings: `kap` is 佮 (`kah`) far more often than it is 敆.
    """
    is_break = kinds[starts] == unit.NEWLINE
    (numbers,) = (is_break[:-2] & (kinds[starts[1:-1]] >= unit.SYLLABLE) & is_break[2:]).nonzero()
    for word in map(slice, starts[numbers + 1].tolist(), starts[numbers + 2].tolist()):
        if (
            (kinds[word] >= unit.SYLLABLE).all()
            and (usual := stages.lemmas.characters_of(text_of(sounds[word])))
            and not stages.lemmas.is_other_reading(characters[word], sounds[word])
        ):
            characters[word] = points_of(usual)


def without_private_use(characters: Array, units: Units, sounds: Array, stages: Stages) -> Array:
    """Older fonts put rare characters at private code points. Choose each anew, by its reading."""
    is_private = (characters >= 0xE000) & (characters < 0xF900)
    if not np.count_nonzero(is_private):
        return characters
    is_private &= codes.is_syllable(sounds)
    chosen = stages.characters.choose(sounds, units.links, is_private)
    return np.where(unit.KINDS.take(chosen) == unit.HAN, chosen, characters)


def han_pieces(
    text: str, units: Units, ends: Array, characters: Array, neutral_signs: Array
) -> tuple[list[str], list[str]]:
    """Return each unit as it is to be written, and what follows it.

    Characters need neither hyphens nor a space between words. All other layout stays.
    """
    starts = units.starts
    is_han = unit.KINDS.take(characters) == unit.HAN
    is_new = is_han & (units.kinds != unit.HAN)
    # Neutral signs go with the words beside them, once the one after them is a character.
    dropped = neutral_signs.copy()
    for word in (previous(neutral_signs) & ~neutral_signs).nonzero()[0].tolist():
        dropped[word - 2 : word] &= is_new[word]
    pieces, (old,) = list(text_of(characters)), (~is_new).nonzero()
    spans = old, starts[old], np.where(dropped, starts, ends)[old]
    for index, start, end in zip(*map(np.ndarray.tolist, spans), strict=True):
        pieces[index] = text[start:end]
    afters = [""] * len(pieces)
    is_han, is_new = is_han | dropped, is_new | dropped
    closes = is_han[:-1] & is_han[1:] & (is_new[:-1] | is_new[1:])
    (gaps,) = (starts[1:] > ends[:-1]).nonzero()
    joins = units.written_links[1:] == unit.JOIN
    columns = gaps, ends[gaps], starts[gaps + 1], closes[gaps], joins[gaps]
    for index, start, end, is_closed, is_hyphen in zip(
        *map(np.ndarray.tolist, columns), strict=True
    ):
        between = text[start:end]
        if not is_closed:
            afters[index] = between
        elif between not in ("-", " "):
            afters[index] = _layout_in(between, is_hyphen)
    return pieces, afters


def _layout_in(between: str, is_hyphen: bool) -> str:
    if is_hyphen:
        return between[next(_LINE_BREAK.finditer(between)).start() :]
    return "" if _WORD_SPACE.fullmatch(between) else between
