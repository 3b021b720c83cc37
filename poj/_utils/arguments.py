"""The one check of arguments such as `k`, `top` and `limit`."""

from __future__ import annotations

from numbers import Integral

from poj.errors import InputError


def require_count(name: str, value: object, lowest: int = 1, *, optional: bool = False) -> None:
    """Refuse all but a whole number from `lowest` up, or None if the argument is `optional`."""
    if value is None and optional:
        return
    if not isinstance(value, Integral):
        raise InputError(f"`{name}` must be a whole number, not {value!r}.")
    if int(value) < lowest:
        raise InputError(f"`{name}` must be {lowest} or more, not {value}.")
