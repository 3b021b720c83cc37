"""The one check of texts and labels that are handed over in memory."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from poj.errors import InputError


def is_missing(value: object) -> bool:
    """Recognise None, NaN and pandas' NA and NaT without importing pandas."""
    return value is None or (not isinstance(value, str) and str(value) in ("nan", "<NA>", "NaT"))


def each_value(values: Any, what: str) -> Iterator[Any]:
    """Iterate over a column, refusing what would give letters, keys or column names instead."""
    if type(values) is list:  # The tests below take as long as tokenising a word.
        return iter(values)
    if isinstance(values, str | bytes):
        remedy = "Put it in a list."
    elif isinstance(values, Mapping) or hasattr(values, "columns"):
        remedy = 'Pass a list, or one column such as frame["text"].'
    elif not isinstance(values, Iterable):
        remedy = "Pass a list."
    else:
        return iter(values)
    raise InputError(f"Expected several {what}, but got one {type(values).__name__}. {remedy}")


def each_text(texts: Any) -> Iterator[str]:
    """Iterate over a column of texts, in which a missing one counts as empty."""
    return (
        text if isinstance(text, str) else _missing_text(index, text)
        for index, text in enumerate(each_value(texts, "texts"))
    )


def _missing_text(index: int, value: object) -> str:
    if is_missing(value):
        return ""
    raise InputError(
        f"The text at index {index} is {repr(value)[:60]}, of type {type(value).__name__}. "
        "Every text must be a string."
    )
