"""Supply the hyphens and nasal signs that known words were typed without."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import islice, pairwise, product
from typing import TYPE_CHECKING

from poj._utils.cache import Memo
from poj.orthography import Syllable, tables
from poj.orthography.scan import HAN, Part, Word, foreign_form, scan, whole_syllable
from poj.orthography.syllable import FOREIGN_LETTERS, LONGEST_SPELLING, PARSED, split_syllables
from poj.reader.codes import (
    ANY_SYLLABLE,
    FOREIGN,
    HYPHEN,
    LONGEST_WORD,
    NUMBER,
    TAIL,
    Inventory,
    without_tones,
)

if TYPE_CHECKING:
    from poj.reader.learned.lexicon import Lexicon

_MOST_SPLITS = 32
# A few uses of a spelling such as o-ba-ma do not make the name a Hokkien word.
_LEAST_COUNT_FOR_NAMES = 20
_LEAST_COUNT_FOR_DASHES = 4
_LEAST_COUNT_FOR_NASALS = 3
_SLIPS_APART = 500  # The corpora have the same slip, at most once in this many uses.
_SHORTEST_GLUED = 5  # Shorter ones without tones are mostly initials and numerals, such as II.

_IN_WORD = f"{ANY_SYLLABLE}{TAIL}{HYPHEN}"
_LONE_SYLLABLE = f"(?<![{_IN_WORD}])[{ANY_SYLLABLE}]{TAIL}*+(?![{_IN_WORD}{HAN}{FOREIGN}{NUMBER}])"
_LONE_SYLLABLES = f"{_LONE_SYLLABLE}(?: {_LONE_SYLLABLE})+"
_DASH = re.compile(f"[{tables.DASHES}]")
_LOWERED_NASAL = re.compile("(?<=[aeiou])n(?=h?[1-9]?$)|(?<=[aeiou]h)n(?=[1-9]?$)")
MAY_LACK_NASAL = re.compile("n(?<=[aeiouh]n)h?(?:[1-9]|-|$)").search
_HAS_DIGIT = re.compile("[a-z][1-9]").search
_SPLITS = Memo(lambda text: list(islice(split_syllables(text), _MOST_SPLITS)), capacity=20_000)


def _with_nasal_sign(piece: str) -> list[str]:
    """A syllable as it was typed, and with `N` if its `n` could be that."""
    return [*dict.fromkeys([piece, _LOWERED_NASAL.sub("N", piece)])]


class Hyphenator:
    """`lexicon` is called only when a word is in doubt, as most text never needs it loaded."""

    def __init__(self, inventory: Inventory, lexicon: Callable[[], Lexicon]) -> None:
        self._inventory = inventory
        self.lexicon = lexicon
        self._syllables, self._nasal_forms = Memo(self._code_syllable), Memo(self._code_nasal_forms)

    def code_of(self, parts: list[Part]) -> str:
        """Code a word's syllables as they were typed: in tone 0 where no tone is written."""
        return self._inventory.encode_typed([part.syllable for part in parts if part.syllable])

    def well_formed(self, text: str) -> str:
        """Do as `code_of` does for text that is plainly one word, or else give ""."""
        parts = text.split("-")
        word = "".join(map(self._syllables.__getitem__, parts))
        is_plain = len(word) == len(parts) and text[0] != " "
        return word if is_plain and not (MAY_LACK_NASAL(text) and self._with_nasals(text)) else ""

    def _with_nasals(self, text: str) -> list[Syllable | None]:
        """Mend a word in digits whose `N` was put in lower case, if it is no word without it."""
        if not text.islower() or not _HAS_DIGIT(text) or text.count("-") >= LONGEST_WORD:
            return []
        spellings = [*map(self._nasal_forms.__getitem__, text.split("-"))]
        if len(spellings) == 1 and spellings[0][0]:
            return []  # A lone syllable is in too many words to tell by its count.
        words = [*product(*spellings)]
        counts = [self.lexicon().count("".join(word)) if all(word) else 0 for word in words]
        most = max(counts)
        if most < _LEAST_COUNT_FOR_NASALS or most <= _SLIPS_APART * counts[0]:
            return []
        spelled = product(*map(_with_nasal_sign, text.split("-")))
        return [*map(PARSED.__getitem__, [*spelled][counts.index(most)])]

    def _code_nasal_forms(self, piece: str) -> list[str]:
        syllables = map(PARSED.__getitem__, _with_nasal_sign(piece))
        return [self._inventory.encode([one]) if one else "" for one in syllables]

    def _code_syllable(self, text: str) -> str:
        syllable = whole_syllable(text.removeprefix(" "))
        return self._inventory.encode_typed([syllable]) if syllable else ""

    def _count(self, parts: list[Part], toneless: bool) -> float:
        word = self.code_of(parts)
        return self.lexicon().count(
            without_tones(word) if toneless else self._inventory.as_written(word)
        )

    def words(self, chunk: str, toneless: bool = False) -> Iterator[Word]:
        """Scan a chunk, mending known words that were typed with dashes or as one stretch."""
        words = self._unglued(chunk, toneless)
        return iter(self._undashed(chunk, list(words))) if _DASH.search(chunk) else words

    def _undashed(self, chunk: str, words: list[Word]) -> list[Word]:
        mended, start = [], 0
        while start < len(words):
            runs = (words[start : start + size] for size in range(LONGEST_WORD, 0, -1))
            run = next(run for run in runs if self._is_one_word(chunk, run))
            mended.append(Word([part for word in run for part in word.parts], run[0].neutral))
            start += len(run)
        return mended

    def _is_one_word(self, chunk: str, words: list[Word]) -> bool:
        parts = [part for word in words for part in word.parts]
        gaps = (chunk[one.parts[-1].end : other.parts[0].start] for one, other in pairwise(words))
        return len(words) == 1 or (
            all(map(_DASH.fullmatch, gaps))
            and all(part.syllable for part in parts)
            and self._count(parts, not Word(parts, False).has_tone) >= _LEAST_COUNT_FOR_DASHES
        )

    def _unglued(self, chunk: str, toneless: bool) -> Iterator[Word]:
        for word in scan(chunk):
            text = chunk[word.parts[0].start : word.parts[-1].end]
            if not all(part.syllable for part in word.parts):
                text = foreign_form(text)  # Its token is to read the same a second time.
            mended = self._with_nasals(text) if MAY_LACK_NASAL(text) else []
            if len(mended) == len(word.parts):
                pairs = zip(word.parts, mended, strict=True)
                word.parts[:] = [part._replace(syllable=one) for part, one in pairs]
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
            count = self._count(parts, toneless)
            could_be_name = not (Word(parts, False).has_tone or (toneless and text.islower()))
            if could_be_name and (count < _LEAST_COUNT_FOR_NAMES or len(text) < _SHORTEST_GLUED):
                continue
            if count > best_count:
                best, best_count = parts, count
        return [part] if best_count and text.lower() in self.lexicon().english else best

    def rejoin(self, coded: str) -> str:
        """Join syllables that were typed one at a time into known words."""

        def join(run: re.Match[str]) -> str:
            padded = run[0].split(" ")
            remaining = iter(padded)
            words = self.lexicon().segment("".join(syllable[0] for syllable in padded))
            return " ".join(HYPHEN.join(islice(remaining, len(word))) for word in words)

        return re.sub(_LONE_SYLLABLES, join, coded)
