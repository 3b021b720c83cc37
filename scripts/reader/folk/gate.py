"""Train the gate on clean clauses, and on copies of them that the channels have misspelt."""

from __future__ import annotations

import random
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from poj.reader.learned.folk_gate import STEPS_PER_NAT, pair_hashes
from poj.reader.learned.hashing import BOUNDARY, Alphabet
from poj.reader.units import Array, points_of
from scripts.reader.folk.channel import Channel
from scripts.reader.folk.spellings import listed_spellings
from scripts.reader.folk.texts import FolkTexts, Weighted
from scripts.reader.packing import hash_table

_STANDARD, _OTHER, _BORROWED, _BY_EAR = range(4)
# What each regression takes for yes, and for no.
_SIDES = [
    ([_BORROWED, _BY_EAR], [_STANDARD]),
    ([_BORROWED, _BY_EAR], [_OTHER]),
    ([_BY_EAR], [_STANDARD, _OTHER, _BORROWED]),
]
_CLEAN, _MISSPELT, _MIXED = 220_000, 110_000, 15_000
_LEAST_USES, _MOST_PAIRS = 2, 120_000


def sample(texts: Weighted, count: int, rng: random.Random) -> list[str]:
    clauses = [clause for some, _ in texts for clause in some]
    return rng.choices(clauses, [weight for some, weight in texts for _ in some], k=count)


def misspelt(clauses: Sequence[str], channel: Channel, rng: random.Random) -> list[str]:
    """Pass clauses through a channel, and keep those that it changes."""
    tables = {key: ([*one], [*accumulate(one.values())]) for key, one in channel.items()}

    def typed(character: str) -> str:
        options, totals = tables.get(character, ([character], [1.0]))
        return rng.choices(options, cum_weights=totals)[0]

    copies = ("".join(map(typed, clause)) for clause in clauses)
    return [copy for copy, clause in zip(copies, clauses, strict=True) if copy != clause]


def _examples(texts: FolkTexts, borrowed: Channel, by_ear: Channel) -> list[list[str]]:
    rng = random.Random(0)
    words = [one.typed for one in listed_spellings() if one.in_mandarin]
    # Reviews drop a word by ear into Mandarin.
    mixed = [
        clause[: rng.randrange(6)] + rng.choice(words) + clause[9 : 9 + rng.randrange(4)]
        for clause in sample(texts.mandarin, _MIXED, rng)
    ]
    return [
        sample(texts.hokkien, _CLEAN, rng),
        sample(texts.mandarin, _CLEAN, rng) + texts.neighbours,
        misspelt(sample(texts.hokkien, 2 * _MISSPELT, rng), borrowed, rng)[:_MISSPELT],
        misspelt(sample(texts.hokkien, _MISSPELT // 2, rng), by_ear, rng) + mixed,
    ]


def train_gate(
    texts: FolkTexts, borrowed: Channel, by_ear: Channel, alphabet: Alphabet
) -> dict[str, Array]:
    examples = _examples(texts, borrowed, by_ear)
    kinds = np.arange(len(examples)).repeat([len(clauses) for clauses in examples])
    symbols = alphabet(points_of("".join(f"\n{one}" for some in examples for one in some) + "\n"))
    rows = (symbols[:-1] == BOUNDARY).cumsum() - 1
    hashes, pairs, uses = np.unique(pair_hashes(symbols), return_inverse=True, return_counts=True)
    is_used = uses[pairs] >= _LEAST_USES
    cells = np.append(rows, rows[is_used]), np.append(symbols[1:], pairs[is_used] + len(alphabet))
    shape = len(kinds), len(alphabet) + len(hashes)
    counts = sparse.csr_matrix((np.ones(len(cells[0])), cells), shape)
    model = LogisticRegression(
        C=0.4, fit_intercept=False, solver="liblinear", dual=True, tol=0.3, random_state=0
    )
    fitted = []
    for yes, no in _SIDES:
        chosen = np.isin(kinds, yes + no)
        fitted.append(model.fit(counts[chosen], np.isin(kinds[chosen], yes)).coef_[0])
    steps = np.round(np.array(fitted).T * STEPS_PER_NAT).astype(np.int16)
    singles, of_pairs = steps[: len(alphabet)], steps[len(alphabet) :].clip(-126, 126)
    kept = np.argsort(-np.abs(of_pairs).sum(1) * np.sqrt(uses), kind="stable")[:_MOST_PAIRS]
    return {"singles": singles} | hash_table(hashes[kept], pairs=of_pairs[kept].astype(np.int8))
