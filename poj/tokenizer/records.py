"""An analysis as `Token` records, punctuation included."""

from __future__ import annotations

from functools import cache
from itertools import pairwise
from operator import attrgetter

import numpy as np

from poj.tokenizer import units as unit
from poj.tokenizer.analysis import Analysis, Words
from poj.tokenizer.han_text import han_pieces
from poj.tokenizer.token import Kind, Token

_KINDS: dict[frozenset[int], Kind] = {
    frozenset({unit.NUMBER}): "number",
    frozenset({unit.HAN}): "han",
}


def token_records(analysis: Analysis, words: Words, joiner: str) -> list[list[Token]]:
    """Return each text's records, with offsets into that text."""
    units, text = analysis.units, analysis.text
    starts, ends, kinds = units.starts.tolist(), analysis.ends.tolist(), units.kinds.tolist()
    syllables = list(map(analysis.stages.inventory.spelled, units.read.tolist()))
    # Every syllable of a neutral word is neutral.
    word_starts = np.maximum.accumulate(np.arange(len(kinds)) * (units.links == unit.BREAK))
    neutral = analysis.neutral[word_starts].tolist()

    characters, lemmas = han_pieces(analysis), analysis.words("lemma", joiner=joiner)
    lemma_numbers = (lemmas.firsts.searchsorted(np.arange(len(kinds)), "right") - 1).tolist()

    def word(first: int, last: int, norm: str, offset: int) -> Token:
        start, end, within = starts[first], ends[last], slice(first, last + 1)
        kind, spelled = _kind_of(frozenset(kinds[within])), tuple(filter(None, syllables[within]))
        han = "".join(map(str.__add__, characters[0][first:last], characters[1][first:last]))
        lemma = " ".join(lemmas.norms[lemma_numbers[first] : lemma_numbers[last] + 1])
        place = text[start:end], start - offset, end - offset
        return Token(*place, kind, norm, spelled, neutral[first], han + characters[0][last], lemma)

    def sign(first: int, last: int, offset: int) -> Token:
        start, end = starts[first], ends[last]
        source = text[start:end]
        return Token(source, start - offset, end - offset, "punctuation", source, (), False, source)

    firsts, lasts = _sign_runs(analysis)
    signs = list(zip(firsts.tolist(), lasts.tolist(), strict=True))
    spans = list(zip(words.firsts.tolist(), words.lasts.tolist(), words.norms, strict=True))
    bounds = pairwise(words.bounds.tolist()), pairwise(firsts.searchsorted(analysis.bounds))
    return [
        sorted(
            [word(*span, offset) for span in spans[slice(*own_words)]]
            + [sign(*span, offset) for span in signs[slice(*own_signs)]],
            key=attrgetter("start"),
        )
        for offset, own_words, own_signs in zip(analysis.offsets, *bounds, strict=False)
    ]


def _sign_runs(analysis: Analysis) -> tuple[unit.Array, unit.Array]:
    """Index the first and last unit of each run of one sign, such as `……`."""
    units = analysis.units
    is_sign = (units.kinds == unit.SIGN) & ~analysis.neutral_signs
    repeats = (units.written[1:] == units.written[:-1]) & (
        units.starts[1:] == units.starts[:-1] + 1
    )
    repeats &= is_sign[1:] & is_sign[:-1]
    return (is_sign[1:] & ~repeats).nonzero()[0] + 1, (is_sign[:-1] & ~repeats).nonzero()[0]


@cache
def _kind_of(kinds: frozenset[int]) -> Kind:
    if kinds in _KINDS:
        return _KINDS[kinds]
    if unit.HAN in kinds:
        return "mixed"
    return "roman" if max(kinds) >= unit.SYLLABLE else "foreign"
