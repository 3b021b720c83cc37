"""Train a table of term vectors so that the two sides of each pair meet."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from poj._utils.arrays import Floats, Integers, row_lengths
from poj._utils.progress import Report
from poj.features.terms import Keys, Terms, find_keys
from poj.vectors.embedder import damped


class Lesson(NamedTuple):
    """Pairs of one kind. A batch comes from one lesson, so that style gives no pair away.

    `left` and `right` hold each term's weight in each text. `targets` are unit vectors that both
    sides are drawn to, such as a teacher's, and `share` is how much of the lesson an epoch takes.
    """

    left: sparse.csr_array
    right: sparse.csr_array
    targets: Floats | None = None
    share: float = 1.0


class Schedule(NamedTuple):
    epochs: int = 4
    batch_size: int = 512
    learning_rate: float = 0.3
    sharpness: float = 15.0
    dropout: float = 0.15
    target_weight: float = 4.0
    centring: float = 4.0
    # What each row is taken to have seen already. The more, the slower it starts to move.
    inertia: float = 1e-4
    seed: int = 0


def term_weights(batches: Iterable[Terms], keys: Keys) -> sparse.csr_array:
    """Return a row for each text and a column for each of the sorted `keys`."""
    blocks = []
    for terms in batches:
        columns, known = find_keys(keys, terms.keys)
        cells = damped(terms.counts[known]), (terms.owners[known], columns[known].astype(np.int32))
        blocks.append(sparse.csr_array(cells, (terms.text_count, len(keys))))
    return sparse.vstack(blocks, format="csr")


def fit(table: Floats, lessons: Sequence[Lesson], schedule: Schedule, report: Report) -> None:
    """Change `table` in place, by Adagrad with one accumulator for each row."""
    random = np.random.default_rng(schedule.seed)
    seen = np.full(len(table), schedule.inertia, np.float32)
    for epoch in range(schedule.epochs):
        batches = [
            (lesson, chosen) for lesson in lessons for chosen in _batches(lesson, schedule, random)
        ]
        losses = []
        for place in random.permutation(len(batches)):
            lesson, chosen = batches[place]
            rows, weights = _terms(lesson, chosen, schedule.dropout, random)
            part = table[rows]
            targets = None if lesson.targets is None else lesson.targets[chosen]
            loss, by_text = _gradient(weights @ part, targets, schedule)
            by_row = weights.T.tocsr() @ by_text
            seen[rows] += np.einsum("ij,ij->i", by_row, by_row)
            by_row *= (schedule.learning_rate / np.sqrt(seen[rows]))[:, None]
            part -= by_row
            table[rows] = part
            losses.append(loss)
        report(f"Epoch {epoch + 1} of {schedule.epochs}: loss {np.mean(losses):.3f}")


def _batches(lesson: Lesson, schedule: Schedule, random: np.random.Generator) -> list[Integers]:
    count = lesson.left.shape[0]
    batches = []
    for done in range(int(np.ceil(lesson.share))):
        chosen = random.permutation(count)[: round(count * min(1, lesson.share - done))]
        batches += np.array_split(chosen, -(-len(chosen) // schedule.batch_size))
    return batches


def _terms(
    lesson: Lesson, chosen: Integers, dropout: float, random: np.random.Generator
) -> tuple[Integers, sparse.csr_array]:
    """Return the rows that a batch uses, and their weights in its left and then its right texts."""
    both = sparse.vstack([lesson.left[chosen], lesson.right[chosen]], format="csr")
    sizes = np.diff(both.indptr)
    # A text of one or two terms has none to spare.
    both.data[(random.random(both.nnz) < dropout) & np.repeat(sizes > 2, sizes)] = 0
    both.eliminate_zeros()
    rows, columns = np.unique(both.indices, return_inverse=True)
    return rows, sparse.csr_array((both.data, columns, both.indptr), (both.shape[0], len(rows)))


def _gradient(sums: Floats, targets: Floats | None, schedule: Schedule) -> tuple[float, Floats]:
    """Each text must pick its partner out of the batch. Return the loss, and its slope by sum."""
    lengths = row_lengths(sums)[:, None]
    units = sums / lengths
    sides = units.reshape(2, -1, units.shape[1])
    left, right = sides
    odds = np.exp(schedule.sharpness * left @ right.T)
    slopes = odds / odds.sum(axis=1, keepdims=True)
    loss = -float(np.log(slopes.diagonal()).mean())
    slopes += odds / odds.sum(axis=0, keepdims=True)
    slopes[np.diag_indices_from(slopes)] -= 2
    by_unit = np.stack([slopes @ right, slopes.T @ left]) * np.float32(schedule.sharpness / 2)
    # What the texts of a batch share would give unrelated texts a high cosine.
    by_unit += schedule.centring * sides.mean(axis=1, keepdims=True)
    if targets is not None:
        by_unit -= schedule.target_weight * targets
    flat = by_unit.reshape(units.shape)
    flat -= units * np.einsum("ij,ij->i", flat, units)[:, None]
    return loss, flat / lengths
