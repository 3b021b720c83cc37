"""Putting POJ with digits in lower case turns its nasal `N` into `n`."""

import pytest

import poj
from tests.tokenizer.invariants import check_tokenizer


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("khoan3-kin3 tian7-ian2", "khuànn-kìnn tiān-iánn"),
        ("soan-teng2", "suann-tíng"),
        ("chhin-chhiun7 chhiun3", "tshin-tshiūnn tshiùnn"),
        ("sian2-mih8", "siánn-mi̍h"),
        ("Chhin-chhiun7 NON7", "tshin-tshiūnn nōo"),
        # These are words as they stand, or are not in digits.
        ("sin-bun5 toa7-sian", "sin-bûn tuā-sian"),
        ("kian7-khong1 ko1-san1 chian5", "kiān-khong ko-san tsiân"),
        ("tiān-ián", "tiān-ián"),
    ],
)
def test_a_word_that_exists_only_with_the_sign_is_read_with_it(text, tokens):
    assert poj.tokenize(text) == tokens.split()
    check_tokenizer(poj.Tokenizer(), text)
