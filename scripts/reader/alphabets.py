"""Number the units that a stage knows."""

from __future__ import annotations

import numpy as np

from poj.reader import codes
from poj.reader.learned.hashing import BOUNDARY
from poj.reader.units import Array, points_of

_SIGNS = ",， .。 !！ ?？ :： ;； (（ )） “「 ”」 『「 』」"
CLAUSE_ENDS = "，。！；："


def build_alphabet(points: Array, folds: dict[str, str], boundaries: str = "") -> dict[str, Array]:
    """Give a symbol to each of `points`, and to each variant the symbol of its form."""
    folds = folds | {pair[0]: pair[1] for pair in _SIGNS.split()}
    variants, forms = points_of("".join(folds)), points_of("".join(folds.values()))
    folded = np.arange(codes.END_OF_CODES)
    folded[variants] = forms
    uses = np.bincount(folded[points[points < len(folded)]], minlength=len(folded))
    edges = points_of(f"\n{boundaries}")
    uses[edges] = 0
    (known,) = uses.nonzero()
    symbols = np.zeros(len(folded), np.uint16)
    symbols[known] = np.arange(len(known)) + BOUNDARY + 1
    symbols[edges] = BOUNDARY
    symbols[variants] = symbols[forms]
    # Until its tone is restored, a syllable stands in as the commonest one with its letters.
    syllables = slice(codes.FIRST_SYLLABLE, codes.END_OF_SYLLABLES)
    by_tone, counts = (one[syllables].reshape(codes.TONE_COUNT, -1) for one in (symbols, uses))
    by_tone[0] = np.take_along_axis(by_tone, counts.argmax(0)[None], 0)[0]
    (stored,) = symbols.nonzero()
    return {"points": stored.astype(np.uint32), "symbols": symbols[stored]}
