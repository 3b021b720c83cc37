"""The settings of one training run."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, get_args

from poj.errors import InputError

Architecture = Literal[
    "hybrid",
    "flatten",
    "pooling",
    "rnn",
    "lstm",
    "gru",
    "cnn",
    "residual-cnn",
    "char-cnn",
    "transformer",
]
Embedding = Literal["learned", "frozen", "tuned"]
Task = Literal["auto", "categories", "rating"]
Spelling = Literal["auto", "ignore"]

ARCHITECTURES: tuple[str, ...] = get_args(Architecture)
RECURRENT = ("rnn", "lstm", "gru")
_CHOICES = {
    "architecture": Architecture,
    "embedding": Embedding,
    "task": Task,
    "spelling": Spelling,
}
_RANGES = {"layers": (1, 8), "units": (1, 1024), "epochs": (1, 10_000), "seed": (0, 2**32 - 1)}


@dataclass(frozen=True)
class Recipe:
    """See `train_classifier` for what each setting means."""

    architecture: str = "hybrid"
    embedding: str = "frozen"
    layers: int = 1
    bidirectional: bool = False
    units: int = 64
    epochs: int | None = None
    task: str = "auto"
    spelling: str = "auto"
    seed: int = 0

    def __post_init__(self) -> None:
        for name, kind in _CHOICES.items():
            if (value := getattr(self, name)) not in get_args(kind):
                raise InputError(f"There is no {name} {value!r}. Use {', '.join(get_args(kind))}.")
        for name, (low, high) in _RANGES.items():
            value = getattr(self, name)
            is_default = name == "epochs" and value is None
            if not (is_default or (isinstance(value, int) and low <= value <= high)):
                raise InputError(f"`{name}` must be a whole number from {low} to {high:,}.")
        if self.bidirectional and self.architecture not in (*RECURRENT, "hybrid"):
            raise InputError(f"Only {', '.join(RECURRENT)} can be bidirectional.")
        if self.layers > 1 and self.architecture in ("flatten", "pooling"):
            raise InputError(f"{self.architecture} has no layers to stack. Leave `layers` at 1.")
        if self.reads_characters and self.embedding != "learned":
            raise InputError("char-cnn reads letters, so it cannot start from word vectors.")

    @property
    def reads_characters(self) -> bool:
        return self.architecture == "char-cnn"

    @property
    def marks_clauses(self) -> bool:
        return self.architecture == "hybrid"

    @property
    def is_compact(self) -> bool:
        """Whether the word vectors are rounded to bytes."""
        return self.architecture == "hybrid" and self.embedding == "frozen"

    @property
    def window(self) -> int:
        """The most ids that the network reads at once. Longer texts take several windows."""
        return 512 if self.reads_characters else 128

    @property
    def fixed_width(self) -> int | None:
        return self.window if self.architecture == "flatten" else None
