"""Labels are compared by their cleaned spelling, and come back as they were given."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from poj._utils.texts import each_text, each_value
from poj.corpus.labelled import Labelled, clean_labelled, label_text

# A string, a number, a boolean, or any other single value.
Label = Any


def names_of(labels: Iterable[Label]) -> list[str]:
    return list(map(label_text, labels))


def labels_as_given(names: Sequence[str], given: Iterable[Label]) -> list[Label]:
    """Return the value behind each name. A string is cleaned, so it stands for itself."""
    distinct = {(type(one), one): None for one in given if type(one) is not str}
    values = [one.item() if isinstance(one, np.generic) else one for _, one in distinct]
    by_name = {label_text(one): one for one in reversed(values) if type(one) is not str}
    return [by_name.get(name, name) for name in names]


def storable(label: Label) -> Label:
    """A manifest holds strings, numbers and booleans. Any other label is saved as its name."""
    return label if isinstance(label, str | int | float) else label_text(label)


def clean_with_rows(
    texts: Iterable[Any], labels: Iterable[Any], known: Iterable[str] = ()
) -> tuple[Labelled, list[int]]:
    """Do as `clean_labelled` does, and say where each row that is kept stood, from 1."""
    listed, given = list(each_text(texts)), list(each_value(labels, "labels"))
    clean = clean_labelled(listed, given, known_labels=known)
    pairs = enumerate(zip(listed, names_of(given), strict=True), 1)
    return clean, [row for row, (text, name) in pairs if text.strip() and name]
