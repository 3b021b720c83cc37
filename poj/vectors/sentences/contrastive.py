"""Contrastive training of term vectors, with in-batch negatives and optional distillation."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from poj._utils.arrays import Floats, Integers, row_lengths
from poj._utils.progress import Report
from poj.features.hashing import Keys
from poj.features.terms import Terms
from poj.vectors.sentences.embedder import damped


class PairSet(NamedTuple):
    """Pairs of one kind. A batch comes from one set, so that style gives no pair away.

    `left` and `right` hold each term's weight in each text. For distillation, `targets` are a
    teacher's unit vectors for both sides. `share` is how much of the set an epoch takes.
    """

    left: sparse.csr_array
    right: sparse.csr_array
    targets: Floats | None = None
    share: float = 1.0


class Schedule(NamedTuple):
    epochs: int = 4
    batch_size: int = 512
    learning_rate: float = 0.3
    temperature: float = 1 / 15
    dropout: float = 0.15
    distillation_weight: float = 4.0
    centring: float = 4.0
    # Adagrad's, for each row. The more, the slower it starts to move.
    initial_accumulator: float = 1e-4
    seed: int = 0


def term_weights(batches: Iterable[Terms], keys: Keys) -> sparse.csr_array:
    """Return a row for each text and a column for each of the sorted `keys`."""
    blocks = []
    for terms in batches:
        columns, known = terms.find_in(keys)
        cells = damped(terms.counts[known]), (terms.owners[known], columns[known].astype(np.int32))
        blocks.append(sparse.csr_array(cells, (terms.text_count, len(keys))))
    return sparse.vstack(blocks, format="csr")


def fit(table: Floats, pair_sets: Sequence[PairSet], schedule: Schedule, report: Report) -> None:
    """Change `table` in place, by Adagrad with one accumulator for each row."""
    random = np.random.default_rng(schedule.seed)
    accumulators = np.full(len(table), schedule.initial_accumulator, np.float32)
    for epoch in range(schedule.epochs):
        batches = [
            (pair_set, chosen)
            for pair_set in pair_sets
            for chosen in _batches(pair_set, schedule, random)
        ]
        losses = []
        for place in random.permutation(len(batches)):
            pair_set, chosen = batches[place]
            rows, weights = _terms(pair_set, chosen, schedule.dropout, random)
            part = table[rows]
            targets = None if pair_set.targets is None else pair_set.targets[chosen]
            loss, by_text = _gradient(weights @ part, targets, schedule)
            by_row = weights.T.tocsr() @ by_text
            accumulators[rows] += np.einsum("ij,ij->i", by_row, by_row)
            by_row *= (schedule.learning_rate / np.sqrt(accumulators[rows]))[:, None]
            part -= by_row
            table[rows] = part
            losses.append(loss)
        report(f"Epoch {epoch + 1} of {schedule.epochs}: loss {np.mean(losses):.3f}")


def _batches(pair_set: PairSet, schedule: Schedule, random: np.random.Generator) -> list[Integers]:
    count = pair_set.left.shape[0]
    batches = []
    for done in range(int(np.ceil(pair_set.share))):
        chosen = random.permutation(count)[: round(count * min(1, pair_set.share - done))]
        batches += np.array_split(chosen, -(-len(chosen) // schedule.batch_size))
    return batches


def _terms(
    pair_set: PairSet, chosen: Integers, dropout: float, random: np.random.Generator
) -> tuple[Integers, sparse.csr_array]:
    """Return the rows that a batch uses, and their weights in its left and then its right texts."""
    both = sparse.vstack([pair_set.left[chosen], pair_set.right[chosen]], format="csr")
    sizes = np.diff(both.indptr)
    # A text of one or two terms has none to spare.
    both.data[(random.random(both.nnz) < dropout) & np.repeat(sizes > 2, sizes)] = 0
    both.eliminate_zeros()
    rows, columns = np.unique(both.indices, return_inverse=True)
    return rows, sparse.csr_array((both.data, columns, both.indptr), (both.shape[0], len(rows)))


def _gradient(sums: Floats, targets: Floats | None, schedule: Schedule) -> tuple[float, Floats]:
    """Return the InfoNCE loss, by which each text picks its partner, and its gradient by `sums`.

    `sums` has the left texts and then the right. The gradient is that of both directions: a
    softmax over rows plus one over columns, less 2 where a text meets its partner.
    """
    lengths = row_lengths(sums)[:, None]
    units = sums / lengths
    sides = units.reshape(2, -1, units.shape[1])
    left, right = sides
    scale = 1 / schedule.temperature
    odds = np.exp(scale * left @ right.T)
    slopes = odds / odds.sum(axis=1, keepdims=True)
    loss = -float(np.log(slopes.diagonal()).mean())
    slopes += odds / odds.sum(axis=0, keepdims=True)
    slopes[np.diag_indices_from(slopes)] -= 2
    by_unit = np.stack([slopes @ right, slopes.T @ left]) * np.float32(scale / 2)
    # What the texts of a batch share would give unrelated texts a high cosine.
    by_unit += schedule.centring * sides.mean(axis=1, keepdims=True)
    if targets is not None:
        by_unit -= schedule.distillation_weight * targets
    flat = by_unit.reshape(units.shape)
    # Back through the normalisation, which no change along a vector's own direction survives.
    flat -= units * np.einsum("ij,ij->i", flat, units)[:, None]
    return loss, flat / lengths
