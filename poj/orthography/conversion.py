"""Rewrite romanised text in another system, changing nothing else."""

from __future__ import annotations

import re
from functools import cache, partial

from poj.cache import Memo
from poj.errors import InputError
from poj.orthography import tables
from poj.orthography.scan import CHUNKS, Word, require_text, scan
from poj.orthography.syllable import spell
from poj.orthography.tables import System

_NASAL_SIGN = re.compile("[ⁿᴺ]")


def require_system(name: str) -> None:
    if name not in tables.SYSTEMS:
        raise InputError(f"Unknown system {name!r}. Choose one of: {', '.join(tables.SYSTEMS)}.")


def convert(text: str, to: System = "tailo") -> str:
    """Respell every syllable, keeping case, layout, Han characters and foreign words.

    Nothing is guessed: a syllable without a tone is taken as tone 1 or 4.

    >>> convert("Tian7-iaN2 chin ho2-khoaN3!")
    'Tiān-iánn tsin hó-khuànn!'
    >>> convert("Tiān-iánn tsin hó-khuànn!", to="poj")
    'Tiān-iáⁿ chin hó-khòaⁿ!'
    """
    require_text(text)
    require_system(to)
    pieces = CHUNKS.split(text)
    pieces[1::2] = map(_converted_chunks(to).__getitem__, pieces[1::2])
    return "".join(pieces)


@cache
def _converted_chunks(system: System) -> Memo[str]:
    return Memo(partial(_convert_chunk, system=system))


def _convert_chunk(text: str, system: System) -> str:
    pieces, position = [], 0
    for word in scan(text):
        capitals = is_in_capitals(text[word.parts[0].start : word.parts[-1].end])
        for index, (start, end, syllable) in enumerate(word.parts):
            if syllable:
                between = text[position:start]
                pieces.append(_mend_link(between, text, word, index))
                pieces.append(match_case(spell(syllable, system), text[start:end], capitals))
                position = end
    return "".join(pieces) + text[position:]


def _mend_link(between: str, text: str, word: Word, index: int) -> str:
    """Supply the hyphen that digits made needless, and write a neutral zero as `--`."""
    start = word.parts[index].start
    if index:
        return between + "-" if word.parts[index - 1].end == start else between
    if word.neutral and text[start - 1] == "0":
        return between[:-1].rstrip(tables.HYPHENS) + "--"
    return between


def is_in_capitals(text: str) -> bool:
    """Tell `TÂI` from `Tâi`. One capital, as in `Ô͘`, does not show which is meant."""
    letters = _NASAL_SIGN.sub("", text)
    return letters.isupper() and sum(map(str.isupper, letters)) > 1


def match_case(spelled: str, source: str, word_in_capitals: bool = False) -> str:
    """Give a lower-case spelling the case of the source syllable."""
    if word_in_capitals or is_in_capitals(source):
        return spelled.upper()
    return spelled[0].upper() + spelled[1:] if source[0].isupper() else spelled
