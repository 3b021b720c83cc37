"""What a network's training leaves on record."""

from __future__ import annotations

from typing import NamedTuple


class Epoch(NamedTuple):
    epoch: int
    loss: float
    accuracy: float
    held_out_loss: float | None
    held_out_accuracy: float | None

    @property
    def summary(self) -> str:
        line = f"Epoch {self.epoch}: loss {self.loss:.3f}, accuracy {self.accuracy:.3f}"
        if self.held_out_loss is None:
            return line
        return f"{line}; held out {self.held_out_loss:.3f}, {self.held_out_accuracy:.3f}"
