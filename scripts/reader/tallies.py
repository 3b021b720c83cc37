"""Count how often each feature of one template goes with each candidate, source by source."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from poj.reader.units import Array

MODERN, RECENT, OLDER, DICTIONARY, MINISTRY = range(5)
TRUST = np.array([1.0, 0.25, 0.1, 0.5, 1.5], np.float32)
MOST_CANDIDATES = 128
# A vote's weight is the sum of its classes' weights. These are the numbers of classes.
CLASS_COUNTS = (6 * 7 * 2, 6 * 7 * 2 * 2, 6 * 7 * 2 * 2, 3 * 2 * 2 * 2)

_OVERRULING = 1e6
_USES_FOR_USAGE = 8
_FORGOTTEN_USES = 4


class Votes(NamedTuple):
    """For each of some features: its candidate, that one's uses by source, and its share of all."""

    features: Array
    candidates: Array
    uses: Array
    shares: Array
    in_longer_word: Array

    @property
    def strengths(self) -> Array:
        return self.uses @ TRUST

    def classes(self) -> list[Array]:
        modern = np.digitize(self.uses[:, MODERN], [1, 2, 3, 6, 20])
        others = np.digitize(self.uses[:, [RECENT, OLDER]], [1, 2, 5, 20, 100]).T
        listed = np.maximum(self.uses[:, DICTIONARY] > 0, 2 * (self.uses[:, MINISTRY] > 0))
        purity, is_rare = (
            np.digitize(self.shares, [0.45, 0.6, 0.75, 0.88, 0.96, 0.999]),
            self.candidates > 0,
        )
        return [
            (modern * 7 + purity) * 2 + is_rare,
            *((others * 7 + purity) * 2 + (modern > 0)) * 2 + is_rare,
            ((listed * 2 + self.in_longer_word) * 2 + (modern > 0)) * 2 + is_rare,
        ]


class Tally:
    """A cell is a feature with a candidate. An `overruling` example's cell beats all others."""

    def __init__(
        self, hashes: Array, answers: Array, sources: Array, in_word: Array, overruling: Array
    ) -> None:
        self.hashes, self.features = np.unique(hashes, return_inverse=True)
        cells, self._cells = np.unique(self.features * MOST_CANDIDATES + answers, False, True)
        owners, self._candidates = np.divmod(cells, MOST_CANDIDATES)
        uses = np.bincount(self._cells * len(TRUST) + sources, minlength=len(cells) * len(TRUST))
        self._uses = uses.reshape(-1, len(TRUST)).astype(np.float32)
        strengths = self._uses @ TRUST
        overrules = np.bincount(self._cells, overruling, len(cells)) > 0
        # What modern text says again and again is as good as listed.
        is_listed = np.bincount(owners, overrules)[owners] > 0
        overrules |= is_listed & (self._uses[:, MODERN] >= _USES_FOR_USAGE)
        self._modern = np.bincount(owners, self._uses[:, MODERN])
        self._totals = np.bincount(owners, strengths)
        self._ranks = strengths + _OVERRULING * overrules
        order = np.lexsort((-self._ranks, owners))
        firsts = owners.searchsorted(np.arange(len(self.hashes)))
        self._best = order[firsts]
        self._second = order[firsts + (np.bincount(owners) > 1)]
        self._in_word = np.bincount(self.features, in_word) > 0.5 * np.bincount(self.features)
        self.overruled = np.bincount(owners, overrules) > 0

    def votes(self) -> Votes:
        uses, features = self._uses[self._best], np.arange(len(self.hashes))
        shares = uses @ TRUST / self._totals
        return Votes(features, self._candidates[self._best], uses, shares, self._in_word)

    def votes_without(self, examples: Array, forgets: Array) -> Votes:
        """What each modern example's feature would say had it not counted that example.

        One that `forgets` sees no modern use of a rare feature, as if it came from another writer.
        """
        features, own = self.features[examples], self._cells[examples]
        forgets = forgets & (self._modern[features] <= _FORGOTTEN_USES)
        rivals = np.stack([self._best[features], self._second[features]])
        hidden = np.where(forgets, self._uses[rivals, MODERN], rivals == own)
        chosen = (self._ranks[rivals] - hidden * TRUST[MODERN]).argmax(0), np.arange(len(own))
        cells = rivals[chosen]
        uses = self._uses[cells]
        uses[:, MODERN] -= hidden[chosen]
        totals = (
            self._totals[features] - np.where(forgets, self._modern[features], 1) * TRUST[MODERN]
        )
        shares = uses @ TRUST / np.maximum(totals, 1e-3)
        return Votes(features, self._candidates[cells], uses, shares, self._in_word[features])
