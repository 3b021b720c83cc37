"""An analysis as it is said and printed: running text in one system."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from poj.errors import InputError
from poj.orthography.accents import load_accent, require_accent
from poj.orthography.systems import System, require_system

if TYPE_CHECKING:
    from poj.reader.analysis import Analysis
    from poj.speech.utterance import Utterance

Numbers = Literal["keep", "read"]
PrintStyle = Literal["plain", "print"]
_AS_WRITTEN = "keep", "plain"
_CHOICES = {"sandhi": (False, True), "numbers": ("keep", "read"), "style": ("plain", "print")}


@dataclass(frozen=True)
class Voice:
    """The settings of `romanize`, checked before any text is read."""

    to: System = "tailo"
    sandhi: bool = False
    accent: str | None = None
    numbers: Numbers = "keep"
    style: PrintStyle = "plain"

    def __post_init__(self) -> None:
        require_system(self.to)
        if self.accent is not None:
            require_accent(self.accent)
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in choices:
                raise InputError(f"`{name}` must be one of {choices}, not {getattr(self, name)!r}.")

    def say(self, analysis: Analysis) -> Utterance:
        """Apply the settings to the analysis of one text."""
        from poj.speech.neutral import is_neutral
        from poj.speech.utterance import Utterance

        is_plain = not (self.sandhi or self.accent) and (self.numbers, self.style) == _AS_WRITTEN
        utterance = Utterance.of(analysis, is_neutral(analysis, self.sandhi), not is_plain)
        return utterance if is_plain else self._changed(utterance, analysis)

    def _changed(self, utterance: Utterance, analysis: Analysis) -> Utterance:
        from poj.speech import numbers, printing, sandhi_domains, sound_changes

        if self.numbers == "read":
            utterance = numbers.read_numbers(utterance, analysis)
        accent = load_accent(self.accent) if self.accent else None
        positions = sandhi_domains.positions_of(utterance) if self.sandhi else None
        if accent:
            sound_changes.apply_accent(utterance, accent)
        if positions is not None:
            sound_changes.apply_sandhi(utterance, positions, bool(accent and accent.northern))
        if self.style == "print":
            printing.set_in_print(utterance)
        return utterance
