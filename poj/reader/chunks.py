"""Take a chunk of romanised text apart at its punctuation, so that each word is worked out once."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from poj._utils.cache import Memo
from poj.orthography.tables import HYPHENS

Value = TypeVar("Value")

_NEVER_IN_WORDS = ';:!?()[]"“”‘…~=%*「」『』《》〈〉【】（），。、：；？！'
# These can be dropped from a chunk's ends without changing what the rest means.
OUTER_SIGNS = _NEVER_IN_WORDS + ",.'’"

_SIGN = f"[{re.escape(_NEVER_IN_WORDS)}]"
# A comma may be in a number, and so may a dot, which old texts also put after `o`, as in `ho.7`.
# A hyphen at the start may tie the chunk to a character, but changes nothing within it.
_BETWEEN_WORDS = re.compile(
    rf"([{re.escape(_NEVER_IN_WORDS)},.\-](?:(?<={_SIGN}){_SIGN}*+|(?<=,)(?!\d)"
    rf"|(?<=\.)(?![hN]?\d|[{re.escape(HYPHENS)}])|(?<=[^.]-)-++ ?|(?<=^-)-*+ ?))"
)
_MAY_BE_ADDRESS = re.compile(r"@|://|www\.|[Nn][Oo]\.[0-9]").search


def split_at_signs(chunk: str) -> list[str]:
    """Return the stretches that can be read apart, with the signs between them at odd places.

    >>> split_at_signs("khi3--ah,3.5")
    ['khi3', '--', 'ah,3.5']
    """
    pieces = _BETWEEN_WORDS.split(chunk)
    return [chunk] if len(pieces) > 1 and _MAY_BE_ADDRESS(chunk) else pieces


class ChunkMemo(Memo[Value]):
    """Remembers a value that is the sum of those of a chunk's stretches, such as its evidence."""

    def __init__(
        self, of_stretch: Callable[[str], Value], add: Callable[[Iterable[Value]], Value]
    ) -> None:
        def of_chunk(chunk: str) -> Value:
            if (bare := chunk.strip(OUTER_SIGNS)) != chunk:
                return self[bare]
            pieces = split_at_signs(chunk)
            return add(map(self.__getitem__, pieces[::2])) if len(pieces) > 1 else of_stretch(chunk)

        super().__init__(of_chunk)
