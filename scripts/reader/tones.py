"""What the tagger that restores tones learns from."""

from __future__ import annotations

from itertools import chain

import numpy as np

from poj.reader import codes
from poj.reader.tone_restoration import toneless
from poj.reader.units import Array
from scripts.reader.alphabets import CLAUSE_ENDS, build_alphabet
from scripts.reader.data import Sources
from scripts.reader.lines import INVENTORY, Line, Text
from scripts.reader.tagger import TrainingSet, train_tagger
from scripts.reader.tallies import DICTIONARY, MINISTRY, MODERN, OLDER, RECENT


def _every_syllable() -> Line:
    """So that a syllable which no text has is given the tone that takes no mark."""
    syllables = (INVENTORY.syllable(codes.point_of(base, 0)) for base in range(len(INVENTORY)))
    coded = "\n".join(INVENTORY.encode(syllables))
    return Line(coded, coded, "0" * len(coded))


def train_tones(sources: Sources, running: dict[str, list[Line]]) -> dict[str, Array]:
    words = dict(sources.dictionaries)
    groups = {
        MINISTRY: words.pop("ministry"),
        MODERN: running["modern"],
        RECENT: running["recent"],
        OLDER: [*running["older"], *running["read"], _every_syllable()],
        DICTIONARY: [*chain(*words.values())],
    }
    text = Text.of(list(groups.values())).without_dashes()
    points = toneless(text.read)
    data = TrainingSet(
        build_alphabet(points, {}, CLAUSE_ENDS),
        points,
        text.links,
        text.neutral,
        text.read * codes.is_syllable(text.read),
        np.array(list(groups), np.int8)[text.groups],
        width=7,
        obeys_ministry=False,
        most_features=1_450_000,
    )
    return train_tagger(data)
