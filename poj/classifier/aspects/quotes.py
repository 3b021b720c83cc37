"""Choose quotes that stand for many, by maximal marginal relevance."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from poj._utils.arrays import highest, unit_rows
from poj.orthography.scan import HAN
from poj.vectors.sentences.embedder import load_embedder

_POOL = 300  # The surest clauses, from which quotes are drawn.
_REPETITION = 0.7
# A quote of about this many syllables says something, and is quick to read.
_SHORTEST, _LONGEST = 8, 16
_SYLLABLE = re.compile(rf"[{HAN}]|[^\W{HAN}](?:[^\W{HAN}]|[\u0300-\u036f])*")


def typical(texts: Sequence[str], probabilities: Sequence[float], count: int) -> list[int]:
    """Return the places of up to `count` distinct texts, each near the rest and unlike the last."""
    firsts = np.array(list({text: n for n, text in reversed(list(enumerate(texts)))}.values()), int)
    sizes = np.array([max(1, len(_SYLLABLE.findall(texts[place]))) for place in firsts])
    fits = np.minimum(1, np.minimum(sizes / _SHORTEST, _LONGEST / sizes))
    merits = np.array(probabilities, np.float32)[firsts] * fits
    pool = highest(merits, max(_POOL, count))
    vectors = load_embedder().encode_quietly([texts[place] for place in firsts[pool]])
    scores = merits[pool] + vectors @ unit_rows(vectors.sum(axis=0))
    likeness = np.zeros(len(pool))
    chosen: list[int] = []
    for _ in range(min(count, len(pool))):
        best = int((scores - _REPETITION * likeness).argmax())
        chosen.append(int(firsts[pool[best]]))
        scores[best] = -np.inf
        likeness = np.maximum(likeness, vectors @ vectors[best])
    return chosen
