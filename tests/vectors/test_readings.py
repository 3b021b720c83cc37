"""Queries that name a word by its reading and characters, or in another accent."""

import pytest

import poj


@pytest.fixture(scope="module")
def shipped():
    return poj.load_vectors()


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("káu 狗", "káu"),
        ("狗 káu", "káu"),
        ("kau2 九", "káu|九"),
        ("chia̍h 食", "tsia̍h"),
        ("kap 佮", "kah|佮"),
        ("ài 食", "ài tsia̍h"),
        ("紅", "âng"),
        ("遮", "tsia"),
        ("teh", "teh"),
        ("dog?", "káu"),
    ],
)
def test_finds_the_word_that_is_meant(shipped, typed, word):
    assert shipped.find(typed).word == word


def test_a_map_reads_a_character_as_it_is_read_alone(shipped):
    assert poj.inspect.word_map("紅", shipped, method="pca").chosen == ["âng"]


@pytest.mark.parametrize(("typed", "named"), [("teh", "leh 咧"), ("tiō", "tō 就")])
def test_neighbours_name_an_everyday_word_in_another_accent(shipped, caplog, typed, named):
    shipped.neighbors(typed)
    assert f"type its characters: {named}" in caplog.text
