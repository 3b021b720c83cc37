"""Look tokens up in a classifier's vocabulary, for the arrays that its parts start from."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from poj._utils.cache import Memo
from poj.classifier.clauses import (
    BLAME,
    CLAUSE_MARK,
    EDGE,
    INSIDE,
    NEGATOR,
    PLAIN,
    PRAISE,
    is_emoji,
    is_negator,
    without_accent,
)
from poj.classifier.intake import ReadTexts
from poj.classifier.recipe import Recipe
from poj.classifier.windows import Windows
from poj.features.spans import Array, Spans
from poj.vectors import PADDING_ID, UNKNOWN_ID, Encoder
from poj.vectors.syllables import syllables_of

Tokens = Sequence[Sequence[str]]

# One record a syllable. `word` and `known` are 0 except on a word's first syllable.
_RECORD = np.dtype(
    [("syllable", "<u4"), ("word", "<u4"), ("id", "<i4"), ("known", "<u2"), ("role", "<u2")]
)
_TEXT_EDGE = np.array([(0, 0, PADDING_ID, 0, EDGE)], _RECORD).tobytes()


def text_hash(text: str) -> int:
    return zlib.crc32(text.encode(errors="surrogatepass"))


def syllable_hash(syllable: str) -> int:
    return text_hash(without_accent(syllable))


def syllable_hashes(tokens: Iterable[str], joiner: str) -> set[int]:
    sounds = (token.partition("|")[0] for token in tokens if token != CLAUSE_MARK)
    return {syllable_hash(one) for sound in sounds for one in syllables_of(sound, joiner)}


class Featurizer:
    """A classifier's view of tokens.

    Args:
        vocabulary: the words, or letters, that have a row in the embedding.
        seen: the hashes of the syllables in the training texts.
        polarity: for each id, 1 for a word of praise, -1 for one of blame and 0 for any other.
    """

    def __init__(
        self, vocabulary: Encoder, seen: Iterable[int], polarity: Array, recipe: Recipe
    ) -> None:
        self.vocabulary = vocabulary
        self.seen = frozenset(seen)
        self.polarity = polarity
        self._recipe = recipe
        self._records = Memo(self._describe)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.vocabulary, self.seen, self.polarity, self._recipe)

    def _describe(self, token: str) -> bytes:
        """A word with no vector is read as its syllables, most of which are words themselves."""
        if token == CLAUSE_MARK and self._recipe.marks_clauses:
            return np.array([(1, 0, len(self.vocabulary), 0, EDGE)], _RECORD).tobytes()
        if self._recipe.marks_clauses and is_emoji(token) and text_hash(token) not in self.seen:
            return b""  # It would only break up the patterns round it.
        sound, _, characters = token.partition("|")
        syllables = syllables_of(sound, self.vocabulary.tokenizer.joiner)
        # The row of a lone syllable belongs to the commonest word that sounds so, not to this one.
        whole, *ids = self.vocabulary.ids([token, *(syllables if syllables[1:] else [token])])
        spelled = enumerate(syllables)
        roles = [NEGATOR if is_negator(one, characters[n : n + 1]) else PLAIN for n, one in spelled]
        if whole != UNKNOWN_ID:
            ids = [whole] + [PADDING_ID] * (len(syllables) - 1)
        if sign := self.polarity[whole]:
            roles = [PRAISE if sign > 0 else BLAME] + [INSIDE] * (len(syllables) - 1)
        has_row = [id_ != UNKNOWN_ID and not self._recipe.reads_letters for id_ in ids]
        hashes = list(map(syllable_hash, syllables))
        known = all(row or one in self.seen for row, one in zip(has_row, hashes, strict=True))
        rest = [0] * (len(syllables) - 1)
        columns = hashes, [text_hash(token) | 1, *rest], ids, [known, *rest], roles
        return np.array(list(zip(*columns, strict=True)), _RECORD).tobytes()

    def featurize(self, source: ReadTexts) -> Featurized:
        describe, tokens = self._records.__getitem__, source.tokens
        packed = [b"".join([_TEXT_EDGE, *map(describe, words), _TEXT_EDGE]) for words in tokens]
        records = np.frombuffer(b"".join(packed), _RECORD)
        spans = Spans.from_lengths(np.fromiter(map(len, packed), int) // _RECORD.itemsize)
        if self._recipe.reads_letters:
            letters = [" ".join(words) for words in tokens]
            ids = np.array(self.vocabulary.ids("".join(letters)), np.int32)
            lengths = np.fromiter(map(len, letters), int)
        else:
            present = records["id"] != PADDING_ID
            ids, lengths = records["id"][present], np.add.reduceat(present, spans.starts, dtype=int)
        return Featurized(source, records, spans, ids, Spans.from_lengths(lengths), self._recipe)


@dataclass(frozen=True)
class Featurized:
    """A batch of texts as syllable records, and as embedding ids."""

    source: ReadTexts
    records: Array
    record_spans: Spans
    ids: Array
    id_spans: Spans
    recipe: Recipe

    def __len__(self) -> int:
        return len(self.source.texts)

    def known_shares(self) -> Array:
        starts = self.record_spans.starts
        words = np.add.reduceat(self.records["word"] != 0, starts, dtype=int)
        shares: Array = np.add.reduceat(self.records["known"], starts) / words.clip(min=1)
        return shares

    def windows(self) -> Windows:
        return Windows.of(self.ids, self.id_spans, self.recipe)
