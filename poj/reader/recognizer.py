"""Recognise a text's syllables, numbers and foreign words, and write each as its code."""

from __future__ import annotations

import re
from functools import partial

import regex

from poj._utils.cache import Memo
from poj.orthography import scan, tables
from poj.orthography.scan import CHUNKS, HAN, is_number
from poj.orthography.syllable import FOREIGN_LETTERS
from poj.reader.character_forms import with_plain_characters, with_repeats_written
from poj.reader.chunks import OUTER_SIGNS, split_at_signs
from poj.reader.codes import (
    ANY_SYLLABLE,
    FOREIGN,
    HYPHEN,
    NUMBER,
    TAIL,
    Inventory,
    has_tone,
)
from poj.reader.hyphens import Hyphenator
from poj.reader.line_style import Style, StyleModel

_IN_WORD = f"{HAN}{ANY_SYLLABLE}{TAIL}{FOREIGN}{NUMBER}"
_HYPHEN_BY_HAN = regex.compile(f"-(?:(?<=[{HAN}]-)(?=[{_IN_WORD}])|(?<=[{_IN_WORD}]-)(?=[{HAN}]))")
_UNSEEN = regex.compile(rf"[\p{{M}}{tables.INVISIBLES}]")
_RESERVED = re.compile(f"[{ANY_SYLLABLE}{TAIL}-{NUMBER}]")
_HYPHENS = re.compile(scan.ANY_HYPHEN)
_WITHOUT_TONES = Style.TONELESS, Style.HALF_MARKED


class Recognizer:
    """Codes text in a given style, remembering each chunk."""

    def __init__(
        self, inventory: Inventory, hyphenator: Hyphenator, style_model: StyleModel
    ) -> None:
        self._inventory = inventory
        self._hyphenator, self._is_suspect = hyphenator, style_model.is_suspect
        self._coded = {style: Memo(partial(self._code_chunk, style=style)) for style in Style}
        self._padded = [Memo(partial(self._pad, is_open=is_open)) for is_open in (False, True)]

    def code(self, text: str, style: Style = Style.WRITTEN) -> str:
        pieces = CHUNKS.split(with_plain_characters(text))
        pieces[1::2] = map(self._coded[style].__getitem__, pieces[1::2])
        coded = "".join(pieces)
        return with_repeats_written(_HYPHEN_BY_HAN.sub(HYPHEN, coded) if "-" in coded else coded)

    def _code_chunk(self, chunk: str, style: Style) -> str:
        coded = self._coded[style]
        if (bare := chunk.strip(OUTER_SIGNS)) != chunk:
            return chunk.replace(bare, coded[bare], 1)
        if len(pieces := split_at_signs(chunk)) > 1:
            pieces[::2] = map(coded.__getitem__, pieces[::2])
            return "".join(pieces)
        return self.code_stretch(chunk, style)

    def code_stretch(self, text: str, style: Style) -> str:
        """Most stretches are well-formed words or plainly foreign ones, which need no scanning."""
        if text.isascii() and text.isdigit():
            return NUMBER.ljust(len(text), TAIL)
        if style is not Style.FOREIGN and (word := self._hyphenator.well_formed(text)):
            padded = self._padded[self._lacks_tones(word, style)]
            return HYPHEN.join(map(padded.__getitem__, text.split("-")))
        if text.isascii() and text.isalpha() and FOREIGN_LETTERS.search(text):
            return FOREIGN.ljust(len(text), TAIL)
        return self._scan(text, style)

    def _pad(self, text: str, is_open: bool) -> str:
        """Code a syllable of a well-formed word. A space before it is part of the hyphen."""
        syllable = text.lstrip()
        code = self._hyphenator.well_formed(syllable)
        code = code if is_open else self._inventory.as_written(code)
        return code.ljust(len(syllable), TAIL).rjust(len(text), HYPHEN)

    def _scan(self, chunk: str, style: Style) -> str:
        is_foreign, pieces, position = style is Style.FOREIGN, [], 0
        toneless = style in _WITHOUT_TONES
        for word in scan.scan(chunk) if is_foreign else self._hyphenator.words(chunk, toneless):
            typed = self._hyphenator.code_of(word.parts)
            is_open = self._lacks_tones(typed, style, is_whole=len(typed) == len(word.parts))
            syllables = iter(typed if is_open else self._inventory.as_written(typed))
            for index, (start, end, syllable) in enumerate(word.parts):
                between = chunk[position:start]
                pieces.append(HYPHEN * len(between) if index else _code_between(between))
                if syllable and not is_foreign:
                    code = next(syllables)
                else:
                    code = NUMBER if is_number(chunk[start:end]) else FOREIGN
                pieces.append(code.ljust(end - start, TAIL))
                position = end
        # Alone in its chunk, a mark may be a variation selector that clings to a Han character.
        return "".join(pieces) + _code_between(chunk[position:], " " if position else TAIL)

    def _lacks_tones(self, word: str, style: Style, is_whole: bool = True) -> bool:
        """May the syllables that a word has without a tone have any?"""
        if style in _WITHOUT_TONES and (style is Style.TONELESS or not has_tone(word)):
            return True
        return is_whole and style is not Style.WRITTEN and self._is_suspect(word)


def _code_between(text: str, unseen: str = " ") -> str:
    """Code what lies outside words. A zero there can only be the neutral tone's."""
    if not text:
        return text
    text = _HYPHENS.sub("-", _RESERVED.sub("\ufffd", text)).replace("0", "-")
    return _UNSEEN.sub(unseen, text)
