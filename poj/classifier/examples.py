"""Check labelled texts before training, and deal them into folds."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from poj.classifier.clauses import BREAK
from poj.classifier.encoding import tokenize_for
from poj.classifier.recipe import Recipe
from poj.classifier.spans import Array
from poj.corpus import clean_labelled
from poj.errors import InputError
from poj.tokenizer import Tokenizer

MOST_LABELS = 500
_RARE = 10
_FOLDS = 6
_FEWEST_TO_HOLD_OUT = 30
_MOST_TO_CROSS_VALIDATE = 10_000
_STARS = set("12345")


@dataclass(frozen=True)
class Examples:
    """Training texts, with each label as its index in `labels`.

    Texts with the same tokens share a number in `groups`. `notes` say what is wrong with the data.
    """

    texts: list[str]
    tokens: list[list[str]]
    targets: Array
    groups: Array
    labels: list[str]
    is_rating: bool
    notes: list[str]


def prepare_examples(
    texts: Iterable[Any], labels: Iterable[Any], tokenizer: Tokenizer, recipe: Recipe
) -> Examples:
    """Drop the rows that cannot be learned from, and refuse data that cannot be learned at all."""
    clean = clean_labelled(texts, labels)
    _check_label_count(set(clean.labels))
    tokenized = zip(
        clean.texts, tokenize_for(recipe, tokenizer, clean.texts), clean.labels, strict=True
    )
    rows = [row for row in tokenized if row[1]]
    if not rows:
        raise InputError("No text has a word in it. Check the text column.")
    kept_texts, tokens, kept_labels = (list(column) for column in zip(*rows, strict=True))
    names = sorted(set(kept_labels), key=_natural_order)
    _check_label_count(set(names))
    numbers: dict[str, int] = {}
    keys = (" ".join(word for word in words if word != BREAK) for words in tokens)
    groups = [numbers.setdefault(key, len(numbers)) for key in keys]
    wordless = len(clean.texts) - len(rows)
    notes = [
        clean.skipped_note,
        f"Skipped {_counted(wordless, 'row')} with no words." if wordless else "",
        *_repeat_notes(kept_texts, kept_labels, groups),
        _rare_note(Counter(kept_labels)),
    ]
    index = {name: number for number, name in enumerate(names)}
    targets = np.array([index[label] for label in kept_labels], np.int32)
    is_rating = _is_rating(names, recipe.task)
    return Examples(
        kept_texts, tokens, targets, np.array(groups), names, is_rating, list(filter(None, notes))
    )


def _check_label_count(names: set[str]) -> None:
    if len(names) == 1:
        raise InputError(f"Every text has the label {names.pop()!r}. Give two labels or more.")
    if len(names) > MOST_LABELS:
        raise InputError(
            f"There are {len(names):,} different labels, and the limit is {MOST_LABELS}. "
            "Check the label column."
        )


def _is_number(label: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", label))


def _natural_order(label: str) -> tuple[float, str]:
    return float(label) if _is_number(label) else np.inf, label


def _is_rating(names: Sequence[str], task: str) -> bool:
    if task == "rating" and (words := [name for name in names if not _is_number(name)]):
        raise InputError(f"A rating is a number, but one label is {words[0]!r}. Check the column.")
    return task == "rating" or (task == "auto" and len(names) > 2 and set(names) <= _STARS)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _repeat_notes(texts: list[str], labels: list[str], groups: list[int]) -> Iterable[str]:
    labels_of = defaultdict(set)
    for group, label in zip(groups, labels, strict=True):
        labels_of[group].add(label)
    if repeats := len(groups) - sum(map(len, labels_of.values())):
        yield f"Found {_counted(repeats, 'duplicate')} of an earlier text with the same label."
    if conflicts := [group for group, found in labels_of.items() if len(found) > 1]:
        text, found = texts[groups.index(conflicts[0])], sorted(labels_of[conflicts[0]])
        yield (
            f"Found {_counted(len(conflicts), 'text')} with conflicting labels, "
            f"such as {text[:60]!r} ({', '.join(found)})."
        )


def _rare_note(counts: Counter[str]) -> str:
    rare = [f"{label} ({count})" for label, count in counts.most_common() if count < _RARE]
    listed = ", ".join(rare[:10]) + (f" and {len(rare) - 10} more" if len(rare) > 10 else "")
    return f"Rare labels, with under {_RARE} texts each: {listed}." if rare else ""


def assign_folds(examples: Examples, count: int, seed: int) -> Array:
    """Spread each label evenly over the folds, keeping a text and its duplicates together.

    The only text of a label gets fold -1, so that it is always trained on.
    """
    _, firsts = np.unique(examples.groups, return_index=True)
    targets = examples.targets[firsts]
    order = np.lexsort((np.random.default_rng(seed).random(len(firsts)), targets))
    folds = np.empty(len(firsts), int)
    folds[order] = np.arange(len(firsts)) % count
    # A label whose texts all fell in one fold could not be learned without that fold.
    by_row = folds[examples.groups]
    for target in range(len(examples.labels)):
        rows = examples.targets == target
        if np.ptp(by_row[rows]) == 0:
            folds[examples.groups[rows]] = -1
    return np.take(folds, examples.groups)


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
    folds = assign_folds(examples, count, seed)
    present = np.unique(folds[folds >= 0])
    return [Split(np.flatnonzero(folds != one), np.flatnonzero(folds == one)) for one in present]


def plan_splits(examples: Examples, seed: int) -> Plan:
    rows = np.arange(len(examples.texts))
    if examples.groups.max() + 1 < _FEWEST_TO_HOLD_OUT:
        return Plan(rows, [])
    splits = fold_splits(examples, _FOLDS, seed)
    return Plan(rows, splits if len(rows) <= _MOST_TO_CROSS_VALIDATE else splits[:1])


def with_validation(
    examples: Examples,
    texts: Iterable[Any],
    labels: Iterable[Any],
    tokenizer: Tokenizer,
    recipe: Recipe,
) -> tuple[Examples, Plan]:
    """Append the user's own validation texts, as rows that are never learned from."""
    clean = clean_labelled(texts, labels, known_labels=examples.labels)
    if strange := sorted(set(clean.labels) - set(examples.labels)):
        raise InputError(f"The validation label {strange[0]!r} is on no training text. Add some.")
    targets = np.array(list(map(examples.labels.index, clean.labels)), np.int32)
    joined = replace(
        examples,
        texts=examples.texts + clean.texts,
        tokens=examples.tokens + tokenize_for(recipe, tokenizer, clean.texts),
        targets=np.append(examples.targets, targets),
        groups=np.append(examples.groups, examples.groups.max() + 1 + np.arange(len(targets))),
    )
    train, held_out = np.split(np.arange(len(joined.texts)), [len(examples.texts)])
    return joined, Plan(train, [Split(train, held_out)])
