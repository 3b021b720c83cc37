"""Answer a question of each unit in its clause: is it neutral, or does it keep its tone?

As in the reader's segmenter, n-grams cast weighted votes, and a small network looks again at the
close calls. The network also sees a vector for each word nearby, which says how the word is used.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from poj._utils.storage import SHIPPED_MODELS
from poj.reader.learned.archive import Archive
from poj.reader.learned.hashing import Alphabet, HashTable
from poj.reader.learned.segmenter import STEPS_PER_NAT
from poj.reader.learned.tagger import Context
from poj.reader.units import BREAK, Array, following

MODELS = SHIPPED_MODELS / "speech"
DOUBT = 3 * STEPS_PER_NAT // 2  # Votes that add up to less get a second look.
SHAPES = 16  # A unit's place in its word, of four, plus one of these marks.
NEUTRAL, SURNAME, GIVEN_NAME = 4, 8, 12

_OFFSETS = np.arange(-2, 4)[:, None]
_WORD_OFFSETS = np.arange(-3, 2)[:, None]  # From the next word.
# What a feature can see: the character (c) or the shape (s) at an offset, and the unit's sound.
_PART_NAMES = [*(f"{kind}{offset}" for kind in "cs" for offset in _OFFSETS[:, 0]), "sound", "none"]
_SYMBOLS, _SHAPES, _SOUND = slice(len(_OFFSETS)), slice(len(_OFFSETS), -2), -2
TEMPLATES = (
    *("c0 sound s0", "c-1 s-1 s0", "c1 s0 s1", "c2 s0 s1 s2", "c0 s-1 s0 s1", "c0 s1 s2 s3"),
    *("c-1 c0 s0 s1", "c0 c1 s0 s1", "c-2 c-1 s0", "c1 c2 s0 s2", "c-2 c0 s0"),
    *("c-2 c-1 c0", "c-1 c0 c1", "c0 c1 c2"),
)
# How often each template has each part. It is padded to four.
_USES = np.array(
    [[*map([*one.split(), *["none"] * 3][:4].count, _PART_NAMES)] for one in TEMPLATES], np.uint64
)
_MULTIPLIERS = np.array(
    [pow(0x9E3779B97F4A7C15, 3**n, 1 << 64) for n in range(len(_PART_NAMES))], np.uint64
)
_WEIGHTS, _SALTS = _USES * _MULTIPLIERS, _USES @ (_MULTIPLIERS[:, None] >> 1)
_ALIKE = np.array([(0, 1), (-1, 0), (-2, -1), (-2, 0), (-1, 1), (0, 2)]).T - _OFFSETS[0]
_ONE = np.int8(STEPS_PER_NAT)  # All of a network's inputs are in steps.
_ONE_HOT = np.eye(SHAPES, dtype=np.int8) * _ONE
_WINDOW = 2048


class Around(NamedTuple):
    """Some units, the edges of their clauses, and a row for each of the parts that features see."""

    positions: Array
    lefts: Array
    rights: Array
    parts: Array

    def hashes(self) -> Array:
        """Return a row for each template."""
        hashes: Array = _WEIGHTS @ self.parts + _SALTS
        return hashes


class Clauses:
    """Units that start and end with a line break. Nothing sees past the end of a clause."""

    def __init__(
        self, model: Model, symbols: Array, sounds: Array, links: Array, shapes: Array
    ) -> None:
        self._symbols, self._sounds, self._links, self._shapes = symbols, sounds, links, shapes
        self._model = model
        (self._edges,) = model.ends_clause.take(symbols).nonzero()

    def around(self, positions: Array) -> Around:
        clauses = self._edges.searchsorted(positions)
        lefts, rights = self._edges[clauses - 1], self._edges[clauses]
        near = np.minimum(np.maximum(positions + _OFFSETS, lefts), rights)
        parts = np.zeros((len(_PART_NAMES), len(positions)), np.uint64)
        parts[_SYMBOLS], parts[_SHAPES] = self._symbols.take(near), self._shapes.take(near)
        parts[_SOUND] = self._sounds[positions]
        return Around(positions, lefts, rights, parts)

    @cached_property
    def _words(self) -> tuple[Array, Array]:
        """Where each word starts, and at those units the row of its vector."""
        (starts,), rows = (self._links == BREAK).nonzero(), np.zeros(len(self._links), np.intp)
        hashes = Context(self._symbols, self._links).word_hashes(starts)
        rows[starts] = self._model.rows_of(hashes, self._symbols[following(starts) - 1])
        return starts, rows

    def network_inputs(self, around: Around, votes: Array, chosen: Array) -> Array:
        """Return a row for each chosen unit: its votes, and the words, shapes and repeats near."""
        starts, rows = self._words
        positions, lefts, rights, parts = (column[..., chosen] for column in around)
        words = starts.take(starts.searchsorted(positions, "right") + _WORD_OFFSETS, mode="clip")
        words = rows.take(np.minimum(np.maximum(words, lefts), rights).T)
        columns = (
            votes.T[chosen],
            self._model.vectors.take(words, 0).reshape(len(chosen), -1),
            _ONE_HOT.take(parts[_SHAPES][1:4].T.view(np.int64), 0).reshape(len(chosen), -1),
            (parts[_ALIKE[0]] == parts[_ALIKE[1]]).T * _ONE,
        )
        return np.concatenate(columns, axis=1, dtype=np.float32)


class Network(NamedTuple):
    hidden: Array
    hidden_bias: Array
    output: Array
    output_bias: Array

    def log_odds(self, inputs: Array) -> Array:
        hidden = np.maximum(inputs @ self.hidden + self.hidden_bias, 0)
        log_odds: Array = hidden @ self.output + self.output_bias
        return log_odds


class Tagger:
    """One question's votes and network."""

    def __init__(self, arrays: Mapping[str, Array], name: str) -> None:
        own = {key.partition(".")[2]: arrays[key] for key in arrays if key.startswith(f"{name}.")}
        self._table, self._weights = HashTable(own), own["weights"]
        self._network = Network(*(own[key].astype(np.float32) for key in Network._fields))

    def scores(self, clauses: Clauses, positions: Array) -> Array:
        """Return the log-odds of a yes for each of these units, in steps."""
        if len(positions) > _WINDOW:
            windows = np.array_split(positions, len(positions) // _WINDOW + 1)
            return np.concatenate([self.scores(clauses, window) for window in windows])
        around = clauses.around(positions)
        votes = self._weights.take(self._table.slots(around.hashes()))
        scores: Array = np.add.reduce(votes, dtype=np.int32)
        (close,) = (np.abs(scores) < DOUBT).nonzero()
        if len(close):
            inputs = clauses.network_inputs(around, votes, close)
            scores[close] = np.rint(self._network.log_odds(inputs) * STEPS_PER_NAT)
        return scores


class Model:
    """The two taggers, and the alphabet and word vectors that they share."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._arrays = arrays
        self.alphabet = Alphabet(arrays)
        self.ends_clause, self.may_be_neutral = arrays["ends_clause"], arrays["may_be_neutral"]

    @cached_property
    def neutral(self) -> Tagger:
        return Tagger(self._arrays, "neutral")

    @cached_property
    def kept(self) -> Tagger:
        return Tagger(self._arrays, "kept")

    @cached_property
    def vectors(self) -> Array:
        return np.concatenate([self._arrays["ending_vectors"], self._arrays["vectors"]])

    @cached_property
    def _words(self) -> HashTable:
        return HashTable(self._arrays)

    def rows_of(self, hashes: Array, endings: Array) -> Array:
        """An unknown word has the mean vector of the rare words that end in its last character."""
        slots = self._words.slots(hashes)
        return np.where(slots, slots + len(self.ends_clause), endings)


@cache
def load_model() -> Model:
    return Model(Archive(MODELS / "sandhi.npz"))
