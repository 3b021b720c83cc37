"""What a typed word stands for, and the ways to write a token."""

from __future__ import annotations

from dataclasses import replace

from poj.errors import InputError
from poj.orthography import SYSTEMS, convert
from poj.tokenizer import Tokenizer
from poj.vectors.syllables import characters_of, syllables_of

_LONGEST_QUERY = 200


def query_tokens(query: str, tokenizer: Tokenizer) -> list[str]:
    """Read a search. `si` is a word as it stands, so it is not taken for `sī`."""
    if len(query) > _LONGEST_QUERY or not (tokens := tokenizer.tokenize(query)):
        raise InputError(f"Expected a word or a short phrase, but got {query[:40]!r}.")
    written = replace(tokenizer, tones="written").tokenize(query)
    return written if all(characters_of(token, tokenizer.joiner) for token in written) else tokens


def spellings_of(token: str, tokenizer: Tokenizer) -> dict[str, str]:
    hyphenated = "-".join(syllables_of(token, tokenizer.joiner))
    return {system: convert(hyphenated, system) for system in SYSTEMS}


def require_count(name: str, value: int | None, lowest: int = 1) -> None:
    if value is not None and value < lowest:
        raise InputError(f"`{name}` must be {lowest} or more, not {value}.")
