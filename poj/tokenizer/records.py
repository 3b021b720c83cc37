"""An analysis as `Token` records, punctuation included. They are built a field at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise
from typing import Any

import numpy as np

from poj.reader import units as unit
from poj.reader.analysis import Analysis, Words
from poj.reader.units import Array
from poj.speech.neutral import is_neutral
from poj.tokenizer.token import Kind, Token


def token_records(analysis: Analysis, words: Words, lemmas: Words) -> list[list[Token]]:
    """Return each text's records, with offsets into that text."""
    units = analysis.units
    firsts, lasts = token_spans(analysis, words)
    starts, ends = units.starts[firsts], analysis.ends[lasts]
    sources = [*_slices(analysis.text, starts, ends)]
    norms = np.array(sources, object)
    norms[units.kinds[firsts] > unit.SIGN] = words.norms
    offsets = np.array(analysis.offsets)[analysis.bounds.searchsorted(firsts, "right") - 1]
    fields = (
        sources,
        (starts - offsets).tolist(),
        (ends - offsets).tolist(),
        token_kinds(units.kinds, firsts, lasts),
        norms.tolist(),
        _syllables(analysis, firsts, lasts),
        is_neutral(analysis, guess_romanised=False)[firsts].tolist(),
        _characters(analysis, firsts, lasts) if analysis.has_romanised else sources,
        _lemmas(lemmas, firsts, lasts),
    )
    tokens = [*map(Token._make, zip(*fields, strict=True))]
    return [tokens[a:b] for a, b in pairwise(firsts.searchsorted(analysis.bounds).tolist())]


def token_spans(analysis: Analysis, words: Words) -> tuple[Array, Array]:
    """Index the first and last unit of each word, and of each run of one sign such as `……`."""
    units = analysis.units
    is_first = (units.kinds == unit.SIGN) & ~analysis.neutral_signs
    repeats = (units.written[1:] == units.written[:-1]) & is_first[1:] & is_first[:-1]
    repeats &= units.starts[1:] - units.starts[:-1] == 1
    is_last = is_first.copy()
    is_first[1:] ^= repeats
    is_last[:-1] ^= repeats
    is_first[words.firsts] = is_last[words.lasts] = True
    return is_first.nonzero()[0], is_last.nonzero()[0]


def _slices(whole: Sequence[Any], starts: Array, ends: Array) -> Iterator[Any]:
    return map(whole.__getitem__, map(slice, starts.tolist(), ends.tolist()))


def _joined(pieces: Iterable[str]) -> tuple[str, Array]:
    """Return the pieces as one string, with where each starts and where the last ends."""
    listed = list(pieces)
    return "".join(listed), np.fromiter(accumulate(map(len, listed), initial=0), np.intp)


def token_kinds(kinds: Array, firsts: Array, lasts: Array) -> list[Kind]:
    """OR together the bits of each token's units. The odd stretches lie between tokens."""
    edges = np.empty(2 * len(firsts), np.intp)
    edges[::2], edges[1::2] = firsts, lasts + 1
    found: list[Kind] = _KINDS[np.bitwise_or.reduceat(_BITS.take(kinds), edges)[::2]].tolist()
    return found


def _syllables(analysis: Analysis, firsts: Array, lasts: Array) -> Iterator[tuple[str, ...]]:
    read = analysis.units.read
    (places,) = (unit.KINDS.take(read) >= unit.SYLLABLE).nonzero()
    spelled = tuple(map(analysis.stages.inventory.spelled, read[places].tolist()))
    return _slices(spelled, places.searchsorted(firsts), places.searchsorted(lasts, "right"))


def _characters(analysis: Analysis, firsts: Array, lasts: Array) -> Iterator[str]:
    text, edges = _joined(chain.from_iterable(zip(*analysis.han_pieces(), strict=True)))
    return _slices(text, edges[::2][firsts], edges[1::2][lasts])


def _lemmas(lemmas: Words, firsts: Array, lasts: Array) -> Iterator[str]:
    """Give each token the lemmas that it overlaps."""
    overlapping = lemmas.lasts.searchsorted(firsts), lemmas.firsts.searchsorted(lasts, "right")
    return map(" ".join, _slices(lemmas.norms, *overlapping))


def _kind_of(bits: int) -> Kind:
    """Name a token by the kinds of its units, each of which sets a bit."""
    if bits < 1 << unit.NUMBER:
        return "punctuation"
    if bits & 1 << unit.HAN:
        return "han" if bits == 1 << unit.HAN else "mixed"
    if bits >= 1 << unit.SYLLABLE:
        return "roman"
    return "number" if bits == 1 << unit.NUMBER else "foreign"


_BITS = 1 << np.arange(unit.TONELESS + 1)
_KINDS = np.array([*map(_kind_of, range(2 << unit.TONELESS))], object)
