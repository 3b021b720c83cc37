import pytest
from hypothesis import given
from hypothesis import strategies as st

from poj._utils.privacy import is_private, without_private


@pytest.mark.parametrize(
    "secret",
    [
        "a.bi+1@example.com.tw",
        "https://example.com/a?b=1",
        "www.example.org",
        "example.com",
        "youtu.be/abc",
        "0912-345-678",
        "0912 345 678",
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


@pytest.mark.parametrize(
    "text",
    [
        "2024",
        "3.5",
        "2,500",
        "cha-po.-lang5",
        "ho2.chin ho2",
        "c/p",
        "tian7-oe7 12345",
        "3, 4, 5, 6, 7, 8",
    ],
)
def test_ordinary_words_and_numbers_stay(text):
    assert without_private(text) == text


PIECES = ["a", "@", ".", "com", "www.", "http://", "/", "12", "３", "-", ",", " ", "看", "a@b.c"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_a_text_changes_only_and_always_if_it_is_private(text):
    assert (without_private(text) != text) == is_private(text)
