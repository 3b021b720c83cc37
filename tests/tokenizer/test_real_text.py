"""Names, numbers, markup and other languages, as they stand in real texts."""

import json
from pathlib import Path

import pytest

import poj

LINES = (Path(__file__).parents[1] / "data" / "real-text.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_case(case):
    if case["call"] == "tokenize":
        found = poj.Tokenizer(**case["options"]).tokenize(case["text"])
    elif case["call"] == "language":
        found = poj.language(case["text"], **case["options"]).name
    else:
        found = getattr(poj, case["call"])(case["text"], **case["options"])
    assert found == case["expected"]
