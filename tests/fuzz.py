"""Fuzz the reader, `standardize`, `check --fix` and the server, taking turns.

`python -m tests.fuzz SECONDS [--seed N] [--target NAME]` prints each finding, and exits with 1 if
there are any. The server is called in this process, and opens no port.
"""

import logging
import random
import time
import traceback
from collections import Counter

import typer

from tests.cli.invariants import check_fixed_file
from tests.random_texts import random_text
from tests.server.invariants import check_server
from tests.tokenizer.invariants import check_proofreading, check_reader, check_standardize


def _check_fix(text, seed):
    check_proofreading(text)
    check_fixed_file(text, seed)


# Each takes a text, and a seed for its other choices.
TARGETS = {
    "reader": lambda text, seed: check_reader(text),
    "standardize": lambda text, seed: check_standardize(text),
    "fix": _check_fix,
    "server": check_server,
}
_MOST_OF_A_KIND = 3


def failure(check, text, seed):
    """Return the error and the line that raised it, or None."""
    try:
        check(text, seed)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} at {frame.filename}:{frame.lineno}"
    return None


def shrink(check, text, seed, kind):
    """Drop every stretch of characters that this kind of failure does not need."""
    for size in 32, 8, 1:
        for start in reversed(range(0, len(text), size)):
            if failure(check, shorter := text[:start] + text[start + size :], seed) == kind:
                text = shorter
    return text


def main(seconds: float, seed: int = 0, target: list[str] | None = None):
    logging.getLogger("poj").setLevel(logging.ERROR)
    rng, spent = random.Random(seed), dict.fromkeys(target or TARGETS, 0.0)
    tried, findings = Counter(), Counter()
    while sum(spent.values()) < seconds:
        name, start = min(spent, key=spent.get), time.process_time()
        check, text, choices = TARGETS[name], random_text(rng), rng.randrange(1000)
        tried[name] += 1
        if kind := failure(check, text, choices):
            findings[kind] += 1
            if findings[kind] <= _MOST_OF_A_KIND:
                typer.echo(f"{name}: {kind}: {shrink(check, text, choices, kind)!a}, {choices}")
        spent[name] += time.process_time() - start
    typer.echo(f"Tried {dict(tried)}. Findings: {findings.total()}.")
    raise typer.Exit(bool(findings))


if __name__ == "__main__":
    typer.run(main)
