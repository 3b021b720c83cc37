"""A short run of each of the fuzzer's targets, always on the same texts."""

import random

import pytest

from tests.fuzz import TARGETS, failure, shrink
from tests.random_texts import random_text


@pytest.mark.slow
@pytest.mark.parametrize("target", TARGETS)
def test_invariants_hold_for_random_texts(target):
    rng = random.Random(0)
    for seed in range(40):
        TARGETS[target](random_text(rng), seed)


def test_a_finding_is_cut_down_to_its_cause():
    def check(text, seed):
        assert "歹" not in text

    text = "真好" * 40 + "歹勢"
    assert shrink(check, text, 0, failure(check, text, 0)) == "歹"
