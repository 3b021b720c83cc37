"""Random text for the fuzzer: jumbles of awkward fragments, and real sentences with slips."""

import csv
from functools import cache
from pathlib import Path

import poj
from tests.tokenizer import invariants

FRAGMENTS = [*invariants.FRAGMENTS, '<a href="台灣">', "![", "]", "a.png", "a.b@台灣.tw", "&amp;"]
FRAGMENTS += ["`", "...", "陈", "刘", "干", "杜甫", "--來", "ha̍k", "hāu"]
_SLIPS = [("-", " "), (" ", "-"), ("--", " "), ("-", ""), ("â", "á"), ("\u030d", "\u0300")]
_SLIPS += [("ts", "ch"), ("nn", "ⁿ"), ("毋", "不"), ("真", "很"), ("食", "呷"), ("-", "-\n")]
_SLIPS += [("5", "²"), ("7", "３")]


@cache
def _sentences():
    reviews = poj.load_reviews("train")[:500]
    with (Path(__file__).parent / "data" / "folk.csv").open(encoding="utf-8") as file:
        folk = [row["typed"] for row in csv.DictReader(file)]
    converted = [
        poj.convert(one.tailo, to) for one in reviews[:200] for to in ("poj", "poj-number")
    ]
    return [*folk, *converted, *(text for one in reviews for text in (one.han, one.tailo))]


def _with_slips(rng):
    text = rng.choice(_sentences())
    for old, new in rng.sample(_SLIPS, rng.randrange(5)):
        text = text.replace(old, new, rng.randint(1, 2))
    for _ in range(rng.randrange(3)):
        cut = rng.randrange(len(text) + 1)
        text = text[:cut] + rng.choice(FRAGMENTS) + text[cut + rng.randrange(2) :]
    return text


def random_text(rng):
    if rng.random() < 0.4:
        return rng.choice(["\n", "\n", " ", ""]).join(
            _with_slips(rng) for _ in range(rng.randint(1, 4))
        )
    pieces = rng.choices(FRAGMENTS, k=rng.randint(1, rng.choice([14, 14, 90])))
    if rng.random() < 0.2:
        pieces.insert(rng.randrange(len(pieces)), chr(rng.randrange(rng.choice([12800, 2**17]))))
    return "".join(pieces)
