"""Cut an analysis into lemmas, by its characters and not by where its writer put hyphens."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from poj.orthography.syllable import PARSED
from poj.reader import units as unit
from poj.reader.learned.lemmas import BAR
from poj.reader.learned.segmenter import STEPS_PER_NAT
from poj.reader.stages import Stages
from poj.reader.units import Array, Units, previous, text_of

# A word that no source has may be a name with guessed characters, so its hyphens count this much.
_UNSEEN_WORD_BOND = 3 * STEPS_PER_NAT


def lemma_links(
    units: Units, sounds: Array, characters: Array, neutral_signs: Array, stages: Stages
) -> Array:
    """Let the segmenter cut romanised text as it would cut the same words in characters."""
    (kept,) = (~neutral_signs).nonzero()
    kinds, characters = units.kinds[kept], characters[kept]
    by_romanised = _either(kinds >= unit.SYLLABLE)
    is_free = (unit.KINDS.take(characters) == unit.HAN) & (units.roles[kept] == unit.PLAIN)
    is_open = ~_either(~is_free | (unit.KINDS.take(units.read[kept]) == unit.HAN)) & by_romanised
    # `3-ê` is two words, as 3个 is.
    written = (units.links[kept] == unit.JOIN) & ~(by_romanised & _either(kinds == unit.NUMBER))
    scores = stages.segmenter.scores(characters)
    spoken, lemmas = text_of(sounds[kept]), stages.lemmas
    is_near_cut = is_open & written & (scores <= 0) & (scores > -_UNSEEN_WORD_BOND)
    links = np.where(is_open, scores > 0, written)
    links |= is_near_cut & ~_words_pass(lemmas.is_known, spoken, written, is_near_cut)
    # The writer's space or `--` stands unless what spans it is a known word.
    links &= written | _words_pass(lemmas.is_known, spoken, links, links & ~written)
    if len(kept) < len(units.kinds):
        steps = kept - previous(kept)
        steps[0] = 1
        links &= ~_words_pass(lemmas.needs_neutral_tone, spoken, links, links & (steps > 1))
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


def literal_lemma(token: str, written: str) -> str:
    """An acronym or letter that is spelt like a syllable is its homophone: `ok|OK` is not 惡."""
    is_acronym = token == "ok" or (written.isupper() and token != "i")
    return f"{token}{BAR}{token.upper()}" if is_acronym and PARSED[token] else token


def lemma_names(units: Units, usual: Array, firsts: Array, stages: Stages) -> list[str]:
    """Return the lemma of each word, or "" where it is not wholly made of syllables."""
    # Each unit becomes its character and its sound, and a space comes before each word.
    rows = np.zeros((len(usual), 3), np.uint32)
    rows[firsts, 0], rows[:, 1:] = ord(" "), usual
    points = rows.compress(units.kinds >= unit.NUMBER, 0).ravel()
    words = text_of(points[points > 0]).split()
    return [*map(stages.lemmas.of_word.__getitem__, words)]
