"""What the command sets up in its own process, and a library must not."""

from __future__ import annotations

import atexit
import gc
import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def checked_output() -> Iterator[None]:
    """Write UTF-8, and raise if any of standard output is lost, as on a full disk."""
    if isinstance(sys.stdout, io.TextIOWrapper) and isinstance(sys.stdout.buffer, io.RawIOBase):
        # With PYTHONUNBUFFERED, Python ignores a write that was cut short. A buffer tries again.
        sys.stdout = open(sys.stdout.fileno(), "w", 1, "utf-8", closefd=False)  # noqa: SIM115
    # Most locales' own encodings cannot write tone marks.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        yield
    finally:
        _flush()


def _flush() -> None:
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError as error:
        # Or Python would try again as it exits, and print a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # The reader, such as `head`, has had enough.
            sys.exit(1)
        raise


def collect_garbage_seldom() -> None:
    """poj makes many small objects and few cycles. The collections at exit alone take 50 ms."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def exit_cleanly_on_signals() -> None:
    """Unwind on `kill` or a closed terminal, as on Ctrl-C, so that temporary files are removed."""

    def leave(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_IGN)  # `timeout` sends it twice.
        sys.exit(128 + number)

    for number in signal.Signals:
        # Windows has no SIGHUP, and `nohup` asks to ignore it.
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, leave)
