"""Tokenise romanised lines that show their tones, which need neither models nor arrays."""

from __future__ import annotations

import re
from itertools import chain

from poj.cache import Memo
from poj.orthography import spell, tables
from poj.orthography.scan import HAN, foreign_form
from poj.orthography.syllable import PARSED
from poj.tokenizer.coder import Coder

_CHUNKS_WITH_BROKEN_WORDS = re.compile(r"\S++(?:(?<=-) \S++)*+")
_NEEDS_CONTEXT = re.compile(f"[{HAN}]|[{tables.HYPHENS[1:]}]$")
_BROKEN_BY_NO_BREAK_SPACE = "-\xa0"
# Punctuation that can be dropped from a chunk's ends without changing what the rest means.
_OUTER_SIGNS = ',.;:!?()[]"“”「」，。'


class _NeedsContextError(Exception):
    """The chunk cannot be read by itself."""


class PlainTokenizer:
    """Remembers the tokens of each space-separated chunk."""

    def __init__(self, coder: Coder, separator: str, restores_tones: bool) -> None:
        self._coder = coder
        self._separator = separator
        self._restores_tones = restores_tones
        self._tokens = Memo(self._tokenize_chunk)
        self._spelled = Memo(lambda text: spell(syllable) if (syllable := PARSED[text]) else "")
        self._has_tone = Memo(lambda chunk: any(word.has_tone for word in coder.words(chunk)))

    def tokenize(self, line: str) -> list[str] | None:
        """Return the line's tokens, or None if it has to be read as a whole."""
        if line.find("\n", 0, -1) >= 0 or _BROKEN_BY_NO_BREAK_SPACE in line:
            return None
        chunks = _CHUNKS_WITH_BROKEN_WORDS.findall(line) if "- " in line else line.split()
        try:
            tokens = list(chain.from_iterable(map(self._tokens.__getitem__, chunks)))
        except _NeedsContextError:
            return None
        if self._restores_tones and tokens and not any(map(self._has_tone.__getitem__, chunks)):
            return None
        return tokens

    def _tokenize_chunk(self, chunk: str) -> tuple[str, ...]:
        # Most chunks are one well-formed word, which needs no scanning.
        syllables = list(map(self._spelled.__getitem__, chunk.strip(_OUTER_SIGNS).split("-")))
        if all(syllables) and "." not in chunk.rstrip(_OUTER_SIGNS):
            return tuple(self._separator.join(syllables).split())
        if _NEEDS_CONTEXT.search(chunk):
            raise _NeedsContextError
        words = (
            self._separator.join(
                spell(syllable) if syllable else foreign_form(chunk[start:end])
                for start, end, syllable in word.parts
            )
            for word in self._coder.words(chunk)
        )
        return tuple(" ".join(words).split())
