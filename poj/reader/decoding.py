"""Run coded text through the stages that work on arrays."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from poj.reader.analysis import Analysis, framed
from poj.reader.folk_spelling import read_folk_spelling
from poj.reader.glosses import impose_glosses, without_glosses
from poj.reader.han_reading import read_han
from poj.reader.stages import Stages
from poj.reader.surnames import mark_surnames
from poj.reader.tone_restoration import restore_tones
from poj.reader.units import HAN, TONELESS, Units
from poj.reader.user_words import UserWords


class Decoder:
    def __init__(self, stages: Stages, user_words: UserWords) -> None:
        self._stages, self._user_words = stages, user_words

    def decode(self, texts: Sequence[str], code: Callable[[str], str]) -> Analysis:
        """`code` turns text into coded text."""
        text, stages = framed(texts), self._stages
        coded, glosses = without_glosses(code(text), stages)
        units = Units.of(coded)
        read_folk_spelling(units, text, stages)
        units.on_lines_with(HAN, self._read_han)
        self._user_words.impose(units)
        # Read again, any other line would have the user's characters as context.
        units.on_lines_with(TONELESS, self._restore_tones, only=bool(self._user_words))
        mark_surnames(units, text, stages)
        impose_glosses(units, glosses)
        return Analysis(texts, text, units, stages)

    def _read_han(self, units: Units) -> None:
        read_han(units, self._stages.segmenter, self._stages.readings, self._stages.names)

    def _restore_tones(self, units: Units) -> None:
        restore_tones(units, self._stages.tones, self._stages.syllable_lm)
        units.on_lines_with(HAN, self._read_han)  # Only with its tone is `歹se` known as one word.
        self._user_words.impose(units)
