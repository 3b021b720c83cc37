"""What a training run is asked to do."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, get_args

from poj.errors import InputError

TrainingMethod = Literal["word2vec", "fasttext", "next-word"]

_LIMITS = {
    "dimensions": (2, 2000),
    "window": (1, 100),
    "epochs": (1, 10_000),
    "min_count": (1, 10**9),
    "workers": (1, 1024),
    "seed": (0, 2**32 - 1),
}


@dataclass(frozen=True)
class Hyperparameters:
    """The settings of `train_vectors`. None leaves one to be scaled to the corpus."""

    method: TrainingMethod = "word2vec"
    dimensions: int | None = None
    window: int = 5
    epochs: int | None = None
    min_count: int | None = None
    skip_gram: bool = False
    plain: bool = False
    seed: int = 0
    workers: int | None = None

    def __post_init__(self) -> None:
        if self.method not in get_args(TrainingMethod):
            raise InputError(
                f"`method` must be one of {get_args(TrainingMethod)}, not {self.method!r}."
            )
        for name, (least, most) in _LIMITS.items():
            value = getattr(self, name)
            if value is not None and not (isinstance(value, int) and least <= value <= most):
                raise InputError(
                    f"`{name}` must be a whole number from {least} to {most:,}, not {value!r}."
                )
        if self.method == "next-word" and self.skip_gram:
            raise InputError("Skip-gram is for word2vec and fasttext. Leave it out for next-word.")
