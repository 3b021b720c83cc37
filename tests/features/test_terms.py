from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from poj.features.terms import (
    SOUND_PAIR,
    count_terms,
    find_keys,
    kinds_of,
    owners_of,
    terms_in_batches,
)


@given(st.lists(st.lists(st.sampled_from([0, 1, 2**44 - 1])), min_size=1, max_size=9))
def test_counting_agrees_with_a_counter(texts):
    found = [(np.array(keys, np.uint64), np.full(len(keys), n)) for n, keys in enumerate(texts)]
    keys, owners, counts, _ = count_terms(found, len(texts))
    expected = Counter((key, n) for n, own in enumerate(texts) for key in own)
    pairs = zip(keys.tolist(), owners.tolist(), strict=True)
    assert list(zip(pairs, counts.tolist(), strict=True)) == sorted(expected.items())


def test_every_spelling_has_the_same_terms():
    (terms,) = terms_in_batches(["看電影", "khoaN3 tian7-iaN2", "食飯"])
    han, roman, other = (set(terms.keys[terms.owners == n].tolist()) for n in range(3))
    assert han == roman
    assert han.isdisjoint(other)


def test_finding_keys_before_between_and_after_the_known_ones():
    places, found = find_keys(np.array([2, 4], np.uint64), np.arange(1, 6, dtype=np.uint64))
    assert (found.tolist(), places[found].tolist()) == ([False, True, False, True, False], [0, 1])


def test_no_key_is_found_among_none():
    assert find_keys(np.zeros(0, np.uint64), np.ones(2, np.uint64))[1].tolist() == [False, False]


def test_a_key_of_several_texts_is_found_for_each():
    terms = count_terms([(np.array([4, 3, 4, 2], np.uint64), np.array([0, 0, 1, 1]))], 2)
    places, known = terms.find_in(np.array([2, 4], np.uint64))
    order, sizes = terms.by_text(known)
    assert (places[order].tolist(), sizes.tolist()) == ([1, 0, 1], [1, 2])


@pytest.mark.parametrize(
    ("text", "pairs"), [("lâi--ah", 1), ("lâi ah", 1), ("lâi, ah", 0), ("來「矣", 0), ("來3矣", 0)]
)
def test_only_the_neutral_sign_leaves_two_syllables_a_pair(text, pairs):
    (terms,) = terms_in_batches([text])
    assert (kinds_of(terms.keys) == SOUND_PAIR).sum() == pairs


def test_an_empty_row_owns_nothing():
    assert owners_of(np.array([0, 2, 2, 3])).tolist() == [0, 0, 2]
