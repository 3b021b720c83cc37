"""Names, numbers, markup and other languages, as they stand in real texts."""

import json
from pathlib import Path

import pytest

import poj

LINES = (Path(__file__).parents[1] / "data" / "real-text.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
STILL_FAILING = {
    "folk-spelling",
}


def marks_of(case):
    return [pytest.mark.xfail(strict=False)] if case["kind"] in STILL_FAILING else []


@pytest.mark.parametrize(
    "case", [pytest.param(case, id=case["kind"], marks=marks_of(case)) for case in CASES]
)
def test_case(case):
    if case["call"] == "tokenize":
        found = poj.Tokenizer(**case["options"]).tokenize(case["text"])
    elif case["call"] == "language":
        found = poj.language(case["text"], **case["options"]).name
    else:
        found = getattr(poj, case["call"])(case["text"], **case["options"])
    assert found == case["expected"]
