"""A classifier's features of characters: the Ministry's, and those that were written."""

from __future__ import annotations

import re
import sys
import unicodedata
from collections.abc import Iterable

import numpy as np

from poj._utils.cache import PointMemo
from poj._utils.unicode import normalize
from poj.features.clauses import EMOJI
from poj.features.hashing import crc32_hash
from poj.features.ngrams import LAYOUT, LETTERS, Occurrences, ngrams
from poj.features.spans import Array, Spans
from poj.features.terms import owners_of
from poj.orthography.scan import HAN
from poj.reader import units as unit
from poj.reader.analysis import Analysis

_RUNS = tuple(tuple(range(length)) for length in range(1, 7))
_BUT = re.compile("但|毋過|毋閣|不過|可是|可惜|只是|然而|結果")
_STOP = ord(",")
# Emoji, questions and exclamations stay, other clause marks become one, and the other signs 0.
_SIGN_ITEMS = np.zeros(EMOJI[-1] + 2, np.uint32)
_SIGN_ITEMS[EMOJI] = EMOJI
for _signs in "?？", "!！", ",\n.;:，。、；：…．":
    _SIGN_ITEMS[unit.points_of(_signs)] = ord(_signs[0])


def character_ngrams(analysis: Analysis) -> Occurrences:
    """N-grams of the Ministry's characters, which every spelling shares, and Mandarin too.

    A foreign word is one item, every number is the same item, and so is any run of stops.
    """
    units, characters = analysis.units, analysis.usual[:, 0]
    others = np.where(units.kinds < unit.NUMBER, _SIGN_ITEMS.take(units.written, mode="clip"), 1)
    # The code of a syllable with no character belongs to the reader, which may be rebuilt.
    items = np.where(unit.KINDS.take(characters) == unit.HAN, characters, others)
    if units.has(unit.FOREIGN):
        (foreign,) = (units.kinds == unit.FOREIGN).nonzero()
        spans = map(slice, units.starts[foreign].tolist(), analysis.ends[foreign].tolist())
        items[foreign] = [crc32_hash(analysis.text[span].lower()) for span in spans]
    (places,) = items.nonzero()
    # The line breaks before the first text are stops too, so the first item is never wanted.
    is_stop = items[places] == _STOP
    places = places[1:][~(is_stop[1:] & is_stop[:-1])]
    items, rows = items[places], owners_of(places.searchsorted(analysis.bounds))
    yield from ngrams(items, rows, _RUNS[:3])
    yield from _contrast_ngrams(items, rows)


def _contrast_ngrams(items: Array, rows: Array) -> Occurrences:
    """In a text with a `but`, pairs of characters by whether they come before the last or after."""
    spelled = unit.text_of(np.minimum(items, sys.maxunicode))
    if not (turns := [found.start() for found in _BUT.finditer(spelled)]):
        return
    last = np.full(rows[-1] + 1, -1)
    last[rows[turns]] = turns
    (places,) = (last[rows] >= 0).nonzero()
    rows = rows[places]
    sided = items[places].astype(np.uint64) << 1 | (places > last[rows])
    yield from ngrams(sided, rows, _RUNS[:2], salt=2)


def spelling_ngrams(written: Iterable[str]) -> Occurrences:
    """N-grams of letters and of layout in the texts as they were written."""
    texts = [f" {' '.join(normalize('NFC', text).split())} " for text in written]
    yield from ngrams(*_code_points(map(str.lower, texts)), _RUNS[:4], LETTERS)
    yield from ngrams(*_code_points(map(layout_of, texts)), _RUNS, LAYOUT)


def _code_points(texts: Iterable[str]) -> tuple[Array, Array]:
    listed = list(texts)
    return unit.points_of("".join(listed)), Spans.from_lengths(list(map(len, listed))).owners()


def layout_of(text: str) -> str:
    """Keep what tells verse from prose: script, capitals, hyphens, spaces and punctuation.

    >>> layout_of("A珠：Kam2 án-ni？ 20 歲")
    'AH：A a-a？ 0 H'
    """
    return re.sub("(?<=[Aa0])[a0]+", "", text.translate(_CLASSES))


def _class_of(point: int) -> str:
    character = chr(point)
    if re.match(f"[{HAN}]", character):
        return "H"
    category = unicodedata.category(character)
    return "A" if category == "Lu" else {"L": "a", "M": "a", "N": "0"}.get(category[0], character)


_CLASSES = PointMemo(_class_of)
