"""Code the lines that are unmistakably Zhuyin or TLPA, but were taken for foreign words."""

from __future__ import annotations

import regex

from poj.orthography import tables
from poj.orthography.scan import HAN
from poj.orthography.transcriptions import MAY_BE_TRANSCRIBED, syllables_in
from poj.reader.codes import ANY_SYLLABLE, FOREIGN, HYPHEN, TAIL, Inventory

_LINK = regex.compile(
    f"(?<=[{ANY_SYLLABLE}{TAIL}{HAN}])[{regex.escape(tables.HYPHENS)}](?=[{ANY_SYLLABLE}{HAN}])"
)
_NEUTRAL_DOT = regex.compile(f"˙(?=[{ANY_SYLLABLE}])")


def with_transcriptions(text: str, coded: str, inventory: Inventory) -> str:
    """Take text that starts and ends with a line break. Only foreign words cost any time."""
    pieces, done, position = [], 0, coded.find(FOREIGN)
    while position >= 0:
        if MAY_BE_TRANSCRIBED.match(text, position):
            start, position = text.rfind("\n", 0, position) + 1, text.find("\n", position)
            line = _recoded(text[start:position], coded[start:position], inventory)
            pieces += [coded[done:start], line]
            done = position
        position = coded.find(FOREIGN, position + 1)
    return "".join([*pieces, coded[done:]])


def _recoded(line: str, coded: str, inventory: Inventory) -> str:
    pieces, done = [], 0
    for parts in syllables_in(line):
        start, end = parts[0].start, parts[-1].end
        if TAIL not in (coded[start], coded[end : end + 1]):  # Or it is part of a longer word.
            for first, last, syllable in parts:
                code = inventory.encode(filter(None, [syllable])).ljust(last - first, TAIL)
                # What lies between two parts is the dot of the neutral tone.
                pieces += [coded[done:first] if first == start else line[done:first], code]
                done = last
    if not pieces:
        return coded
    return _NEUTRAL_DOT.sub("-", _LINK.sub(HYPHEN, "".join([*pieces, coded[done:]])))
