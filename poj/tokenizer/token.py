"""A token with its place in the source."""

from typing import Literal, NamedTuple

Kind = Literal["roman", "han", "mixed", "foreign", "number", "punctuation"]


class Token(NamedTuple):
    """`text` is `source[start:end]` and `norm` its canonical form.

    `syllables` are in Tâi-lô, and `neutral` says that the word is in the neutral tone.
    """

    text: str
    start: int
    end: int
    kind: Kind
    norm: str
    syllables: tuple[str, ...]
    neutral: bool
