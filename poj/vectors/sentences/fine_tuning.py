"""Fine-tune a sentence model on a user's pairs."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from poj._utils.arguments import require_count
from poj._utils.arrays import Floats, Integers, unit_rows
from poj._utils.numbering import factorize
from poj._utils.privacy import without_private
from poj._utils.progress import Progress, Report, reporter
from poj._utils.storage import StrPath
from poj.corpus.pairs import TextPair, as_pairs
from poj.errors import InputError
from poj.features.quantised import QuantisedMatrix
from poj.features.terms import find_keys, terms_in_batches
from poj.vectors.sentences.contrastive import PairSet, Schedule, fit, term_weights
from poj.vectors.sentences.embedder import Embedder, TermTable, load_embedder

logger = logging.getLogger("poj")

_FEWEST_QUERIES = 10
_MOST_HELD_OUT, _MOST_CANDIDATES = 1000, 5000
_FINE_TUNING = Schedule(
    batch_size=64, learning_rate=0.3, temperature=0.1, initial_accumulator=30, centring=1
)
# Few pairs teach accidents as well, so often only a part of the change helps. The first wins ties.
_STRENGTHS = (0.5, 0.25, 1.0, 0.1)
_NEW_ROW_LENGTH = 2.0  # In median rows: an unknown word is a rare one, and says much.


def train_embedder(
    pairs: Iterable[Sequence[str]] | StrPath,
    *,
    start_from: Embedder | None = None,
    epochs: int = 10,
    held_out: float = 0.15,
    seed: int = 0,
    progress: Progress = False,
) -> Embedder:
    """Teach a sentence model that the texts of each pair belong together.

    A first run leaves some pairs out, to measure the gain: `training["before"]` and
    `training["after"]` are the shares of their first texts that find their own second text ahead
    of all others. The model that is returned then learns from every pair.

    Args:
        pairs: such as questions with their answers: a list, a data frame of two columns, or the
            path of a table. A pair with an empty side is left out.
        start_from: the model to adapt, which is not changed. The default is the shipped one.
        epochs: passes over the pairs.
        held_out: the share of the first texts to measure on, at most 1,000. As many again
            decide how far the model is moved.
        seed: the same seed gives the same model.
        progress: True writes a line about each step to standard error, and a function is given
            those lines.
    """
    report = reporter(progress)
    require_count("epochs", epochs)
    if not 0 < held_out <= 0.3:
        raise InputError(f"`held_out` must be above 0 and at most 0.3, not {held_out}.")
    if not isinstance(start_from, Embedder | None):
        raise InputError("`start_from` must be an Embedder. `poj.load_embedder` opens a saved one.")
    usable = _usable(pairs)
    base = start_from or load_embedder()
    schedule = _FINE_TUNING._replace(epochs=epochs, seed=seed)
    trial = _trial_run(base.table, usable, held_out, schedule, report)
    report(f"Learning from all {len(usable):,} pairs")
    table = _WeightUpdate(base.table, usable, schedule, report).applied(trial["strength"])
    record = {"start_from": base.id, "pairs": len(usable), "epochs": epochs, "seed": seed}
    return Embedder(table, record | trial)


def _trial_run(
    table: TermTable, pairs: list[TextPair], share: float, schedule: Schedule, report: Report
) -> dict[str, Any]:
    """Train on some pairs, choose how much of the change to keep on others, and measure on more."""
    measured, tuned, kept = _split(pairs, share, schedule.seed)
    report(f"Trying {len(kept):,} pairs, to tune and measure on the others")
    change = _WeightUpdate(table, kept, schedule, report)
    tuning, test = _RetrievalTest(tuned, kept + measured), _RetrievalTest(measured, kept + tuned)
    strength = max(_STRENGTHS, key=lambda one: (1 / tuning.ranks(change.applied(one))).mean())
    before, after = (
        float(np.mean(test.ranks(one) == 1)) for one in (table, change.applied(strength))
    )
    if after < before:
        message = "Training lowered the held-out score from %.3f to %.3f. Try more pairs."
        logger.warning(message, before, after)
    held_out, candidates = test.is_right.shape
    scores = {"held_out": held_out, "candidates": candidates, "before": before, "after": after}
    return {"strength": strength, **scores}


def _usable(pairs: Any) -> list[TextPair]:
    rows = as_pairs(pairs)
    filled = [(left, right) for left, right in rows if left.strip() and right.strip()]
    if len(filled) < len(rows):
        logger.warning("Left out %d pairs with an empty side.", len(rows) - len(filled))
    usable = list(dict.fromkeys(filled))
    if (count := len({left for left, _ in usable})) < _FEWEST_QUERIES:
        raise InputError(f"The pairs need {_FEWEST_QUERIES} different first texts, not {count}.")
    if len({right for _, right in usable}) < 2:
        raise InputError("Every pair ends in the same text, so nothing can be learned.")
    return usable


def _split(pairs: list[TextPair], share: float, seed: int) -> list[list[TextPair]]:
    """Return pairs to measure on, to tune on and to learn from, which share no first text."""
    shuffled = [pairs[index] for index in np.random.default_rng(seed).permutation(len(pairs))]
    queries = list(dict.fromkeys(left for left, _ in shuffled))
    count = min(_MOST_HELD_OUT, max(1, int(share * len(queries))))
    part_of = {query: min(2, place // count) for place, query in enumerate(queries)}
    return [[pair for pair in shuffled if part_of[pair[0]] == part] for part in range(3)]


class _RetrievalTest:
    """Asks the first texts of some pairs for their second texts, among those of other pairs."""

    def __init__(self, pairs: list[TextPair], others: list[TextPair]) -> None:
        rows, queries = factorize(left for left, _ in pairs)
        columns, answers = factorize(right for _, right in pairs + others[:_MOST_CANDIDATES])
        self.is_right = np.zeros((len(queries), len(answers)), bool)
        self.is_right[rows, columns[: len(pairs)]] = True
        self._sides = [list(terms_in_batches(side)) for side in (queries, answers)]

    def ranks(self, table: TermTable) -> Integers:
        """Return the place of each query's best right answer, from 1. A tie counts against it."""
        asking, answering = (unit_rows(np.vstack([*map(table.sums, one)])) for one in self._sides)
        cosines = asking @ answering.T
        best = np.where(self.is_right, cosines, -np.inf).max(axis=1, keepdims=True)
        ahead: Integers = np.count_nonzero((cosines >= best) & ~self.is_right, axis=1)
        return ahead + 1


class _WeightUpdate:
    """What training does to the rows that some pairs use. An unknown term used twice gets one."""

    def __init__(
        self, table: TermTable, pairs: list[TextPair], schedule: Schedule, report: Report
    ) -> None:
        sides = [
            list(terms_in_batches(map(without_private, side))) for side in zip(*pairs, strict=True)
        ]
        used = np.concatenate([terms.keys for side in sides for terms in side])
        keys, uses = np.unique(used, return_counts=True)
        self._keys = keys[find_keys(table.keys, keys)[1] | (uses > 1)]
        places, known = find_keys(table.keys, self._keys)
        self._table = table
        self._untouched = np.delete(np.arange(len(table.keys)), places[known])
        self._before = np.zeros((len(known), table.vectors.dimensions), np.float32)
        self._after = _new_rows(table, len(known), schedule.seed)
        self._before[known] = self._after[known] = table.vectors[places[known]]
        left, right = (term_weights(side, self._keys) for side in sides)
        fit(self._after, [PairSet(left, right)], schedule, report)

    def applied(self, strength: float) -> TermTable:
        """Return the table with this share of the change, by interpolating the weights."""
        changed = self._before + strength * (self._after - self._before)
        keys = np.concatenate([self._table.keys[self._untouched], self._keys])
        vectors = QuantisedMatrix.stacked(
            [self._table.vectors.select(self._untouched), QuantisedMatrix.keeping_lengths(changed)]
        )
        order = np.argsort(keys)
        return TermTable(keys[order], vectors.select(order))


def _new_rows(table: TermTable, count: int, seed: int) -> Floats:
    """Random rows are far from each other, so a new name at once matches only itself."""
    some = slice(None, None, 1 + len(table.keys) // 1000)
    spread = np.median(table.vectors[some].std(axis=1)) * _NEW_ROW_LENGTH
    shape = count, table.vectors.dimensions
    return np.random.default_rng(seed).standard_normal(shape, np.float32) * np.float32(spread)
