"""What is added to the vector offset (3CosAdd) to answer "a is to b as c is to what?".

The weights were fitted to `scripts/vectors/relations.csv`, as a conditional logit.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from poj._utils.arrays import Floats, Integers
from poj.vectors.associations import Associations

# Most words are rare, so by chance one of them lies nearer the offset than the answer does.
_COUNT_WEIGHT, _COMMON_COUNT = 0.035, 2000
# The answer goes with c, the more so if b goes with a, and not with a itself.
_WITH_C, _AS_B_WITH_A, _WITH_A = 0.075, 0.11, -0.03
_OTHER_DISTANCE, _OTHER_LENGTH = -0.32, -0.08


def count_bonuses(counts: Integers) -> Floats:
    """Return what each word loses for being rarer than the common ones."""
    logs = np.log1p(np.minimum(counts, _COMMON_COUNT), dtype=np.float32)
    return np.asarray(_COUNT_WEIGHT * (logs - logs.max()), np.float32)


def association_bonuses(
    associations: Associations, rows: Sequence[int | None], size: int
) -> Floats:
    """Return what each of `size` words gains by the company that it keeps.

    `rows` are those of a, b and c, or None for a word that is not stored.
    """
    a, b, c = rows
    bonuses = np.zeros(size, np.float32)
    (with_a, a_pmi), (with_c, c_pmi) = associations.of(a), associations.of(c)
    example = a_pmi[with_a == b].sum()
    bonuses[with_a] = _WITH_A * a_pmi
    bonuses[with_c] += _WITH_C * c_pmi + _AS_B_WITH_A * np.minimum(c_pmi, example)
    return bonuses


def parallel_bonuses(question: Floats, answers: Floats, lengths: Integers) -> Floats:
    """Favour answers that are as far from c as b is from a, and that are as long as b.

    `question` has the unit vectors of a, b and c, and `answers` those of some candidates.
    `lengths` counts the syllables of b and then of each candidate.
    """
    a, b, c = question
    distances = np.abs(answers @ c - a @ b)
    return np.asarray(
        _OTHER_DISTANCE * distances + _OTHER_LENGTH * (lengths[1:] != lengths[0]), np.float32
    )
