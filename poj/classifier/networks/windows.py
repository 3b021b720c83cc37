"""Cut long texts into the windows that a network reads."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from poj.classifier.recipe import Recipe
from poj.features.ngrams import Bags
from poj.features.spans import Array, Spans


@dataclass(frozen=True)
class Windows:
    """Texts cut into equal windows. The mean of its windows' logits is a text's logits."""

    owners: Array
    ids: Array
    spans: Spans
    width: int

    @classmethod
    def of(cls, bags: Bags, recipe: Recipe) -> Windows:
        ids, _, spans = bags
        if spans.lengths.max(initial=0) <= recipe.window:
            return cls(np.arange(len(spans)), ids, spans, recipe.fixed_width or 1)
        parts = (-(-spans.lengths // recipe.window)).clip(min=1)
        owners = Spans.from_lengths(parts).owners()
        return cls(owners, ids, spans.split(parts), recipe.fixed_width or 1)

    def padded(self, rows: Array) -> Array:
        return self.spans[rows].pad(self.ids, self.width)

    def dealt(self, bags: Bags) -> Bags:
        """Share out each text's features among its windows, so that their mean is the whole."""
        parts = np.bincount(self.owners)
        scale = np.repeat(parts.astype(np.float32), bags.spans.lengths)
        return Bags(bags.ids, bags.values * scale, bags.spans.split(parts))

    def mean_by_text(self, values: Array) -> Array:
        counts = np.bincount(self.owners)
        means: Array = np.add.reduceat(values, counts.cumsum() - counts, dtype=float)
        return means / counts[:, None]
