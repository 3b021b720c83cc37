"""Find the standard characters that most likely became the typed ones, by beam search.

A path scores log P(standard) + log P(typed | standard). Any stretch may be Mandarin instead, which
is scored as typed by a model of its own, at a cost for each switch. All clauses advance together.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from poj.reader.learned.character_lm import CharacterLM, context_hashes
from poj.reader.learned.hashing import BOUNDARY, LONGEST_NGRAM
from poj.reader.units import Array

_WIDTH = 10
_MARGIN = 9.0  # A path this many nats behind its clause's best is dropped.
_SWITCH = 5.0


class Lattice(NamedTuple):
    """Position `p` has the candidates from `bounds[p]` up to `bounds[p + 1]`."""

    bounds: Array
    symbols: Array
    scores: Array
    is_mandarin: Array


class _Beam(NamedTuple):
    """Paths in order of their clauses. `histories` has a row for each symbol, the latest first."""

    clauses: Array
    scores: Array
    backoffs: Array
    histories: Array
    is_mandarin: Array


def ranges(starts: Array, counts: Array) -> tuple[Array, Array]:
    """List the numbers in these ranges, and each one's range: (5, 0), (2, 1) → 5 6 0, 0 0 1."""
    owners = np.arange(len(counts)).repeat(counts)
    return np.arange(len(owners)) + (starts - np.add.accumulate(counts) + counts)[owners], owners


def best_paths(lattice: Lattice, lengths: Array, model: CharacterLM) -> tuple[Array, Array]:
    """Return each clause's score, and the candidate chosen at each position.

    The clauses lie end to end in the lattice, and each ends with a boundary.
    """
    count, starts = len(lengths), lengths.cumsum() - lengths
    beam = _Beam(
        np.arange(count),
        np.zeros(count),
        np.full(count, model.start()),
        np.full((LONGEST_NGRAM - 1, count), BOUNDARY, np.uint64),
        np.zeros(count, bool),
    )
    scores, trail = np.zeros(count), []
    ends, no_path = set(lengths.tolist()), np.zeros(0, np.intp)
    # A path whose clause is over goes to position -1, which has no candidates.
    counts = np.concatenate((lattice.bounds[1:] - lattice.bounds[:-1], [0]))
    for step in range(max(ends)):
        positions = starts[beam.clauses] + step
        if step in ends:
            positions[lengths[beam.clauses] == step] = -1
        chosen, parents = ranges(lattice.bounds[positions], counts[positions])
        beam, kept = _advance(beam, parents, chosen, lattice, model, step > 0)
        bests = no_path
        if step + 1 in ends:
            (bests,) = ((lengths[beam.clauses] == step + 1) & _is_first(beam.clauses)).nonzero()
            scores[beam.clauses[bests]] = beam.scores[bests]
        trail.append((beam.clauses, parents[kept], chosen[kept], bests))
    path, followed = np.zeros(len(counts) - 1, np.intp), no_path
    for step, (clauses, parents, chosen, bests) in reversed(list(enumerate(trail))):
        followed = np.concatenate([followed, bests]) if len(bests) else followed
        path[starts[clauses[followed]] + step] = chosen[followed]
        followed = parents[followed]
    return scores, path


def _is_first(clauses: Array) -> Array:
    is_first = np.empty(len(clauses), bool)
    is_first[:1], is_first[1:] = True, clauses[1:] != clauses[:-1]
    return is_first


def _advance(
    beam: _Beam, parents: Array, chosen: Array, lattice: Lattice, model: CharacterLM, pays: bool
) -> tuple[_Beam, Array]:
    """Extend these paths by these candidates. Return the best, and their places among them."""
    symbols, is_mandarin = lattice.symbols[chosen], lattice.is_mandarin[chosen]
    gains, backoffs = model.extend(context_hashes(beam.histories).take(parents, 1), symbols)
    scores = beam.scores[parents] + lattice.scores[chosen]
    np.add(scores, gains + beam.backoffs[parents], out=scores, where=~is_mandarin)
    if pays:
        scores[is_mandarin != beam.is_mandarin[parents]] -= _SWITCH
    clauses = beam.clauses[parents]
    kept = _near_best(clauses, scores)
    histories = np.concatenate(([symbols[kept]], beam.histories[:-1].take(parents[kept], 1)))
    alive = _survivors(clauses[kept], histories, is_mandarin[kept])
    kept, histories = kept[alive], histories.take(alive, 1)
    return _Beam(clauses[kept], scores[kept], backoffs[kept], histories, is_mandarin[kept]), kept


def _near_best(clauses: Array, scores: Array) -> Array:
    """Index each clause's paths that are within the margin, best first."""
    bests = np.empty(clauses[-1] + 1)
    bests.fill(-np.inf)
    np.maximum.at(bests, clauses, scores)
    behind = bests[clauses] - scores
    (kept,) = (behind < _MARGIN).nonzero()
    return kept[np.lexsort((behind[kept], clauses[kept]))]


def _survivors(clauses: Array, histories: Array, is_mandarin: Array) -> Array:
    """Index each clause's first paths. Of paths that end alike, only one lives on."""
    latest, before = histories[:2].view(np.int64)
    states = clauses << 33 | before << 17 | latest << 1 | is_mandarin
    order, is_new = states.argsort(kind="stable"), np.empty(len(states), bool)
    is_new[order] = _is_first(states[order])
    clauses = clauses[kept := is_new.nonzero()[0]]
    survivors: Array = kept[np.arange(len(kept)) - clauses.searchsorted(clauses) < _WIDTH]
    return survivors
