"""Choose which texts are learned from, and which are held out to judge what was learned."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from sklearn.model_selection import StratifiedKFold

from poj.classifier.data.examples import Examples, analyzed_batches
from poj.classifier.data.labels import names_of
from poj.classifier.inputs.preprocessing import Preprocessor
from poj.corpus.labelled import clean_labelled
from poj.errors import InputError
from poj.features.spans import Array

_FOLDS = 6
_FEWEST_TO_HOLD_OUT = 30
_MOST_TO_CROSS_VALIDATE = 10_000


class Split(NamedTuple):
    train: Array
    held_out: Array


class Plan(NamedTuple):
    """The rows that may be learned from, and the splits that settings are chosen on.

    A network uses the first split only. A handful of texts has no split.
    """

    usable: Array
    splits: list[Split]


def fold_splits(examples: Examples, count: int, seed: int) -> list[Split]:
    """Spread each label evenly over up to `count` folds, keeping a text with its duplicates."""
    # StratifiedGroupKFold does this in one call, but takes 20 s on 100,000 texts.
    groups, targets = examples.groups, examples.targets
    strata = targets[np.unique(groups, return_index=True)[1]]
    count = min(count, np.bincount(strata).max())
    if count < 2:
        return []
    with warnings.catch_warnings(action="ignore"):  # Rare labels have been reported already.
        folds = list(StratifiedKFold(count, shuffle=True, random_state=seed).split(strata, strata))
    splits = []
    for _, chosen in folds:
        is_held = np.isin(groups, chosen)
        # A label cannot be learned with all its texts held out.
        is_held &= ~np.isin(groups, groups[~np.isin(targets, targets[~is_held])])
        splits.append(Split(np.flatnonzero(~is_held), np.flatnonzero(is_held)))
    return [split for split in splits if len(split.held_out)]


def plan_splits(examples: Examples, seed: int) -> Plan:
    rows = np.arange(len(examples.texts))
    if examples.groups.max() + 1 < _FEWEST_TO_HOLD_OUT:
        return Plan(rows, [])
    splits = fold_splits(examples, _FOLDS, seed)
    return Plan(rows, splits if len(rows) <= _MOST_TO_CROSS_VALIDATE else splits[:1])


def with_validation(
    examples: Examples, texts: Iterable[Any], labels: Iterable[Any], preprocessor: Preprocessor
) -> tuple[Examples, Plan]:
    """Append the user's own validation texts, as rows that are never learned from."""
    names = names_of(examples.labels)
    clean = clean_labelled(texts, labels, known_labels=names)
    if strange := sorted(set(clean.labels) - set(names)):
        raise InputError(f"The validation label {strange[0]!r} is on no training text. Add some.")
    targets = np.array(list(map(names.index, clean.labels)), np.int32)
    joined = replace(
        examples,
        texts=examples.texts + clean.texts,
        rows=[*examples.rows, *clean.rows],
        batches=examples.batches + analyzed_batches(clean.texts, preprocessor),
        targets=np.append(examples.targets, targets),
        weights=np.append(examples.weights, np.ones(len(targets))),
        groups=np.append(examples.groups, examples.groups.max() + 1 + np.arange(len(targets))),
    )
    train, held_out = np.split(np.arange(len(joined.texts)), [len(examples.texts)])
    return joined, Plan(train, [Split(train, held_out)])
