"""Fuzz the index: `python -m tests.search.fuzz SECONDS [SEED]`."""

import logging
import random
import sys
import time
import traceback

from tests.search.invariants import check_all, random_case


def fails(case):
    try:
        check_all(*case)
    except Exception:
        return True
    return False


def shrink(texts, query, cells):
    """Drop every text, and then every stretch of characters, that the failure does not need."""
    for index in reversed(range(len(texts))):
        fewer = texts[:index] + texts[index + 1 :], query, cells[:index] + cells[index + 1 :]
        if fails(fewer):
            texts, _, cells = fewer
    strings = [*texts, query]
    for index, size in ((index, size) for size in (512, 64, 8, 1) for index in range(len(strings))):
        for start in reversed(range(0, min(len(strings[index]), 40 * size), size)):
            shorter = list(strings)
            shorter[index] = strings[index][:start] + strings[index][start + size :]
            if fails((shorter[:-1], shorter[-1], cells)):
                strings = shorter
    return strings[:-1], strings[-1], cells


def main(seconds, seed=0):
    logging.getLogger("poj").setLevel(logging.ERROR)
    rng, end, tried = random.Random(seed), time.monotonic() + seconds, 0
    while time.monotonic() < end:
        tried += 1
        if fails(case := random_case(rng)):
            try:
                check_all(*(case := shrink(*case)))
            except Exception:
                sys.exit(f"{traceback.format_exc()}Case {tried} fails: {case!a}")
    sys.stdout.write(f"{tried} collections tried, and none failed.\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
