"""Labels are compared by their cleaned spelling, and come back as they were given."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from poj.corpus.labelled import label_text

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
