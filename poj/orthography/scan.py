"""Find the words of romanised text and the syllables in them, by rule alone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

import regex

from poj._utils.cache import Memo
from poj._utils.unicode import normalize
from poj.errors import InputError
from poj.orthography import tables
from poj.orthography.syllable import LONGEST_SPELLING, PARSED, Syllable

# Unified and compatibility ideographs, radicals, the marks 々, 〇 and 〻, and the private-use
# characters that stand for rare ideographs in older texts.
HAN_RANGES = (
    (0x2E80, 0x2FD5),
    (0x3005, 0x3005),
    (0x3007, 0x3007),
    (0x303B, 0x303B),
    (0x3400, 0x4DBF),
    (0x4E00, 0x9FFF),
    (0xE000, 0xFAFF),
    (0x20000, 0x3FFFF),
)
HAN = "".join(f"{chr(first)}-{chr(last)}" for first, last in HAN_RANGES)
ANY_HYPHEN = f"[{regex.escape(tables.HYPHENS)}]"
# Text can be scanned, and the result remembered, one chunk at a time: no word crosses a chunk's
# edge unless a Han character is part of it. The standard `re` splits several times as fast.
_IN_CHUNK = rf"[^\s{HAN}、。「」『』，！？：；（）]"
# What may stand after the hyphen of a broken word: a space, or the end of a line.
_BREAK = r"(?:[ \t]{0,8}+\r?\n[ \t\u3000]{0,16}+|[ \xa0])"
# It starts with one class of characters, so that searching for it is fast.
CHUNKS = re.compile(rf"({_IN_CHUNK}{_IN_CHUNK}*+(?:(?<={ANY_HYPHEN}){_BREAK}{_IN_CHUNK}++)*+)")

_LETTER = r"[\p{Latin}&&\p{L}]"
_LATIN = r"[[\p{Latin}&&\p{L}]0-9０-９]"
_OTHER_SCRIPT = rf"[[\p{{L}}\p{{N}}]--{_LATIN}--[{HAN}]]"
_O = r"(?<=[oóòôǒōőŏOÓÒÔǑŌŐŎ]\p{M}?)"
_UNSEEN = f"[{tables.INVISIBLES}]*+"
_URL_CHARACTER = r"[\w\-.~:/?#@!$&*+=%&&\p{ASCII}]"
_PART = rf"""
    (?P<address>
        (?:https?://|www\.) {_URL_CHARACTER}* [A-Za-z0-9/] | [Nn][Oo]\.[0-9]+
      | [A-Za-z0-9][A-Za-z0-9._]{{0,63}}+ @ [A-Za-z0-9\-]{{1,63}}+ (?:\.[A-Za-z]++)++
    ) (?!\p{{M}} | {_LATIN} | {_UNSEEN}{ANY_HYPHEN})
  | (?: [0-9]++ (?:[.,][0-9]++)++ | [０-９]++ (?:．[０-９]++)++ )
  | {_LATIN}
    (?: {_LATIN} | \p{{M}}
      | (?<=[\p{{L}}\p{{M}}]) [{tables.SUPERSCRIPT_DIGITS}] (?!{_UNSEEN}\p{{N}})
      | (?<![0-9０-９]) [{tables.INVISIBLES}]++ (?={_LATIN})
      | {_O} [{tables.LEGACY_DOTS[1:]}]
      | {_O} \. (?=[hN]?[1-9](?![0-9]) | {ANY_HYPHEN}{{1,2}}{_LETTER})
      | (?<=[A-Za-z]) ['’] (?=(?:s|t|d|m|re|ve|ll)\b(?![{tables.INVISIBLES}]))
    )*+
  | {_OTHER_SCRIPT} (?: {_OTHER_SCRIPT} | \p{{M}} )*+
"""
_PARTS = regex.compile(_PART, regex.VERBOSE | regex.VERSION1)
_PLAIN_PART = regex.compile(rf"{_LATIN}(?:{_LATIN}|\p{{M}})*+", regex.VERSION1)
_HYPHEN_IN_WORD = regex.compile(f"{_UNSEEN}{ANY_HYPHEN}{_UNSEEN}")
_HYPHEN_AT_BREAK = regex.compile(ANY_HYPHEN + _BREAK)
_NEUTRAL_SIGN = regex.compile(
    rf"(?<=(?<!{ANY_HYPHEN}){ANY_HYPHEN}{{2}}|[^\s\p{{Pd}}]{ANY_HYPHEN}{{2}} )"
)
_AFTER_DIGITS = regex.compile(rf"(?<=\p{{N}})(?={_UNSEEN}\p{{L}})")
# What was taken for part of a syllable, and may yet stand between words.
_DOUBTFUL = regex.compile(f"[{tables.LEGACY_DOTS}\u200b]")
_FOOTNOTE = regex.compile(f"[{tables.SUPERSCRIPT_DIGITS}]")
_NUMBER = regex.compile(r"[\p{N}.,．]+")
_ANY_HAN = regex.compile(f"[{HAN}]")
_LONGEST_NORMALISED = 256  # Longer, and normalising twice might not give the same.
_LEGACY_NASAL = re.compile("(?<=[aeiouı])N(?![a-zA-Z])")
_FOREIGN_FORMS = tables.PLAIN_FORMS | {ord("’"): "'", ord("．"): "."}


class Part(NamedTuple):
    """What stands between hyphens: a syllable, or else a number or foreign letters."""

    start: int
    end: int
    syllable: Syllable | None


class Word(NamedTuple):
    """Parts joined by hyphens. `neutral` says that `--` or a zero came before them."""

    parts: list[Part]
    neutral: bool

    @property
    def has_tone(self) -> bool:
        return any(part.syllable and part.syllable.written_tone for part in self.parts)


def has_han(text: str) -> bool:
    return not text.isascii() and _ANY_HAN.search(text) is not None


def require_text(text: object) -> None:
    if not isinstance(text, str):
        raise InputError(f"Expected text as a str, but got {type(text).__name__}.")


def _whole_syllable(text: str) -> Syllable | None:
    """Parse text that `scan` would take as exactly one syllable wherever it stood in a word."""
    syllable = PARSED[text]
    return syllable if syllable and (text.isalpha() or _PLAIN_PART.fullmatch(text)) else None


whole_syllable = Memo(_whole_syllable, 50_000).__getitem__


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def foreign_form(text: str) -> str:
    """Return the token for something that is not a syllable: plain letters in lower case."""
    lowered = _LEGACY_NASAL.sub("nn", text.translate(_FOREIGN_FORMS)).lower()
    return normalize("NFC", lowered) if len(text) <= _LONGEST_NORMALISED else lowered


def follows_neutral_sign(text: str, position: int) -> bool:
    after_hyphen = position > 1 and text[position - 2] in tables.HYPHENS
    return after_hyphen and bool(_NEUTRAL_SIGN.match(text, position))


def scan(text: str) -> Iterator[Word]:
    """Yield every word that is not in Han characters, in order."""
    for word in _linked_words(text):
        if len(word.parts) > 1 and _is_foreign_compound(word, text):
            word.parts[:] = [Part(start, end, None) for start, end, _ in word.parts]
        yield word


def _is_foreign_compound(word: Word, text: str) -> bool:
    """The `e` of e-mail and the `in` of check-in are not syllables."""
    pieces = [(text[start:end], syllable) for start, end, syllable in word.parts]
    return not (
        all(syllable or is_number(piece) for piece, syllable in pieces)
        or word.has_tone
        or any(syllable and not piece.isascii() for piece, syllable in pieces)
    )


def _linked_words(text: str) -> Iterator[Word]:
    word = None
    for match in _PARTS.finditer(text):
        for parts, after_zero in _read(text, *match.span(), bool(match["address"])):
            if word and not after_zero and _is_joined(text, word.parts[-1], parts[0]):
                word.parts.extend(parts)
                continue
            if word:
                yield word
            word = Word(parts, after_zero or follows_neutral_sign(text, parts[0].start))
    if word:
        yield word


def _is_joined(text: str, left: Part, right: Part) -> bool:
    if _HYPHEN_IN_WORD.fullmatch(text, left.end, right.start):
        return True
    both_syllables = left.syllable and right.syllable
    return bool(both_syllables and _HYPHEN_AT_BREAK.fullmatch(text, left.end, right.start))


def _read(text: str, start: int, end: int, is_address: bool) -> list[tuple[list[Part], bool]]:
    """Read one unbroken stretch as words, each with whether a zero marks it neutral."""
    stretch = text[start:end]
    syllable = None if is_address else PARSED[stretch]
    if syllable or is_address or len(stretch) > 4 * LONGEST_SPELLING or is_number(stretch):
        return [([Part(start, end, syllable)], False)]
    if dot := _DOUBTFUL.search(text, start, end):
        rest = _PARTS.search(text, dot.end(), end)
        before = _read(text, start, dot.start(), False)
        return before + (_read(text, *rest.span(), False) if rest else [])
    if found := _split_at_digits(stretch, start):
        return found
    if text[start].isalpha() and (note := _FOOTNOTE.search(text, start, end)):
        after = (part.span() for part in _PARTS.finditer(text, note.start(), end))
        spans = [(start, note.start()), *after]
        return [word for first, last in spans for word in _read(text, first, last, False)]
    return [([Part(start, end, None)], False)]


def _split_at_digits(stretch: str, start: int) -> list[tuple[list[Part], bool]]:
    """Mend `tian7nau2`, and take the number off `3goeh8` and the neutral zero off `0ah4`."""
    pieces = _AFTER_DIGITS.split(stretch)
    number = pieces.pop(0) if is_number(pieces[0]) else ""
    parts, position = [], start + len(number)
    for piece in pieces:
        parts.append(Part(position, position + len(piece), PARSED[piece]))
        position += len(piece)
    if not parts or not all(part.syllable for part in parts):
        return []
    if number == "0":
        return [(parts, True)]
    if not number:
        return [(parts, False)]
    leading = [Part(start, start + len(number), None)]
    return [(leading, False), (parts, False)] if Word(parts, False).has_tone else []
