"""A classifier's features of characters: the Ministry's, and those that were written."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

import numpy as np

from poj._utils.cache import PointMemo
from poj._utils.unicode import normalize
from poj.features.clauses import are_emoji
from poj.features.hashing import crc32_hash
from poj.features.ngrams import LAYOUT, LETTERS, Occurrences, ngrams
from poj.features.spans import Array, Spans
from poj.features.terms import find_keys
from poj.orthography.scan import HAN
from poj.reader import units as unit
from poj.reader.analysis import Analysis

_RUNS = tuple(tuple(range(length)) for length in range(1, 7))
_BUTS = "毋過 毋閣 不過 可是 可惜 只是 然而 結果"
_BUT_PAIRS = np.sort([ord(two[0]) << 32 | ord(two[1]) for two in _BUTS.split()]).astype("u8")
_STOP = ord(",")
# Questions and exclamations stay, other clause marks become one, and the other signs 0.
_SIGN_ITEMS = np.zeros(0x10000, np.uint8)
for _signs in "?？", "!！", ",\n.;:，。、；：…．":
    _SIGN_ITEMS[unit.points_of(_signs)] = ord(_signs[0])


def character_ngrams(analysis: Analysis) -> Occurrences:
    """N-grams of the Ministry's characters, which every spelling shares, and Mandarin too.

    A foreign word is one item, every number is the same item, and so is any run of stops.
    """
    kinds, written = analysis.units.kinds, analysis.units.written
    # The code of a syllable with no character belongs to the reader, which may be rebuilt.
    characters = analysis.usual[:, 0]
    items = np.where(unit.KINDS.take(characters) == unit.HAN, characters, kinds >= unit.NUMBER)
    (signs,) = (kinds < unit.NUMBER).nonzero()
    points = written[signs]
    items[signs] = np.where(are_emoji(points), points, _SIGN_ITEMS.take(points, mode="clip"))
    (foreign,) = (kinds == unit.FOREIGN).nonzero()
    spans = zip(
        analysis.units.starts[foreign].tolist(), analysis.ends[foreign].tolist(), strict=True
    )
    items[foreign] = [crc32_hash(analysis.text[start:end].lower()) for start, end in spans]
    (kept,) = items.nonzero()
    items, rows = items[kept], analysis.bounds.searchsorted(kept, "right") - 1
    wanted, is_stop = rows >= 0, items == _STOP
    wanted[1:] &= ~(is_stop[1:] & is_stop[:-1])
    items, rows = items[wanted], rows[wanted]
    yield from ngrams(items, rows, _RUNS[:3])
    yield from _contrast_ngrams(items, rows)


def _contrast_ngrams(items: Array, rows: Array) -> Occurrences:
    """In a text with a `but`, pairs of characters by whether they come before the last or after."""
    pairs = items[:-1].astype(np.uint64) << 32 | items[1:]
    turns = items == ord("但")
    turns[:-1] |= find_keys(_BUT_PAIRS, pairs)[1]
    if not turns.any():
        return
    last = np.full(rows.max() + 1, -1)
    last[rows[turns]] = turns.nonzero()[0]
    (places,) = (last[rows] >= 0).nonzero()
    sided = items[places].astype(np.uint64) << 1 | (places > last[rows[places]])
    yield from ngrams(sided, rows[places], _RUNS[:2], salt=2)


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
