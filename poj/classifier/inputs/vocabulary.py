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
from poj.features.words import Syllables, is_negator, syllable_hash
from poj.vectors import PADDING_ID, UNKNOWN_ID, Encoder
from poj.vectors.syllables import syllables_of

Tokens = Sequence[Sequence[str]]

_TEXT_EDGE = [0, 0, role.EDGE, PADDING_ID, 0]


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
        describe, width = self._described.__getitem__, len(_TEXT_EDGE)
        tables = [[*chain(_TEXT_EDGE, *map(describe, one), _TEXT_EDGE)] for one in tokens]
        spans = Spans.from_lengths([len(table) // width for table in tables])
        cells = np.fromiter(chain.from_iterable(tables), np.int64)
        hashes, words, roles, ids, known = cells.reshape(-1, width).T.copy()
        if self._recipe.reads_letters:
            letters = [" ".join(one) for one in tokens]
            ids = np.array(self.encoder.ids("".join(letters)))
            lengths = np.array(list(map(len, letters)))
        else:
            ids, lengths = ids[ids != PADDING_ID], spans.sums(ids != PADDING_ID)
        rows = Spans.from_lengths(lengths)
        bags = Bags(np.array(ids, np.int32), (1 / lengths[rows.owners()]).astype(np.float32), rows)
        shares = spans.sums(known) / spans.sums(words != 0).clip(min=1)
        return Encoding(Syllables(hashes, words, roles, spans), bags, shares)

    def _describe(self, token: str) -> list[int]:
        """For each syllable: its hash, its word's hash, role, id, and if its word is known.

        An out-of-vocabulary word is read as its syllables, most of which are words themselves.
        They are cut from the token, since saved models hash and look up the lemma's own spelling.
        """
        if token == CLAUSE_MARK and self._recipe.marks_clauses:
            return [1, 0, role.EDGE, len(self.encoder), 0]
        is_picture = self._recipe.marks_clauses and not token[0].isalnum() and is_emoji(token)
        if is_picture and crc32_hash(token) not in self.seen:
            return []  # It would only break up the n-grams round it.
        syllables = syllables_of(token, self.encoder.tokenizer.joiner)
        characters, rest = token.partition("|")[2], [0] * (len(syllables) - 1)
        # The row of a lone syllable belongs to the commonest word that sounds so, not to this one.
        whole, *ids = self.encoder.ids([token, *(syllables if rest else [token])])
        roles = [
            role.NEGATOR if is_negator(one, characters[at : at + 1]) else role.PLAIN
            for at, one in enumerate(syllables)
        ]
        if whole != UNKNOWN_ID:
            ids = [whole] + [PADDING_ID] * len(rest)
        if sign := self.polarity[whole]:
            roles = [role.POSITIVE if sign > 0 else role.NEGATIVE] + [role.INSIDE] * len(rest)
        has_row = [id_ != UNKNOWN_ID and not self._recipe.reads_letters for id_ in ids]
        hashes = list(map(syllable_hash, syllables))
        known = all(row or one in self.seen for row, one in zip(has_row, hashes, strict=True))
        columns = hashes, [crc32_hash(token) | 1, *rest], roles, ids, [known, *rest]
        return list(map(int, chain.from_iterable(zip(*columns, strict=True))))
