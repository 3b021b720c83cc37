"""Tokenise romanised lines that show their tones, which need no arrays and no context."""

from __future__ import annotations

import re

from poj._utils.cache import Memo, PointMemo
from poj.orthography import spell, tables
from poj.orthography.foreign import foreign_spans, has_foreign_signs, has_foreign_word
from poj.orthography.scan import foreign_form, has_han, whole_syllable
from poj.orthography.transcriptions import MAY_BE_TRANSCRIBED
from poj.reader import Reader, codes
from poj.reader.chunks import OUTER_SIGNS, split_at_signs
from poj.reader.codes import FOREIGN, HYPHEN, NUMBER, TAIL
from poj.reader.hyphens import MAY_LACK_NASAL
from poj.reader.line_style import Style

_OTHER_HYPHENS = tuple(tables.HYPHENS[1:])
# Han text shows itself early, and so does a lack of tones. Other such lines are found out later.
_NOT_WORTH_TRYING = re.compile(r"[^\u4e00-\u9fff]{0,15}+[\u4e00-\u9fff]|[ -/:-~]{60}").match
# Stands for the space in `a- b` while a line is split, to keep the broken word in one chunk.
_BREAK = "\2"
_BROKEN = f"-{_BREAK}"
_LITERAL = re.compile(f"({HYPHEN}?[{FOREIGN}{NUMBER}]{TAIL}*+{HYPHEN}?)")
_TONELESS = re.compile(f"[{codes.code_range(0)}]").findall
_MARKED = re.compile(f"[{codes.code_range(*codes.MARKED_TONES)}]").search
# Control codes, which no token holds: one before each unit, and one for each syllable in doubt.
_UNIT, _IN_DOUBT = "\0", "\1"
_MAY_BE_FOREIGN = "\3"  # Follows the tokens of a stretch that its line may show to be foreign.
_NO_SYLLABLE = "\4"
_SPACED = f" {_UNIT}"
_SHOWS_MARK = "\t"  # Stands for the space before the tokens of a stretch that has a tone mark.


class _NeedsContextError(Exception):
    """The chunk cannot be read by itself."""


def _normalize_syllable(text: str) -> str:
    """Flag a syllable that only the rest of its word can vouch for."""
    if not (syllable := whole_syllable(text.removeprefix(_BREAK))):
        return _NO_SYLLABLE
    is_sure = syllable.written_tone and not MAY_LACK_NASAL(text)
    return spell(syllable) if is_sure else spell(syllable) + _IN_DOUBT


_SYLLABLES = Memo(_normalize_syllable)


class FastPath:
    """Remembers the tokens of each space-separated chunk, as one string."""

    def __init__(self, reader: Reader, separator: str) -> None:
        self._reader, self._separator = reader, separator
        self._style = Style.UNJUDGED if reader.restores_tones else Style.WRITTEN
        self._spellings = PointMemo(self._spell)
        self._spellings |= {ord(TAIL): "", ord(HYPHEN): ""}
        self._tokens_of = Memo(self._normalize_chunk).__getitem__

    def spaced_tokens(self, line: str) -> str | None:
        """Return the line's tokens, each after a space or a tab, or None if it needs context."""
        if line.find("\n", 0, -1) >= 0 or _BREAK in line or _NOT_WORTH_TRYING(line):
            return None
        whole = line.replace("- ", _BROKEN).replace("-\xa0", _BROKEN)
        # Without the commonest signs, a third fewer chunks are new.
        chunks = whole.replace(", ", " ").rstrip(",.!?").split()
        try:
            tokens = "".join(map(self._tokens_of, chunks))
        except _NeedsContextError:
            return None
        if _MAY_BE_FOREIGN in tokens or has_foreign_signs(line):
            if foreign_spans(line):
                return None
            tokens = tokens.replace(_MAY_BE_FOREIGN, "")
        is_marked = _SHOWS_MARK in tokens
        if (is_marked and _IN_DOUBT not in tokens) or not (tokens and self._reader.restores_tones):
            return tokens
        style = self._reader.style_model.style_of(line, is_marked, tokens.count(_IN_DOUBT))
        return tokens.replace(_IN_DOUBT, "") if style is Style.WRITTEN else None

    def _spell(self, point: int) -> str:
        spelled = self._reader.stages.inventory.spelled(point)
        return _UNIT + spelled if spelled else " "

    def _normalize_chunk(self, chunk: str) -> str:
        """Most new chunks are a word of known syllables, which needs no coding or scanning."""
        if (bare := chunk.strip(OUTER_SIGNS)) != chunk:
            return self._tokens_of(bare)
        token = self._separator.join(map(_SYLLABLES.__getitem__, chunk.split("-")))
        if _NO_SYLLABLE not in token and (_IN_DOUBT not in token or self._is_as_written(chunk)):
            flag = _MAY_BE_FOREIGN if "-" not in chunk and has_foreign_word(chunk) else ""
            return (" " if token.isascii() else _SHOWS_MARK) + token.replace(_IN_DOUBT, "") + flag
        if len(pieces := split_at_signs(chunk)) > 1:
            return "".join(map(self._tokens_of, pieces[::2]))
        return self._normalize_stretch(chunk)

    def _is_as_written(self, chunk: str) -> bool:
        reader = self._reader
        word = reader.hyphenator.well_formed(chunk.replace(_BREAK, " "))
        return bool(word) and not (reader.restores_tones and reader.style_model.is_suspect(word))

    def _normalize_stretch(self, stretch: str) -> str:
        reader, text = self._reader, stretch.replace(_BREAK, " ")
        flag = _MAY_BE_FOREIGN if has_foreign_word(stretch) else ""
        if has_han(text) or text.endswith(_OTHER_HYPHENS):
            raise _NeedsContextError
        coded = reader.recognizer.code_stretch(text, self._style)
        if FOREIGN in coded and MAY_BE_TRANSCRIBED.search(text):
            raise _NeedsContextError
        if FOREIGN in coded or NUMBER in coded:
            spelled = self._with_literals(text, coded)
        else:
            spelled = coded.translate(self._spellings)
        words = " ".join(spelled.split())[1:].replace(_SPACED, " ").replace(_UNIT, self._separator)
        space = _SHOWS_MARK if _MARKED(coded) else " "
        return words and space + words + _IN_DOUBT * len(_TONELESS(coded)) + flag

    def _with_literals(self, chunk: str, coded: str) -> str:
        """A number or foreign word is part of another word only by a hyphen."""
        pieces, start = _LITERAL.split(coded), 0
        for index, piece in enumerate(pieces):
            if index % 2:
                first, length = start + (piece[0] == HYPHEN), len(piece.strip(HYPHEN))
                is_joined = coded[first - 1 : first] == HYPHEN
                literal = _UNIT + foreign_form(chunk[first : first + length])
                pieces[index] = " " * (not is_joined) + literal + " " * (piece[-1] != HYPHEN)
            else:
                pieces[index] = piece.translate(self._spellings)
            start += len(piece)
        return "".join(pieces)
