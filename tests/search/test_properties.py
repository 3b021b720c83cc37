import random

import pytest

import poj
from tests.search.invariants import check_all, random_case


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_random_collections(seed):
    check_all(*random_case(random.Random(seed)))


def test_lone_surrogates_side_by_side_are_saved_as_they_are(tmp_path):
    texts = ["\ud83d\ude00落雨", "\\\ud800"]
    poj.Index(texts).save(tmp_path / "index")
    assert poj.load_index(tmp_path / "index").texts == texts


@pytest.mark.parametrize("before", range(125, 136))
def test_a_text_with_no_punctuation_is_not_cut_inside_a_word(before):
    index = poj.Index(["好" * before + "zorblatquindle" + "好" * 5, "歹"])
    assert [one.index for one in index.search("zorblatquindle")] == [0]


def test_a_blank_passage_is_never_the_one_shown(sentences):
    index = poj.Index(["狗咧吠。" + " " * 900])
    assert {index.search(query)[0].passage for query in [*sentences, "tax", "政府"]} == {"狗咧吠。"}


def test_texts_that_tie_come_in_their_order_for_any_k():
    index = poj.Index(["", "", "tiān'1+1", "tiān'1+1", "h", *["落雨"] * 3])
    for query in ("一", "雨"):
        assert all(index.search(query, k) == index.search(query, 9)[:k] for k in range(1, 8))
