import json
from pathlib import Path

import pytest

import poj

LINES = (Path(__file__).parents[1] / "data" / "spelling.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_spelling_case(case):
    if case["op"] == "convert":
        assert poj.convert(case["input"], to=case["to"]) == case["expected"]
        return
    tokenizer = poj.Tokenizer(tones="written")
    assert tokenizer.tokenize(case["input"]) == case["expected"]
    words = [token for token in tokenizer.tokens(case["input"]) if token.kind != "punctuation"]
    assert [token.norm for token in words] == case["expected"]
