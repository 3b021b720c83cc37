"""Fuzz the tokenizer and converter: `python -m tests.tokenizer.fuzz SECONDS [SEED]`."""

import random
import sys
import time

from tests.tokenizer.invariants import FRAGMENTS, check_all


def fails(text):
    try:
        check_all(text)
    except Exception:
        return True
    return False


def shrink(text):
    for index in reversed(range(len(text))):
        if fails(shorter := text[:index] + text[index + 1 :]):
            text = shorter
    return text


def main(seconds, seed=0):
    rng, end, tried, findings = random.Random(seed), time.monotonic() + seconds, 0, set()
    while time.monotonic() < end and len(findings) < 30:
        pieces = rng.choices(FRAGMENTS, k=rng.randint(1, rng.choice([14, 14, 90])))
        if rng.random() < 0.2:
            pieces.insert(
                rng.randrange(len(pieces)), chr(rng.randrange(rng.choice([12800, 2**17])))
            )
        tried += 1
        if fails(text := "".join(pieces)):
            findings.add(shrink(text))
    sys.exit(f"{tried} tried; failing: {sorted(findings)!a}" if findings else None)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
