"""`help()` is enough: every public function, class and method describes all its arguments."""

import importlib
import inspect
import re
from pathlib import Path

import pytest

import poj

PACKAGE = Path(poj.__file__).parent
INTERNAL = {"poj.reader", "poj.speech", "poj.features"}
PACKAGES = {"poj", *(f"poj.{one.parent.name}" for one in PACKAGE.glob("*/__init__.py"))} - INTERNAL


def public_callables():
    """Yield what the packages export, and the methods that poj gives their classes."""
    for package in map(importlib.import_module, PACKAGES):
        for value in (getattr(package, name) for name in getattr(package, "__all__", ())):
            if inspect.isroutine(value):
                yield value
            elif inspect.isclass(value):
                yield value
                for name, method in inspect.getmembers(value, inspect.isroutine):
                    is_own = (getattr(method, "__module__", None) or "").startswith("poj.")
                    if is_own and callable(method) and not name.startswith("_"):
                        yield method


def undescribed(value):
    """An argument is described by a line `name: ...`, or by standing in backticks."""
    text = value.__doc__ if inspect.isclass(value) else inspect.getdoc(value)
    if not text:
        return ["no docstring"]
    if inspect.isclass(value):
        # Errors, named tuples and lists of them are made by poj, for users to read.
        if issubclass(value, Exception | tuple | list):
            return []
        value = value.__init__
    names = [name for name in inspect.signature(value).parameters if name not in ("self", "cls")]
    return [
        name for name in names if not re.search(rf"(?m)`{name}`|^ *(\w+, )*{name}(, \w+)*: ", text)
    ]


def test_an_argument_that_is_only_a_word_of_the_prose_is_caught():
    def sample(text, k, first, second, seed):
        """Return `k` words of a text.

        Args:
            first, second: the ends.
        """

    assert undescribed(sample) == ["text", "seed"]


def test_public_docstrings_describe_every_argument():
    lacking = {
        f"{one.__module__}.{one.__qualname__}: {', '.join(names)}"
        for one in public_callables()
        if (names := undescribed(one))
    }
    if lacking:
        pytest.fail("\n".join(sorted(lacking)), pytrace=False)
