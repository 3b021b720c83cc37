"""Check labelled texts before training."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np

from poj._utils.batches import batched
from poj._utils.numbering import factorize
from poj._utils.privacy import without_private
from poj._utils.texts import each_text, each_value
from poj.classifier.data.labels import Label, labels_as_given
from poj.classifier.inputs.preprocessing import BATCH_CHARACTERS, Preprocessor
from poj.corpus.labelled import clean_labelled
from poj.errors import InputError
from poj.features.clauses import CLAUSE_MARK
from poj.features.spans import Array
from poj.reader.analysis import Analysis

MOST_LABELS = 500
_RARE = 10
_STARS = set("12345")


@dataclass(frozen=True)
class Examples:
    """Training texts, with each label as its index in `labels`.

    `batches` hold the same texts, redacted and analysed. Duplicates share a number in `groups`.
    `notes` say what is wrong with the data, and `rows` where each text stood in it, from 1.
    """

    texts: list[str]
    batches: list[tuple[Sequence[str], Analysis]]
    targets: Array
    weights: Array
    groups: Array
    labels: list[Label]
    is_rating: bool
    notes: list[str]
    rows: list[int]

    def at(self, places: Array) -> tuple[list[str], list[Label]]:
        """Return some of the texts, and their labels."""
        return [self.texts[at] for at in places], [self.labels[at] for at in self.targets[places]]


def prepare_examples(
    texts: Iterable[Any],
    labels: Iterable[Any],
    preprocessor: Preprocessor,
    task: str = "auto",
    weights: Iterable[float] | None = None,
) -> Examples:
    """Drop the rows that cannot be learned from, and refuse data that cannot be learned at all."""
    listed, given = list(each_text(texts)), list(each_value(labels, "labels"))
    shares = np.ones(len(listed)) if weights is None else _checked_weights(weights, len(listed))
    # A text of no weight is left out at once, so that not even its words reach the model.
    counted = [text if share else "" for text, share in zip(listed, shares, strict=True)]
    clean = clean_labelled(counted, given)
    rows = list(clean.rows)
    clean = clean._replace(without_text=clean.without_text - int((shares == 0).sum()))
    _check_label_count(set(clean.labels))
    batches = analyzed_batches(clean.texts, preprocessor)
    tokens = [one for _, analysis in batches for one in preprocessor.tokens(analysis)]
    has_words = list(map(bool, tokens))
    if not any(has_words):
        raise InputError("No text has a word in it. Check the text column.")
    kept_texts, kept_labels = (list(compress(column, has_words)) for column in clean[:2])
    names = sorted(set(kept_labels), key=_natural_order)
    _check_label_count(set(names))
    if wordless := len(clean.texts) - len(kept_texts):
        batches = analyzed_batches(kept_texts, preprocessor)
    groups = _groups(filter(None, tokens))
    notes = [
        clean.skipped_note,
        f"Skipped {_counted(wordless, 'row')} with no words." if wordless else "",
        *_repeat_notes(kept_texts, kept_labels, groups.tolist()),
        _rare_note(Counter(kept_labels)),
    ]
    index = {name: number for number, name in enumerate(names)}
    targets = np.array([index[label] for label in kept_labels], np.int32)
    is_rating, values = _is_rating(names, task), labels_as_given(names, given)
    rows = list(compress(rows, has_words))
    shares = shares[np.array(rows) - 1]
    columns = kept_texts, batches, targets, shares / shares.max(), groups
    return Examples(*columns, values, is_rating, list(filter(None, notes)), rows)


def _checked_weights(weights: Iterable[float], texts: int) -> Array:
    values = np.array(list(each_value(weights, "weights")), float)
    if values.shape != (texts,) or not (np.isfinite(values) & (values >= 0)).all():
        raise InputError(f"`weights` takes a number from 0 up for each of the {texts:,} texts.")
    if texts and not values.any():
        raise InputError("Every weight is zero. Give some texts of each label a weight above 0.")
    return values


def analyzed_batches(
    texts: list[str], preprocessor: Preprocessor
) -> list[tuple[Sequence[str], Analysis]]:
    batches = batched(preprocessor.redacted(texts), BATCH_CHARACTERS)
    return [(batch, preprocessor.analyze(batch)) for batch in batches]


def _groups(tokens: Iterable[list[str]]) -> Array:
    """Texts with the same words share a number."""
    keys = (" ".join(word for word in words if word != CLAUSE_MARK) for words in tokens)
    return factorize(keys)[0]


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
            f"such as {without_private(text)[:60]!r} ({', '.join(found)})."
        )


def _rare_note(counts: Counter[str]) -> str:
    rare = [f"{label} ({count})" for label, count in counts.most_common() if count < _RARE]
    listed = ", ".join(rare[:10]) + (f" and {len(rare) - 10} more" if len(rare) > 10 else "")
    return f"Rare labels, with under {_RARE} texts each: {listed}." if rare else ""
