"""What happens to texts before any part of a classifier sees them, in training and in use alike."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from poj._utils.privacy import without_private
from poj._utils.unicode import normalize
from poj.classifier.inputs.shorthand import spelled_out
from poj.features.clauses import clause_tokens
from poj.features.spans import rows_of
from poj.reader.analysis import Analysis
from poj.reader.user_words import WordList, word_pairs
from poj.tokenizer import Tokenizer

Pairs = tuple[tuple[str, str], ...]

BATCH_CHARACTERS = 100_000
# Letters, digits, tone marks and the hyphen: what a romanised word is made of.
_ROMAN = "0-9A-Za-zÀ-ɏ\u0300-\u036fḀ-ỿⁿ-"


@dataclass(frozen=True)
class Preprocessor:
    """Reads texts for one classifier.

    Args:
        slang: words, each with the word that is read in its place.
        marks_clauses: whether clause breaks and emoji are among the tokens.
        reads_shorthand: whether ratings, OK and NG are spelled out.
    """

    tokenizer: Tokenizer
    slang: Pairs = ()
    marks_clauses: bool = False
    reads_shorthand: bool = True

    def with_words(self, words: WordList) -> Preprocessor:
        """Add slang. A word that is given with no meaning is only kept whole."""
        pairs = [(word.strip(), one.strip()) for word, one in word_pairs(words) if word.strip()]
        whole = [*word_pairs(self.tokenizer.words), *(pair for pair in pairs if not pair[1])]
        slang = dict(self.slang) | {word: self.respelled([one])[0] for word, one in pairs if one}
        tokenizer = replace(self.tokenizer, words=whole)
        return replace(self, tokenizer=tokenizer, slang=tuple(slang.items()))

    def redacted(self, texts: Sequence[str]) -> Sequence[str]:
        """Drop what a saved model must not hold: addresses, links and long numbers."""
        return list(map(without_private, texts))

    def analyze(self, redacted: Sequence[str]) -> Analysis:
        texts = self.respelled(redacted)
        return self.tokenizer.analyze([*map(spelled_out, texts)] if self.reads_shorthand else texts)

    def tokens(self, analysis: Analysis) -> list[list[str]]:
        words = self.tokenizer.words_of(analysis)
        if self.marks_clauses:
            return clause_tokens(analysis, words)
        return rows_of(words.norms, words.bounds)

    def respelled(self, texts: Sequence[str]) -> Sequence[str]:
        """Put each slang word's meaning in its place."""
        if not self.slang:
            return texts
        texts = [normalize("NFC", text) for text in texts]
        # A pattern of all the words would take longer to compile than a short job takes to run.
        everything = "\n".join(texts).lower()
        firsts = self._by_first.keys() & set(everything)
        present = [word for first in firsts for word in self._by_first[first] if word in everything]
        if not present:
            return texts
        pattern = _pattern_of(present)
        return [pattern.sub(self._meaning, text) for text in texts]

    @cached_property
    def _meanings(self) -> dict[str, str]:
        return {normalize("NFC", word).lower(): meaning for word, meaning in self.slang}

    @cached_property
    def _by_first(self) -> dict[str, list[str]]:
        return _by_first_character(self._meanings)

    def _meaning(self, found: re.Match[str]) -> str:
        meaning = self._meanings.get(found[0].lower(), found[0])
        # Among characters, a romanised meaning must not run into the next one.
        return f" {meaning} " if _is_roman(meaning) and not _is_roman(found[0]) else meaning


def _pattern_of(words: Iterable[str]) -> re.Pattern[str]:
    """The longest word wins. A romanised one matches in any case, but only as a whole word."""
    # Each branch starts with a plain character, so the search skips all others quickly.
    branches = (
        re.escape(form)
        + f"(?<![{_ROMAN}].)" * _is_roman(first)
        + f"(?:{'|'.join(map(_rest, own))})"
        for first, own in _by_first_character(sorted(words, key=len, reverse=True)).items()
        for form in _cases(first)
    )
    return re.compile("|".join(branches))


def _by_first_character(words: Iterable[str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for word in words:
        groups.setdefault(word[0], []).append(word)
    return groups


def _rest(word: str) -> str:
    return "".join(map(_any_case, word[1:])) + f"(?![{_ROMAN}])" * _is_roman(word[-1])


def _is_roman(text: str) -> bool:
    return bool(re.match(f"[{_ROMAN}]", text))


def _cases(character: str) -> list[str]:
    return sorted({character, character.upper()})


def _any_case(character: str) -> str:
    return f"(?:{'|'.join(map(re.escape, _cases(character)))})"
