"""The words of a model or a corpus, and which of them a query means."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from poj._utils.arrays import Floats, Integers
from poj._utils.cache import Memo
from poj.errors import InputError
from poj.orthography.scan import has_han, require_text
from poj.orthography.syllable import separate_tones
from poj.tokenizer import Tokenizer
from poj.tokenizer.query import Query, split_lemma
from poj.vectors.queries.suggestions import Suggester
from poj.vectors.syllables import characters_of, is_han, label

_HOMOPHONES_NAMED = 5
# A word with this share of the corpus counts for half in a phrase or text.
_COMMON_SHARE = 1e-3
_FEWEST_FOR_ZIPF = 1000
_USES_PER_SLIP = 200
# Characters that wrote one word so often need no reading. Rarer ones may be a variant of another.
_ESTABLISHED = 200


class _Resolved(NamedTuple):
    """The words that a query is taken for, and every stored word that it may mean."""

    words: list[str]
    candidates: list[str]


class Vocabulary:
    """Without `characters`, each word has those that the reader usually gives it."""

    def __init__(
        self,
        words: Sequence[str],
        counts: Integers,
        tokenizer: Tokenizer,
        characters: Sequence[str] | None = None,
    ) -> None:
        self.words, self.counts, self.tokenizer = words, counts, tokenizer
        self.own_characters = characters
        self._resolved = Memo(self._resolve)
        self.rows = dict(zip(words, range(len(words)), strict=True))

    def require_savable(self) -> None:
        """Refuse words and characters that could not be saved a line each, and read back."""
        size, own = len(self.words), self.own_characters
        if len(self.rows) != size or "" in self.rows or "\n" in "".join(self.words):
            raise InputError("The words must be distinct, not empty and free of line breaks.")
        if own is not None and (len(own) != size or "\n" in "".join(own)):
            raise InputError("`characters` needs one line of text for each word.")

    def rows_of(self, words: Iterable[str]) -> Integers:
        """Return each word's row, or -1 for one that is out of vocabulary."""
        return np.array([self.rows.get(word, -1) for word in words], np.intp)

    def uses(self, word: str) -> int:
        return int(self.counts[self.rows[word]]) if word in self.rows else 0

    def han(self, word: str) -> str:
        """Return the characters of a word, or of a phrase with spaces between its words."""
        if word in self.rows and self.own_characters is not None:
            return self.own_characters[self.rows[word]]
        if " " in word and word not in self.rows:
            forms = list(map(self.han, word.split()))
            return "".join(forms) if all(forms) else ""
        return characters_of(word, self.tokenizer.joiner)

    def label(self, word: str) -> str:
        return label(word, self.han(word))

    @cached_property
    def characters(self) -> Sequence[str]:
        return self.own_characters or list(map(self.han, self.words))

    @cached_property
    def suggester(self) -> Suggester:
        return Suggester(self.words)

    @cached_property
    def commonest_rows(self) -> list[int]:
        rows: list[int] = np.argsort(-self.counts, kind="stable").tolist()
        return rows

    @cached_property
    def shares(self) -> Floats:
        """Each word's share of the corpus. Files without counts list common words first."""
        is_ranked = len(self.words) >= _FEWEST_FOR_ZIPF and not self.counts.any()
        uses = 1 / np.arange(1, len(self.words) + 1) if is_ranked else self.counts
        return np.asarray(uses / max(1, uses.sum()), np.float32)

    def weights(self, words: Sequence[str]) -> Floats:
        """Return how much each word says about a text: the commoner, the less (SIF weights)."""
        rows = self.rows_of(words)
        return np.asarray(
            _COMMON_SHARE / (_COMMON_SHARE + self.shares[rows] * (rows >= 0)), np.float32
        )

    @cached_property
    def _by_reading(self) -> dict[str, list[str]]:
        """Only the rarer homophones, since the commonest is stored as its bare reading."""
        by_reading = defaultdict(list)
        for word in self.words:
            if "|" in word:
                by_reading[split_lemma(word)[0]].append(word)
        return by_reading

    def by_count(self, words: Iterable[str]) -> list[str]:
        """Return those of `words` that are stored, once each, the commonest first."""
        stored = filter(self.rows.__contains__, dict.fromkeys(words))
        return sorted(stored, key=self.uses, reverse=True)

    def _sounding(self, word: str) -> list[str]:
        reading = split_lemma(word)[0]
        return self.by_count([reading, *self._by_reading.get(reading, ())])

    @cached_property
    def _by_characters(self) -> dict[str, list[str]]:
        characters, words = self.characters, defaultdict(list)
        for row in self.commonest_rows:
            words[characters[row]].append(self.words[row])
        return words

    def written_as(self, typed: str) -> list[str]:
        """Return the stored words whose characters were `typed`, the commonest first."""
        return self._by_characters.get(typed, []) if is_han(typed) else []

    def as_written(self, typed: str) -> Query:
        """Read a query without restoring any tone."""
        return Query(typed, replace(self.tokenizer, tones="written"))

    def resolve(self, typed: str) -> list[str]:
        """Return the word that a query stands for, stored or not, or the words of a phrase."""
        require_text(typed)
        words = [typed] if typed in self.rows else self._resolved[typed].words
        return [self._slips.get(word, word) if word.isascii() else word for word in words]

    @cached_property
    def _slips(self) -> dict[str, str]:
        """Stored lemmas such as `gua`, which are only a far commoner one with its marks lost."""
        if self.tokenizer.unit != "lemma":
            return {}
        slips: dict[str, str] = {}
        (common,) = (self.counts >= _USES_PER_SLIP).nonzero()
        for word in self.by_count(self.words[row] for row in common.tolist()):
            bare, most = separate_tones(word)[0], self.uses(word) / _USES_PER_SLIP
            is_rare = bare in self.rows and self.uses(bare) <= most
            if is_rare and self.han(word) and self.han(bare) in ("", self.han(word)):
                slips.setdefault(bare, word)
        return slips

    def _resolve(self, typed: str) -> _Resolved:
        written = self.written_as(typed)[:1] if len(typed) > 1 else []
        if written and self.uses(written[0]) >= _ESTABLISHED:
            return _Resolved(written, written)
        query = self.as_written(typed)
        stored = self._lemmas if self.tokenizer.unit == "lemma" else self._tokens
        if not (found := stored(query)) and not query.is_all_han:
            found = stored(query := Query(typed, self.tokenizer))
        if found:
            return _Resolved(found[:1], found)
        is_one_word = len(query.tokens) == 1 and query.is_unbroken
        return _Resolved([query.whole] if is_one_word else query.words, [])

    def _tokens(self, query: Query) -> list[str]:
        if query.whole in self.rows:
            return [query.whole]
        # The corpus may have these characters' word in another accent or reading.
        return self.written_as(query.typed)[:1]

    def _lemmas(self, query: Query) -> list[str]:
        """Return the stored words that a query may mean, the likeliest first."""
        if not query.words or (len(query.words) > 1 and not query.is_unbroken):
            return []
        own = [query.whole, *query.words] if len(query.words) == 1 else [query.whole]
        if written := self.written_as(query.typed)[:1]:
            # Out of context, a character's commonest reading is a better guess than the reader's.
            joiner = self.tokenizer.joiner
            own = [*written, *(one for one in own if self.han(one) == characters_of(one, joiner))]
        if query.names_characters:
            return self.by_count(own)
        alike = [*own, *self._sounding(query.whole), *self._sounding(query.tokens[0])]
        return self.by_count(alike if len(query.tokens) == 1 else own)

    def homophones(self, typed: str, word: str) -> list[str]:
        """Return the other stored words that a query, taken for `word`, could have meant."""
        if self.tokenizer.unit != "lemma" or has_han(typed):
            return []
        alike = self._sounding(word)
        if typed not in self.rows:
            alike = self.by_count(alike + self._resolved[typed].candidates)
        return [one for one in alike if one != word]

    def homophone_note(self, typed: str, word: str) -> str:
        """Say which word a romanised query was taken for, if others sound the same."""
        others = list(map(self.label, self.homophones(typed, word)))
        return homophone_note(self.label(word), others) if others else ""


def homophone_note(taken: str, others: Sequence[str]) -> str:
    named = ", ".join(others[:_HOMOPHONES_NAMED])
    return named and f"Taking {taken}. For a word that sounds alike, type its characters: {named}."
