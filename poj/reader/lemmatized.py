"""Cut an analysis into lemmas, by its characters and not by where its writer put hyphens."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from poj.reader import units as unit
from poj.reader.gaps import STEPS_PER_NAT
from poj.reader.units import Array, previous, text_of

if TYPE_CHECKING:
    from poj.reader.analysis import Analysis

# A word that no source has may be a name with guessed characters, so its hyphens count this much.
_UNSEEN_WORD_BOND = 3 * STEPS_PER_NAT


def lemma_links(analysis: Analysis) -> Array:
    """Let the gap model cut romanised text as it would cut the same words in characters."""
    units = analysis.units
    if not analysis.has_romanised:
        return units.links
    (kept,) = (~analysis.neutral_signs).nonzero()
    kinds, characters = units.kinds[kept], analysis.characters[kept]
    by_romanised = _either(kinds >= unit.SYLLABLE)
    is_free = (unit.KINDS.take(characters) == unit.HAN) & (units.roles[kept] == unit.PLAIN)
    is_open = ~_either(~is_free | (unit.KINDS.take(units.read[kept]) == unit.HAN)) & by_romanised
    # `3-ê` is two words, as 3个 is.
    written = (units.links[kept] == unit.JOIN) & ~(by_romanised & _either(kinds == unit.NUMBER))
    scores = analysis.stages.gaps.scores(characters)
    sounds, lemmas = text_of(analysis.sounds[kept]), analysis.stages.lemmas
    is_near_cut = is_open & written & (scores <= 0) & (scores > -_UNSEEN_WORD_BOND)
    links = np.where(is_open, scores > 0, written)
    links |= is_near_cut & ~_words_pass(lemmas.is_known, sounds, written, is_near_cut)
    # The writer's space or `--` stands unless what spans it is a known word.
    links &= written | _words_pass(lemmas.is_known, sounds, links, links & ~written)
    if len(kept) < len(units.kinds):
        steps = np.diff(kept, prepend=-1)
        links &= ~_words_pass(lemmas.needs_neutral_tone, sounds, links, links & (steps > 1))
        links = links.repeat(steps)  # A neutral sign is tied as the word after it is.
    return links.view(np.uint8)


def _either(flags: Array) -> Array:
    """Does a unit or the one before it have the flag?"""
    either: Array = flags | previous(flags)
    return either


def _words_pass(test: Mapping[str, bool], sounds: str, links: Array, wanted: Array) -> Array:
    """Tell which of the wanted units lie in a word, by these links, whose sounds pass a test."""
    (places,), passed = wanted.nonzero(), wanted.copy()
    if len(places):
        (firsts,) = (~links).nonzero()
        numbers = firsts.searchsorted(places)
        spans = map(slice, firsts[numbers - 1].tolist(), firsts[numbers].tolist())
        passed[places] = [*map(test.__getitem__, map(sounds.__getitem__, spans))]
    return passed


def lemma_names(analysis: Analysis, firsts: Array) -> list[str]:
    """Return the lemma of each word, or "" where it is not wholly made of syllables."""
    if not len(firsts):
        return []
    rows = np.zeros((len(analysis.sounds), 3), np.uint32)
    rows[firsts, 0], rows[:, 1:] = ord(" "), analysis.usual
    points = rows.compress(analysis.units.kinds >= unit.NUMBER, 0).ravel()
    words = text_of(points[points > 0]).split()
    return [*map(analysis.stages.lemmas.of_word.__getitem__, words)]
