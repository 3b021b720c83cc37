from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import poj
from poj.corpus import load_reviews
from poj.orthography import ROMANISATIONS
from tests.random_texts import FRAGMENTS
from tests.tokenizer.invariants import check_all, check_tokenizer


@pytest.mark.slow
@settings(max_examples=400)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join) | st.text())
def test_invariants_hold_for_any_string(text):
    check_all(text)


@pytest.mark.parametrize(
    "text",
    [
        ":www./\u0358",
        "Nısi",
        "nıN",
        "tsiNoh",
        "siNhō",
        "t-oⁿ-\ue35a",
        "行ı",
        "ahiaN2",
        "www.t\u030d",
        "\u0301-的",
        "4\u200dng7",
        "ng \u0300o",
        "0\ufeffi",
        "www.h\u2010人",
        "www.t\u2011tō",
        "np-soaⁿiánn-人",
        "n't\xadÔ",
        "A\xb2\u0358",
        "\u2075\u0301",
        "\U000c125e",
        "2t²\ufeff５",
        "8ai⁵\ufeffm",
        "⿸⽍歹",
        "www.2\ufeff\u2011ù",
        "chng tshen-tshài",
        "-tm-ó",
        "你-\u0301（â）",
        "!々 \u030d（u）",
        'http://ｔａ５<a ="台">',
        "hue-pa-li-ni2au",
        "oa3,p khuànn-tiòh",
        "hòei ōa chò chi ì-tsinn inn,inn",
    ],
    ids=ascii,
)
def test_strings_that_fuzzing_found(text):
    check_all(text)


@pytest.mark.parametrize("system", ROMANISATIONS)
def test_conversion_does_not_change_the_tokens(system):
    texts = [review.tailo for review in load_reviews("train")[:500]]
    tokenizer = poj.Tokenizer(tones="written")
    converted = (poj.convert(text, system) for text in texts)
    assert list(tokenizer.tokenize_all(converted)) == list(tokenizer.tokenize_all(texts))


def test_characters_quoted_in_a_romanised_paragraph():
    reviews = load_reviews("train")[:300]
    for one, other in pairwise(reviews):
        check_tokenizer(poj.Tokenizer(), f"{one.tailo} {one.han[:3]}{other.tailo}")


def test_no_line_affects_its_neighbours():
    lines = [review.han[start : start + 3] for review in load_reviews() for start in (0, 3)]
    assert list(poj.Tokenizer().tokenize_all(lines)) == list(map(poj.tokenize, lines))


def test_default_tokenizing_is_idempotent_on_sentences():
    reviews = load_reviews("train")[:500]
    once = list(poj.Tokenizer().normalize_all(review.han for review in reviews))
    assert list(poj.Tokenizer().normalize_all(once)) == once


@pytest.mark.parametrize(
    "text",
    [
        "a" + "\u0301\u0324" * 2_000,
        "電" + "\u0301" * 2_000,
        "a" * 5_000,
        "a-" * 2_000 + "a",
        "a- " * 1_000,
        "o." * 2_000,
        "o·" * 2_000,
        "1," * 2_000 + "a",
        "a@" * 2_000,
        "-" * 5_000,
    ],
    ids=lambda text: ascii(text[:4]),
)
def test_hostile_runs_are_read(text):
    check_all(text)


def test_a_chance_match_across_a_line_break_changes_nothing():
    assert next(poj.Tokenizer().tokenize_all(["行song一", "%"])) == poj.tokenize("行song一")
