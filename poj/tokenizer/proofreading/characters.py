"""Find characters that are there for their sound, or are Mandarin's, or are not the Ministry's."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import compress
from operator import attrgetter

import numpy as np

from poj.orthography.problems import Finding, Kind
from poj.reader import units as unit
from poj.reader.units import Array, points_of, text_of
from poj.tokenizer.proofreading.borrowed import Change, borrowed_characters, gains
from poj.tokenizer.proofreading.draft import Draft
from poj.tokenizer.proofreading.mandarin import among_hokkien, mandarin_finding, mandarin_spans
from poj.tokenizer.rereading import reread
from poj.tokenizer.variants import BY_MEANING, Span, is_often_borrowed, variants, words_with

_NONSTANDARD: Kind = "nonstandard-character"
# The reader folds these into other forms, but they are in good use as they are.
_ALSO_RIGHT = points_of("台秘分濕粘姐裏拼")
_CLEAR_GAIN = 4.0  # nats
_NEAR, _SHORT_LINE = 6, 12  # characters


def findings(draft: Draft) -> Iterator[Finding]:
    units = draft.units
    is_open = (units.kinds == unit.HAN) & draft.is_open
    if not is_open.any():
        return
    decoded = _decoded(draft)
    is_folk = (decoded != units.written) | _is_zhuyin(draft)
    mandarin, listed = list(mandarin_spans(draft)), _variants(draft, is_open, is_folk)
    borrowed = borrowed_characters(draft, decoded, is_open & ~is_folk)
    doubted = [*{*mandarin, *listed, *((place, place + 1) for place in borrowed)}]
    passed = set(compress(doubted, among_hokkien(draft, doubted))) if doubted else set()
    for first, end in filter(passed.__contains__, mandarin):
        is_open[first:end] = False
        yield mandarin_finding(draft, first, end)
    for (first, end), meant in listed.items():
        if (first, end) in passed and is_open[first:end].all():
            is_open[first:end] = False
            yield draft.finding(first, end, _NONSTANDARD, [draft.in_characters(first, meant)], True)
    for place, options in borrowed.items():
        if (place, place + 1) in passed and is_open[place]:
            is_open[place] = False
            kind: Kind = "mandarin-word" if chr(decoded[place]) in BY_MEANING else _NONSTANDARD
            yield draft.finding(place, place + 1, kind, options, False)
    yield from _folk_spellings(draft, decoded, is_open, is_folk)


def _folk_spellings(
    draft: Draft, decoded: Array, is_open: Array, is_folk: Array
) -> Iterator[Finding]:
    """The reader's slips stand alone, and mostly change a character that nobody borrows."""
    words, typed = words_with(draft.units, is_open, is_folk), text_of(draft.units.written)
    losses = gains(draft, decoded, [Change(first, typed[first:end]) for first, end in words])
    sizes, is_zhuyin = np.bincount(draft.lines, draft.units.kinds >= unit.HAN), _is_zhuyin(draft)
    for (first, end), loss in zip(words, losses, strict=True):
        word, meant, line = typed[first:end], text_of(decoded[first:end]), draft.lines[first]
        near = slice(max(first - _NEAR, 0), end + _NEAR)
        has_company = np.count_nonzero(is_folk[near] & (draft.lines[near] == line)) > 1
        is_usual = is_often_borrowed(word, meant)
        # Whoever writes tones does not spell whole words by ear.
        if draft.shows_tones[first] and not is_usual and is_folk[first:end].all():
            continue
        # Zhuyin has no character to weigh against.
        is_better = -loss > _CLEAR_GAIN or is_zhuyin[first:end].any()
        is_short = sizes[line] <= _SHORT_LINE
        if has_company or is_short or (is_better and (is_usual or len(word) > 1)):
            is_clear = bool(is_better and (has_company or (is_usual and is_short)))
            written = draft.in_characters(first, meant)
            yield draft.finding(first, end, _NONSTANDARD, [written], is_clear)


def _variants(draft: Draft, is_open: Array, is_folk: Array) -> dict[Span, str]:
    """Find the words with a variant or simplified character, and how the Ministry writes each."""
    may_change = ~np.isin(draft.units.written, _ALSO_RIGHT)
    return {
        (word.first, word.end): word.meant
        for word in variants(draft.analysis, is_open, may_change)
        if word.is_slip and word.is_known and not is_folk[word.first : word.end].any()
    }


def _is_zhuyin(draft: Draft) -> Array:
    """Among characters by ear, the reader takes a syllable in Zhuyin for a character."""
    typed = points_of(draft.text)[draft.units.starts]
    is_zhuyin: Array = (typed >= ord("ㄅ")) & (typed <= ord("ㄩ"))
    return is_zhuyin


def _decoded(draft: Draft) -> Array:
    """Return what each unit's character stands for. Mixed scripts are judged in characters."""
    has_han = np.bincount(draft.lines, draft.units.kinds == unit.HAN) > 0
    mixed = (has_han & (np.bincount(draft.lines, draft.shows_tones) > 0)).nonzero()[0].tolist()
    return reread(draft.analysis, mixed, draft.tokenizer.analyze, attrgetter("characters"))
