"""The settings of one training run."""

from __future__ import annotations

from dataclasses import dataclass, fields
from numbers import Integral
from typing import Any, Literal, get_args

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
OtherLanguages = Literal["label", "decline"]

ARCHITECTURES: tuple[str, ...] = get_args(Architecture)
PARTS = ("words", "characters", "sentences", "vectors", "polarity", "spelling", "network")
RECURRENT = ("rnn", "lstm", "gru")
_CHOICES = {
    "architecture": Architecture,
    "embedding": Embedding,
    "task": Task,
    "spelling": Spelling,
    "other_languages": OtherLanguages,
}
_OTHER_ARGUMENTS = "vectors embedder tokenizer words lexicon weights validation progress"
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
    parts: tuple[str, ...] | None = None
    other_languages: str = "label"

    @classmethod
    def of(
        cls, architecture: str, embedding: str | None, has_vectors: bool, **settings: Any
    ) -> Recipe:
        """Check a caller's settings, and fill in the embedding that goes with the others."""
        names = [field.name for field in fields(cls)]
        for name in settings.keys() - names:
            from difflib import get_close_matches

            near = get_close_matches(name, [*names, *_OTHER_ARGUMENTS.split()], 1)
            remedy = f"Did you mean `{near[0]}`?" if near else f"Use {', '.join(names)}."
            raise InputError(f"There is no setting `{name}`. {remedy}")
        if embedding == "learned" and has_vectors:
            raise InputError('A learned embedding uses no vectors. Choose "frozen" or "tuned".')
        usual = "frozen" if architecture == "hybrid" else "tuned" if has_vectors else "learned"
        return cls(architecture, embedding or usual, **settings)

    def __post_init__(self) -> None:
        for name, kind in _CHOICES.items():
            if (value := getattr(self, name)) not in get_args(kind):
                raise InputError(f"There is no {name} {value!r}. Use {', '.join(get_args(kind))}.")
        for name, (low, high) in _RANGES.items():
            value = getattr(self, name)
            if name == "epochs" and value is None:
                continue
            if not (isinstance(value, Integral) and low <= int(value) <= high):
                raise InputError(f"`{name}` must be a whole number from {low} to {high:,}.")
            # A search over settings hands out NumPy's types, which a manifest cannot hold.
            object.__setattr__(self, name, int(value))
        object.__setattr__(self, "bidirectional", bool(self.bidirectional))
        if self.bidirectional and self.architecture not in (*RECURRENT, "hybrid"):
            raise InputError(f"Only {', '.join(RECURRENT)} can be bidirectional.")
        if self.layers > 1 and self.architecture in ("flatten", "pooling"):
            raise InputError(f"{self.architecture} has no layers to stack. Leave `layers` at 1.")
        if self.reads_letters and self.embedding != "learned":
            raise InputError("char-cnn reads letters, so it cannot start from word vectors.")
        if self.parts is not None:
            listed = [self.parts] if isinstance(self.parts, str) else self.parts
            object.__setattr__(self, "parts", tuple(listed))
            self._check_parts(set(listed))

    def _check_parts(self, parts: set[str]) -> None:
        if self.architecture != "hybrid":
            raise InputError("Only the hybrid has parts. Leave `parts` out.")
        if strange := parts - set(PARTS):
            raise InputError(f"There is no part {strange.pop()!r}. Use {', '.join(PARTS)}.")
        if not parts - {"network"}:
            raise InputError(f"Name one part or more of {', '.join(PARTS[:-1])}.")
        if "vectors" in parts and self.embedding != "frozen":
            raise InputError('The part "vectors" needs a frozen embedding. Leave it out.')

    @property
    def candidate_parts(self) -> list[str]:
        """The parts to try. Unless they were named, training drops those that do not help."""
        if self.architecture != "hybrid":
            return ["network"]
        barred = {"spelling": self.spelling == "ignore", "vectors": self.embedding != "frozen"}
        named = self.parts or [name for name in PARTS if not barred.get(name)]
        return [name for name in PARTS if name in named]

    @property
    def reads_letters(self) -> bool:
        return self.architecture == "char-cnn"

    @property
    def marks_clauses(self) -> bool:
        return self.architecture == "hybrid"

    @property
    def is_compact(self) -> bool:
        """Whether the word vectors are rounded to bytes."""
        return self.architecture == "hybrid"

    @property
    def window(self) -> int:
        """The most ids that the network reads at once. Longer texts take several windows."""
        return 512 if self.reads_letters else 128

    @property
    def fixed_width(self) -> int | None:
        return self.window if self.architecture == "flatten" else None
