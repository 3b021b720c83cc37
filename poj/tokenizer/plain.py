"""Tokenise romanised lines that show their tones, which need neither models nor arrays."""

from __future__ import annotations

import re
from itertools import chain

from poj.cache import Memo
from poj.orthography import spell, tables
from poj.orthography.scan import HAN, foreign_form, whole_syllable
from poj.orthography.syllable import PARSED
from poj.tokenizer.coder import Coder, Style

_NEEDS_CONTEXT = re.compile(f"[{HAN}]|[{tables.HYPHENS}]$")
_HAS_HAN = re.compile(f"[{HAN}]").search
_GLANCE = 12  # Han text shows itself this early. Characters further on are met in their chunks.
# Stands for the space in `a- b` while a line is split, to keep the broken word in one chunk.
_BREAK = "\ufdd0"
# Punctuation that can be dropped from a chunk's ends without changing what the rest means.
_OUTER_SIGNS = ',.;:!?()[]"“”「」，。'


class _NeedsContextError(Exception):
    """The chunk cannot be read by itself."""


def _shows_tone(token: str) -> bool:
    first = PARSED[token.partition("-")[0]]
    return bool(first and first.written_tone)


class PlainTokenizer:
    """Remembers the tokens of each space-separated chunk."""

    def __init__(self, coder: Coder, separator: str, restores_tones: bool) -> None:
        self._coder = coder
        self._separator = separator
        self._restores_tones = restores_tones
        self._tokens = Memo(self._tokenize_chunk)
        self._spelled = Memo(lambda text: spell(found) if (found := whole_syllable(text)) else "")
        self._shows_tone = Memo(_shows_tone)

    def tokenize(self, line: str) -> list[str] | None:
        """Return the line's tokens, or None if it has to be read as a whole."""
        if line.find("\n", 0, -1) >= 0 or _BREAK in line or _HAS_HAN(line, 0, _GLANCE):
            return None
        chunks = line.replace("- ", f"-{_BREAK}").split()
        try:
            tokens = list(chain.from_iterable(map(self._tokens.__getitem__, chunks)))
        except _NeedsContextError:
            return None
        is_as_written = (
            not (self._restores_tones and tokens)
            or any(map(self._shows_tone.__getitem__, tokens))
            or self._coder.style_of(line) is Style.WRITTEN
        )
        return tokens if is_as_written else None

    def _tokenize_chunk(self, chunk: str) -> tuple[str, ...]:
        # Most chunks are one well-formed word, which needs no scanning.
        tokens: list[str] = []
        for word in chunk.strip(_OUTER_SIGNS).split("--"):
            syllables = list(map(self._spelled.__getitem__, word.split("-")))
            if not all(syllables):
                return self._scan_chunk(chunk)
            tokens += self._separator.join(syllables).split()
        return tuple(tokens)

    def _scan_chunk(self, chunk: str) -> tuple[str, ...]:
        if _NEEDS_CONTEXT.search(chunk):
            raise _NeedsContextError
        chunk = chunk.replace(_BREAK, " ")
        words = (
            self._separator.join(
                spell(syllable) if syllable else foreign_form(chunk[start:end])
                for start, end, syllable in word.parts
            )
            for word in self._coder.words(chunk)
        )
        return tuple(" ".join(words).split())
