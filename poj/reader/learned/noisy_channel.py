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
    return np.arange(len(owners)) + (starts - counts.cumsum() + counts)[owners], owners


def best_paths(lattice: Lattice, lengths: Array, model: CharacterLM) -> tuple[Array, Array]:
    """Return each clause's score, and the candidate chosen at each position.

    The clauses lie end to end in the lattice, and each ends with a boundary.
    """
    count, starts = len(lengths), lengths.cumsum() - lengths
    beam = _Beam(
        np.arange(count),
        np.zeros(count),
        np.full(count, model.start()),
        np.full((LONGEST_NGRAM - 1, count), BOUNDARY, np.uint16),
        np.zeros(count, bool),
    )
    scores, trail = np.zeros(count), []
    for step in range(lengths.max()):
        positions = starts[beam.clauses] + step
        is_open = step < lengths[beam.clauses]
        beam, parents, chosen = _advance(beam, positions, is_open, lattice, model, step > 0)
        (bests,) = ((lengths[beam.clauses] == step + 1) & _is_first(beam.clauses)).nonzero()
        scores[beam.clauses[bests]] = beam.scores[bests]
        trail.append((beam.clauses, parents, chosen, bests))
    path, followed = np.zeros(lengths.sum(), np.intp), np.zeros(0, np.intp)
    for step, (clauses, parents, chosen, bests) in reversed(list(enumerate(trail))):
        followed = np.concatenate([followed, bests])
        path[starts[clauses[followed]] + step] = chosen[followed]
        followed = parents[followed]
    return scores, path


def _is_first(clauses: Array) -> Array:
    is_first = np.ones(len(clauses), bool)
    is_first[1:] = clauses[1:] != clauses[:-1]
    return is_first


def _advance(
    beam: _Beam, positions: Array, is_open: Array, lattice: Lattice, model: CharacterLM, pays: bool
) -> tuple[_Beam, Array, Array]:
    """Extend the open paths by every candidate. Return the best, their parents and candidates."""
    firsts, ends = lattice.bounds.take([positions, positions + 1], mode="clip")
    chosen, parents = ranges(firsts, (ends - firsts) * is_open)
    symbols, is_mandarin = lattice.symbols[chosen], lattice.is_mandarin[chosen]
    gains, backoffs = model.extend(context_hashes(beam.histories).take(parents, 1), symbols)
    scores = beam.scores[parents] + lattice.scores[chosen]
    scores += (gains + beam.backoffs[parents]) * ~is_mandarin
    scores -= _SWITCH * pays * (is_mandarin != beam.is_mandarin[parents])
    clauses = beam.clauses[parents]
    states = beam.histories[0, parents].astype(np.int64) << 17 | symbols.astype(np.int64) << 1
    kept = _survivors(clauses, scores, states | is_mandarin)
    parents = parents[kept]
    histories = np.vstack([symbols[kept], beam.histories[:-1, parents]])
    extended = _Beam(clauses[kept], scores[kept], backoffs[kept], histories, is_mandarin[kept])
    return extended, parents, chosen[kept]


def _survivors(clauses: Array, scores: Array, states: Array) -> Array:
    """Index each clause's best paths, best first. Of paths that end alike, only one lives on."""
    is_first = _is_first(clauses)
    behind = np.maximum.reduceat(scores, is_first.nonzero()[0])[is_first.cumsum() - 1] - scores
    (kept,) = (behind < _MARGIN).nonzero()
    kept = kept[np.lexsort((behind[kept], clauses[kept]))]
    kept = kept[np.sort(np.unique(clauses[kept] << 33 | states[kept], return_index=True)[1])]
    ranks = np.arange(len(kept)) - clauses[kept].searchsorted(clauses[kept])
    survivors: Array = kept[ranks < _WIDTH]
    return survivors
