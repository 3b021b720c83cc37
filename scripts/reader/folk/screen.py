"""Distil the search into the screen, which learns what it changes in real and misspelt clauses."""

from __future__ import annotations

import random
from collections.abc import Sequence
from itertools import chain, compress

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from poj.reader import Stages
from poj.reader.folk_spelling import respell_suspects
from poj.reader.learned.archive import text_array
from poj.reader.learned.folk_gate import STEPS_PER_NAT, pair_hashes
from poj.reader.learned.folk_screen import screened_symbols
from poj.reader.learned.hashing import BOUNDARY
from poj.reader.units import Array, Units, points_of
from scripts.reader.folk.channel import Channel
from scripts.reader.folk.gate import misspelt, sample
from scripts.reader.folk.spellings import listed_spellings
from scripts.reader.folk.texts import FolkTexts
from scripts.reader.packing import hash_table

_AS_TYPED, _BORROWED, _BY_EAR, _MANDARIN, _STANDARD = 300_000, 400_000, 40_000, 60_000, 250_000
_LISTED_COPIES = 10
_UNCHANGED_SHARE = 0.4  # of the clauses that the search leaves as they are
_MOST_PAIRS = 130_000
_BATCH = 5000
_NEVER = -1000


def _text(clauses: Sequence[str]) -> str:
    return "".join(f"\n{clause}" for clause in clauses) + "\n"


def _changes(clauses: Sequence[str], stages: Stages) -> Array:
    """Flag the units of `_text(clauses)` that the search changes when all are suspects."""
    flags = [np.zeros(1, bool)]
    for start in range(0, len(clauses), _BATCH):
        units = Units.of(_text(clauses[start : start + _BATCH]))
        respell_suspects(units, units.written, np.ones(len(units.kinds) - 2, bool), stages)
        flags.append((units.standard != units.written)[1:])
    return np.concatenate(flags)


def _changed_headwords(headwords: list[str], stages: Stages) -> list[str]:
    starts = np.cumsum([0, *(len(word) + 1 for word in headwords[:-1])])
    return sorted(compress(headwords, np.logical_or.reduceat(_changes(headwords, stages), starts)))


def _doubtful(texts: FolkTexts, borrowed: Channel, by_ear: Channel) -> list[str]:
    rng = random.Random(1)
    return [
        *rng.sample(texts.as_typed, _AS_TYPED),
        *misspelt(sample(texts.hokkien, _BORROWED, rng), borrowed, rng),
        *misspelt(sample(texts.hokkien, _BY_EAR, rng), by_ear, rng),
        *sample(texts.mandarin, _MANDARIN, rng),
        *[one.typed for one in listed_spellings()] * _LISTED_COPIES,
    ]


def _examples(
    texts: FolkTexts, borrowed: Channel, by_ear: Channel, stages: Stages
) -> tuple[Array, Array, Array]:
    """Return a text's symbols, the places to learn from, and whether the search changes each."""
    doubtful, rng = _doubtful(texts, borrowed, by_ear), random.Random(2)
    modern = chain.from_iterable(clauses for clauses, weight in texts.hokkien if weight > 1)
    clean = [*modern, *sample(texts.hokkien + texts.mandarin, _STANDARD, rng)]
    symbols = screened_symbols(stages.folk.alphabet, points_of(_text(doubtful + clean)))
    changes = _changes(doubtful, stages)
    is_changed = np.pad(changes, (0, len(symbols) - len(changes)))
    clauses = (symbols == BOUNDARY).cumsum()
    is_clean, count = np.bincount(clauses, is_changed) == 0, clauses[len(changes) - 1]
    is_clean[:count] &= np.random.default_rng(0).random(count) < _UNCHANGED_SHARE
    # One suspect is enough for a clause, so what lies beside a change may be one or not.
    (places,) = ((is_changed | is_clean[clauses]) & (symbols != BOUNDARY)).nonzero()
    return symbols, places, is_changed[places]


def train_screen(
    texts: FolkTexts, borrowed: Channel, by_ear: Channel, stages: Stages
) -> dict[str, Array]:
    """`stages` has the rest of the folk model."""
    symbols, places, is_changed = _examples(texts, borrowed, by_ear, stages)
    beside = pair_hashes(symbols)[np.stack([places - 1, places], 1)]
    hashes, pairs, uses = np.unique(beside, return_inverse=True, return_counts=True)
    size = len(stages.folk.alphabet)
    columns = np.column_stack([symbols[places].astype(np.intp), size + 2 * pairs + [0, 1]])
    cells = np.ones(columns.size), columns.ravel(), np.arange(len(places) + 1) * columns.shape[1]
    features = sparse.csr_matrix(cells, (len(places), size + 2 * len(hashes)))
    model = LogisticRegression(solver="liblinear", dual=True, tol=0.5, random_state=0)
    weights = model.fit(features, is_changed).coef_[0]
    weights[:size] += model.intercept_
    steps = np.round(weights * STEPS_PER_NAT).astype(np.int16)
    singles, of_pairs = steps[:size], steps[size:].reshape(-1, 2).clip(-126, 126)
    singles[BOUNDARY] = _NEVER
    kept = np.argsort(-np.abs(of_pairs).sum(1) * np.sqrt(uses), kind="stable")[:_MOST_PAIRS]
    headwords = text_array(_changed_headwords(texts.headwords, stages))
    table = hash_table(hashes[kept], pairs=of_pairs[kept].astype(np.int8))
    return {"singles": singles, "headwords": headwords} | table
