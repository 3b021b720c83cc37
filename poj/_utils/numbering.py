"""Give each distinct value a number."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TypeVar

import numpy as np

from poj._utils.arrays import Integers

Value = TypeVar("Value", bound=Hashable)


def factorize(values: Iterable[Value]) -> tuple[Integers, list[Value]]:
    """Return each value's place among the distinct ones, and those, in the order they come.

    >>> factorize("baba")
    (array([0, 1, 0, 1]), ['b', 'a'])
    """
    numbers: dict[Value, int] = {}
    places = [numbers.setdefault(value, len(numbers)) for value in values]
    return np.array(places, np.intp), list(numbers)
