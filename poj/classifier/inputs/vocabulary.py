"""Look tokens up in a classifier's vocabulary."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from poj._utils.cache import Memo
from poj.classifier.recipe import Recipe
from poj.features import words as role
from poj.features.clauses import CLAUSE_MARK, is_emoji
from poj.features.hashing import crc32_hash
from poj.features.ngrams import Bags
from poj.features.spans import Array, Spans
from poj.features.words import Syllables, negator_roles, syllable_hash
from poj.vectors import PADDING_ID, UNKNOWN_ID, Encoder
from poj.vectors.syllables import syllables_of

Tokens = Sequence[Sequence[str]]

# A syllable's hash and role, its word's hash and id, and whether that word is known. A word counts
# at its first syllable only.
_TEXT_EDGE = [0, role.EDGE, 0, PADDING_ID, 0]
_COLUMNS = len(_TEXT_EDGE)


class Encoding(NamedTuple):
    """`ids` are the embedding's, weighted to give a mean. `known` is each text's share of words."""

    syllables: Syllables
    ids: Bags
    known: Array


def syllable_hashes(tokens: Iterable[str], joiner: str) -> set[int]:
    words = (token for token in tokens if token != CLAUSE_MARK)
    return {syllable_hash(one) for word in words for one in syllables_of(word, joiner)}


class Vocabulary:
    """What a classifier knows of tokens.

    Args:
        encoder: the words, or letters, that have a row in the embedding.
        seen: the hashes of the syllables in the training texts.
        polarity: for each id, 1 for a positive word, -1 for a negative one and 0 for any other.
    """

    def __init__(
        self, encoder: Encoder, seen: Iterable[int], polarity: Array, recipe: Recipe
    ) -> None:
        self.encoder = encoder
        self.seen = frozenset(seen)
        self.polarity = polarity
        self._recipe = recipe
        self._described = Memo(self._describe)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.encoder, self.seen, self.polarity, self._recipe)

    def encode(self, tokens: Tokens) -> Encoding:
        describe = self._described.__getitem__
        tables = [[*chain(_TEXT_EDGE, *map(describe, one), _TEXT_EDGE)] for one in tokens]
        spans = Spans.from_lengths([len(table) // _COLUMNS for table in tables])
        columns = np.fromiter(chain.from_iterable(tables), np.int64).reshape(-1, _COLUMNS).T.copy()
        hashes, roles, words, ids, _ = columns
        word_counts, lengths, known_counts = spans.sums(columns[2:] != 0)
        if self._recipe.reads_letters:
            letters = [" ".join(one) for one in tokens]
            ids = np.array(self.encoder.ids("".join(letters)))
            lengths = np.array(list(map(len, letters)))
        shares = np.reciprocal(lengths.repeat(lengths), dtype=np.float32)
        bags = Bags(ids[ids != PADDING_ID].astype(np.int32), shares, Spans.from_lengths(lengths))
        known = known_counts / np.maximum(word_counts, 1)
        return Encoding(Syllables(hashes, words, roles, spans), bags, known)

    def _describe(self, token: str) -> list[int]:
        """Return a row for each syllable, one after another.

        An out-of-vocabulary word is read as its syllables, most of which are words themselves.
        They are cut from the token, since saved models hash and look up the lemma's own spelling.
        """
        if token == CLAUSE_MARK and self._recipe.marks_clauses:
            return [1, role.EDGE, 0, len(self.encoder), 0]
        is_picture = self._recipe.marks_clauses and not token[0].isalnum() and is_emoji(token)
        if is_picture and crc32_hash(token) not in self.seen:
            return []  # It would only break up the n-grams round it.
        syllables = syllables_of(token, self.encoder.tokenizer.joiner)
        hashes, rest = [*map(syllable_hash, syllables)], [0] * (len(syllables) - 1)
        (whole,) = self.encoder.ids([token])
        # The row of a lone syllable belongs to the commonest word that sounds so, not to this one.
        ids = self.encoder.ids(syllables) if whole == UNKNOWN_ID and rest else [whole, *rest]
        if sign := self.polarity[whole]:
            roles = [role.POSITIVE if sign > 0 else role.NEGATIVE] + [role.INSIDE] * len(rest)
        else:
            roles = negator_roles(syllables, token.partition("|")[2])
        words, known = [crc32_hash(token) | 1, *rest], [self._knows(hashes, ids), *rest]
        return list(chain.from_iterable(zip(hashes, roles, words, ids, known, strict=True)))

    def _knows(self, hashes: list[int], ids: list[int]) -> bool:
        """Each syllable must have been seen in training, or have a row in the embedding."""
        return self.seen.issuperset(hashes) or (
            not self._recipe.reads_letters
            and all(
                id_ != UNKNOWN_ID or one in self.seen for one, id_ in zip(hashes, ids, strict=True)
            )
        )
