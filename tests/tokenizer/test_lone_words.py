import pytest

import poj


@pytest.mark.parametrize(
    ("word", "characters"),
    [("kap", "佮"), ("gún", "阮"), ("tiō", "就"), ("ka-tī", "家己"), ("hāu-sinn", "後生")],
)
def test_a_common_word_in_another_reading_beats_a_rare_homophone(word, characters):
    assert poj.to_han(word) == characters
