"""Turn text into coded text, deciding on the way how each line was written."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from enum import Enum
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING

import regex

from poj.cache import Memo
from poj.orthography import tables
from poj.orthography.scan import (
    CHUNKS,
    HAN,
    HYPHEN,
    Part,
    Word,
    foreign_form,
    is_number,
    scan,
    whole_syllable,
)
from poj.orthography.syllable import FOREIGN_LETTERS, LONGEST_SPELLING, PARSED, split_syllables
from poj.tokenizer import codes
from poj.tokenizer.codes import ANY_SYLLABLE, FOREIGN, JOIN, NUMBER, TAIL

if TYPE_CHECKING:
    from poj.tokenizer.lexicon import Lexicon


class Style(Enum):
    """The three readings of a line that shows no tone. The value is the log of its prior odds."""

    WRITTEN = 0.0
    TONELESS = -2.0
    FOREIGN = -2.5


# How much likelier a word that is not made of syllables is in English than in Hokkien text.
_FOREIGN_WORD_EVIDENCE = math.log(25)
# The share of English text for a word that its counts lack. Few short words are among those.
_UNSEEN_SHORT_SHARE, _UNSEEN_LONG_SHARE = 1e-8, 2e-5
_MOST_SPLITS = 32
# A few uses of a spelling such as o-ba-ma do not make the name a Hokkien word.
_LEAST_COUNT_FOR_NAMES = 20
_SHORTEST_GLUED = 5  # Shorter ones without tones are mostly initials and numerals, such as II.

_MARKED = codes.code_range(2, 3, 5, 6, 7, 8, 9)
_UNMARKED = codes.code_range(1, 4) + FOREIGN
_UNMARKED_LINE = re.compile(f"\n([^\n{_MARKED}{_UNMARKED}]*+[{_UNMARKED}][^\n{_MARKED}]*+)(?=\n)")
_IN_WORD = f"{HAN}{ANY_SYLLABLE}{TAIL}{FOREIGN}{NUMBER}"
_HYPHEN_BY_HAN = re.compile(f"-(?:(?<=[{HAN}]-)(?=[{_IN_WORD}])|(?<=[{_IN_WORD}]-)(?=[{HAN}]))")
_LONE_SYLLABLE = f"(?<![{JOIN}{TAIL}{ANY_SYLLABLE}])[{ANY_SYLLABLE}]{TAIL}*+(?![{_IN_WORD}{JOIN}])"
_LONE_SYLLABLES = re.compile(f"{_LONE_SYLLABLE}(?: {_LONE_SYLLABLE})+")
_UNSEEN = regex.compile(rf"[\p{{M}}{tables.INVISIBLES}]")
_RESERVED = re.compile(f"[{ANY_SYLLABLE}{TAIL}-{NUMBER}]")
# Punctuation that can be dropped from a chunk's ends without changing what the rest means.
OUTER_SIGNS = ',.;:!?()[]"“”「」，。'
_HYPHENS = re.compile(HYPHEN)


_SPLITS = Memo(lambda text: list(islice(split_syllables(text), _MOST_SPLITS)), capacity=20_000)


class Coder:
    """Codes text chunk by chunk, remembering each. The lexicon loads only if it is needed."""

    def __init__(self, user_words: tuple[str, ...] = ()) -> None:
        self._user_words = user_words
        self._coded = {style: Memo(partial(self._code_chunk, style=style)) for style in Style}
        self._coded_syllables = Memo(_code_syllable)
        self._evidence = Memo(self._weigh_chunk)

    @cached_property
    def lexicon(self) -> Lexicon:
        from poj.tokenizer.lexicon import load_lexicon

        return load_lexicon().with_words(self._user_words) if self._user_words else load_lexicon()

    def code(self, text: str, style: Style = Style.WRITTEN) -> str:
        pieces = CHUNKS.split(text)
        pieces[1::2] = map(self._coded[style].__getitem__, pieces[1::2])
        coded = "".join(pieces)
        return _HYPHEN_BY_HAN.sub(JOIN, coded) if "-" in coded else coded

    def code_by_line(self, text: str) -> str:
        """Code text that starts and ends with a line break, each line in its likeliest style."""

        def recode(line: re.Match[str]) -> str:
            source = text[line.start(1) : line.end(1)]
            style = self.style_of(source)
            return line[0] if style is Style.WRITTEN else "\n" + self.code(source, style)

        return _UNMARKED_LINE.sub(recode, self.code(text))

    def style_of(self, line: str) -> Style:
        evidence = map(self._evidence.__getitem__, CHUNKS.findall(line))
        totals = [sum(column) for column in zip(_PRIORS, *evidence, strict=True)]
        return _STYLES[totals.index(max(totals))]

    def rejoin(self, coded: str) -> str:
        """Join syllables that were typed one at a time into known words."""

        def join(run: re.Match[str]) -> str:
            padded = run[0].split(" ")
            remaining = iter(padded)
            words = self.lexicon.segment("".join(syllable[0] for syllable in padded))
            return " ".join(JOIN.join(islice(remaining, len(word))) for word in words)

        return _LONE_SYLLABLES.sub(join, coded)

    def words(self, chunk: str, toneless: bool = False) -> Iterator[Word]:
        """Scan a chunk, supplying the hyphens that a known word was typed without."""
        for word in scan(chunk):
            if all(part.syllable for part in word.parts):
                yield word
                continue
            parts = [piece for part in word.parts for piece in self._unglue(chunk, part, toneless)]
            is_hokkien = word.has_tone or all(part.syllable for part in parts)
            yield Word(parts, word.neutral) if is_hokkien else word

    def _unglue(self, chunk: str, part: Part, toneless: bool) -> list[Part]:
        text = chunk[part.start : part.end]
        if syllable := PARSED[text]:
            return [part._replace(syllable=syllable)]
        if len(text) > 2 * LONGEST_SPELLING or FOREIGN_LETTERS.search(text):
            return [part]
        best, best_count = [part], 0.0
        for pieces in _SPLITS[text] + (_SPLITS[text.replace("N", "n")] if "N" in text else []):
            parts, start = [], part.start
            for piece in pieces:
                parts.append(Part(start, start + len(piece), PARSED[piece]))
                start += len(piece)
            count = self.lexicon.count(_word_code(parts, toneless))
            could_be_name = not (Word(parts, False).has_tone or (toneless and text.islower()))
            if could_be_name and (count < _LEAST_COUNT_FOR_NAMES or len(text) < _SHORTEST_GLUED):
                continue
            if count > best_count:
                best, best_count = parts, count
        return [part] if best_count and text.lower() in self.lexicon.english else best

    def _code_chunk(self, chunk: str, style: Style) -> str:
        if style is Style.WRITTEN:
            # Most chunks are one well-formed word, which needs no scanning.
            before, bare, after = chunk.partition(chunk.strip(OUTER_SIGNS) or " ")
            syllables = [*map(self._coded_syllables.__getitem__, bare.split("-"))]
            if all(syllables):
                return before + JOIN.join(syllables) + after
        toneless = style is Style.TONELESS
        pieces, position = [], 0
        for word in scan(chunk) if style is Style.FOREIGN else self.words(chunk, toneless):
            for index, (start, end, syllable) in enumerate(word.parts):
                between = chunk[position:start]
                pieces.append(JOIN * len(between) if index else _code_between(between))
                if syllable and style is not Style.FOREIGN:
                    code = codes.encode_syllables([syllable], toneless)
                else:
                    code = NUMBER if is_number(chunk[start:end]) else FOREIGN
                pieces.append(code.ljust(end - start, TAIL))
                position = end
        # Alone in its chunk, a mark may be a variation selector that clings to a Han character.
        return "".join(pieces) + _code_between(chunk[position:], " " if position else TAIL)

    def _weigh_chunk(self, chunk: str) -> tuple[float, ...]:
        """Return the chunk's log-likelihood in each style, up to a constant."""
        written = toneless = foreign = 0.0
        for word in self.words(chunk, toneless=True):
            if word.has_tone:
                return 0.0, -math.inf, -math.inf
            text = chunk[word.parts[0].start : word.parts[-1].end]
            if all(part.syllable for part in word.parts):
                written += self.lexicon.log_share(_word_code(word.parts, False))
                toneless += self.lexicon.log_share(_word_code(word.parts, True))
                share = self.lexicon.english.get(foreign_form(text))
                foreign += math.log(share) if share else _unseen_english(text, len(word.parts))
            elif not is_number(text):
                # Names are as much at home in Hokkien.
                foreign += _FOREIGN_WORD_EVIDENCE * (1 if text.islower() else 0.25)
        return written, toneless, foreign


_STYLES = list(Style)
_PRIORS = [style.value for style in Style]


def _unseen_english(text: str, syllables: int) -> float:
    if syllables > 1 and text.isalpha():  # single, suite
        return math.log(_UNSEEN_LONG_SHARE)
    return syllables * math.log(_UNSEEN_SHORT_SHARE)


def _code_syllable(text: str) -> str:
    syllable = whole_syllable(text)
    return codes.encode_syllables([syllable]).ljust(len(text), TAIL) if syllable else ""


def _word_code(parts: list[Part], toneless: bool) -> str:
    return codes.encode_syllables((part.syllable for part in parts if part.syllable), toneless)


def _code_between(text: str, unseen: str = " ") -> str:
    """Code what lies outside words. A zero there can only be the neutral tone's."""
    if not text:
        return text
    text = _HYPHENS.sub("-", _RESERVED.sub("\ufffd", text)).replace("\u200b", " ").replace("0", "-")
    return _UNSEEN.sub(unseen, text)
