import pytest
from hypothesis import given
from hypothesis import strategies as st

import poj
from poj._utils.privacy import is_private, without_private


@pytest.mark.parametrize(
    "secret",
    [
        "a.bi+1@example.com.tw",
        "a.b@台灣.tw",
        "a.b@例子.com.tw",
        "a.b@例子.台灣",
        "tân.bí@example.com",
        "ａｂ＠ｅｘａｍｐｌｅ．ｃｏｍ",
        "https://台灣.tw/a",
        "www.台灣.tw",
        "https://a.tw/台灣?id=1",
        "https://example.com/a?b=1",
        "www.example.org",
        "example.com",
        "youtu.be/abc",
        "0912-345-678",
        "0912 345 678",
        "0912/345/678",
        "0912/345/100",
        "9/10 0912345678",
        "0912 ／ 345 ／ 678",
        "0912_345_678",
        "0912・345・678",
        "0912\u200b345\u200b678",
        "4111 1111 1111 1111",
        "886 (0) 912 - 345.678",
        "02）2345－6789",
        "0912\u00a0345\u2013678",
        "０９１２３４５６７８",
    ],
)
def test_private_things_go_and_their_neighbours_stay(secret):
    assert is_private(secret)
    assert without_private(f"請看{secret}就知") == "請看 就知"


def test_an_address_whose_mailbox_is_in_characters_loses_its_domain():
    assert without_private("寄予阿明@台灣.tw就好") == "寄予阿明 就好"


@pytest.mark.parametrize(
    "text",
    [
        "2024",
        "3.5",
        "2,500",
        "cha-po.-lang5",
        "ho2.chin ho2",
        "c/p",
        "4.5/5",
        "100/100",
        "9/10 8.5/10",
        "ho2/12345",
        "食飯@台北.真讚",
        "tian7-oe7 12345",
        "3, 4, 5, 6, 7, 8",
    ],
)
def test_ordinary_words_and_numbers_stay(text):
    assert without_private(text) == text


PIECES = ["a", "@", ".", "com", "www.", "http://", "/", "12", "３", "-", ",", " ", "看", "a@b.c"]
PIECES += ["＠", "．", "台灣", "â", "?", "="]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_a_text_changes_only_and_always_if_it_is_private(text):
    assert (without_private(text) != text) == is_private(text)


@pytest.mark.slow
def test_word_vectors_learn_no_part_of_a_number_in_groups():
    texts = ["請敲 0912 345 678 予我", "卡號是 4111 1111 1111 1111", "2024 年落大雨"] * 5
    words = poj.train_vectors(texts, epochs=1, workers=1).words
    assert [word for word in words if word.isdigit()] == ["2024"]
