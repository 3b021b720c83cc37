"""Run text through the coder and whichever models it needs."""

from __future__ import annotations

import re

from poj.orthography.scan import HAN
from poj.tokenizer import codes
from poj.tokenizer import units as unit
from poj.tokenizer.coder import Coder
from poj.tokenizer.han import load_han_model
from poj.tokenizer.tones import restore_tones
from poj.tokenizer.units import Array, Units, points_of, text_of
from poj.tokenizer.user_words import UserWords

_HAN = re.compile(f"[{HAN}]")
_TONELESS = re.compile(f"[{codes.code_range(0)}]")


def read_units(
    text: str, coder: Coder, user_words: UserWords | None, restores_tones: bool, rejoin: bool
) -> Units:
    """Read text that starts and ends with a line break."""
    coded = coder.code_by_line(text) if restores_tones else coder.code(text)
    if rejoin:
        coded = coder.rejoin(coded)
    units = Units.of(coded)
    has_han = _HAN.search(coded)

    def settle_words(units: Units) -> None:
        if has_han:
            load_han_model().read(units)
        if user_words:
            _impose(user_words, units)

    settle_words(units)
    if restores_tones and _TONELESS.search(coded):
        indices = units.lines_with(units.kinds == unit.TONELESS)
        lines = units.select(indices)
        restore_tones(lines)
        settle_words(lines)  # Only with its tone can `歹se` be known as one word.
        units.read[indices], units.links[indices] = lines.read, lines.links
    return units


def _impose(user_words: UserWords, units: Units) -> None:
    taken = 0
    for start, word in user_words.find(text_of(units.written)):
        end = start + len(word.joins)
        if start < taken or not _stands_as_word(units.written_links[start : end + 1], word.joins):
            continue
        taken = end
        units.links[start:end] = word.joins
        units.links[end] = unit.BREAK
        if word.read:
            units.read[start:end] = points_of(word.read)


def _stands_as_word(links: Array, joins: tuple[bool, ...]) -> bool:
    """A space inside the word, or a hyphen at its edge, shows that the writer meant another."""
    before, *inside, after = links.tolist()
    is_cut = any(join and link == unit.BREAK for link, join in zip(inside, joins[1:], strict=True))
    return not is_cut and unit.JOIN not in (before, after)
