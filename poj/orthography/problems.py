"""What proofreading reports, and the names of its kinds."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from poj.errors import InputError

Kind = Literal[
    "impossible-syllable",
    "impossible-tone",
    "misplaced-mark",
    "missing-hyphen",
    "wrong-tone",
    "hyphenation",
    "mixed-systems",
    "mandarin-word",
    "nonstandard-character",
]
KINDS: tuple[Kind, ...] = get_args(Kind)
SYLLABLE_KINDS = KINDS[:4]  # These are found by rule, with no model.
Kinds = str | Iterable[str] | None

_NAMED = {"syllables": SYLLABLE_KINDS} | {kind: (kind,) for kind in KINDS}


class Problem(NamedTuple):
    """One fault in a text. Lines and columns count from 1, in characters.

    Where there are several likely answers, `suggestion` has " or " between them.
    """

    line: int
    column: int
    text: str
    kind: Kind
    suggestion: str

    def __str__(self) -> str:
        what = self.kind.replace("-", " ").replace("mandarin", "Mandarin")
        return f"{self.line}:{self.column}: {what}: {self.text} (try {self.suggestion})"


class Finding(NamedTuple):
    """A problem whose line and column count from 0. `is_clear` says that it is safe to mend."""

    line: int
    column: int
    text: str
    kind: Kind
    suggestions: list[str]
    is_clear: bool

    @property
    def end(self) -> int:
        return self.column + len(self.text)

    def problem(self, first_line: int = 1) -> Problem:
        place = first_line + self.line, self.column + 1
        return Problem(*place, self.text, self.kind, " or ".join(self.suggestions))


def chosen_kinds(only: Kinds = None, skip: Kinds = None) -> frozenset[Kind]:
    """Take names of kinds, in a list or with commas between them."""
    kinds = _named(KINDS if only is None else only) - _named(skip or ())
    if not kinds:
        raise InputError("No kind of problem is left to look for. Skip fewer, or choose more.")
    return kinds


def _named(given: str | Iterable[str]) -> frozenset[Kind]:
    listed = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    names = [name.strip() for one in listed for name in str(one).split(",")]
    if unknown := [name for name in names if name not in _NAMED]:
        raise InputError(f"No kind of problem is {unknown[0]!r}. Choose from: {', '.join(_NAMED)}.")
    return frozenset(kind for name in names for kind in _NAMED[name])
