"""Cut Han and mixed text into words, and read it."""

from __future__ import annotations

import re

import numpy as np

from poj.reader import units as unit
from poj.reader.learned.names import NameModel
from poj.reader.learned.segmenter import Segmenter
from poj.reader.learned.tagger import Tagger
from poj.reader.units import Array, Units

_LONE_BREAKS = re.compile(b"%c(?<!%c%c)(?!%c)" % ((unit.NEWLINE,) * 4)).finditer


def read_han(units: Units, segmenter: Segmenter, readings: Tagger, names: NameModel) -> None:
    """Settle every open link and read every known character, in place."""
    # Han is read before tones are restored and again after, with the tones that it then has.
    best_known = units.standard
    if units.has(unit.TONELESS):
        best_known = np.where(units.kinds == unit.TONELESS, units.read, best_known)
    scores = _gap_scores(segmenter, best_known, units.kinds)
    units.links = units.written_links.copy()
    np.copyto(units.links, scores > 0, where=units.links == unit.OPEN)
    chosen = readings.choose(best_known, units.links, units.kinds == unit.HAN)
    np.copyto(units.read, chosen, where=chosen.astype(bool))
    units.roles.fill(unit.PLAIN)
    names.mark(units, segmenter.alphabet(best_known), scores)
    # An unknown character passes through as a token of its own.
    (unread,) = (unit.KINDS.take(units.read) == unit.HAN).nonzero()
    if len(unread):
        units.links[unread] = units.links[unread + 1] = unit.BREAK


def _gap_scores(segmenter: Segmenter, points: Array, kinds: Array) -> Array:
    """Names weigh the gaps at a line's ends too, which only two breaks keep from the next line."""
    if not (lone := [found.start() for found in _LONE_BREAKS(kinds.tobytes())]):
        return segmenter.scores(points)
    scores = segmenter.scores(np.insert(points, lone, ord("\n")))
    return np.delete(scores, lone + np.arange(1, len(lone) + 1))
