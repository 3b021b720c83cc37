"""What `progress` means in every trainer, and a bar that shows only on a terminal."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from poj.errors import InputError


@contextmanager
def progress_bar(
    label: str, total: float | None, show: bool = True
) -> Iterator[Callable[[float], object]]:
    """Yield a function to call with each amount of the total that gets done."""
    if not (show and sys.stderr.isatty()):
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.advance(task, done)


Report = Callable[[str], object]
Progress = bool | Report | None


def reporter(progress: Progress) -> Report:
    """Return the function that takes each line about the work done.

    True writes the lines to standard error, False drops them, and a function is given them.
    """
    if callable(progress):
        return progress
    if progress not in (True, False, None):
        raise InputError(f"`progress` is True, False or a function, not {progress!r}.")
    return (lambda line: sys.stderr.write(f"{line}\n")) if progress else (lambda _: None)
