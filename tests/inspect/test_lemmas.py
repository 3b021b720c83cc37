"""Counts, concordances and maps keep homophones apart and accents together."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import poj
from poj.inspect import collocations, concordance, frequencies, word_map

RAIN = ["雨真大", "我予你錢", "Hō͘ lo̍h chin tōa.", "Chit pún chheh hō͘ lí.", "今仔日落雨"]


def lines(query, texts=RAIN, **settings):
    return [hit.line for hit in concordance(query, texts, **settings)]


@pytest.mark.parametrize("query", ["雨", "hōo|雨", "hō͘|雨"])
def test_characters_find_their_word_in_any_script(query, caplog):
    assert lines(query) == [1, 3]
    assert lines(query, inside=True) == [1, 3, 5]
    assert not caplog.text


def test_a_romanised_query_takes_the_commonest_and_names_the_others(caplog):
    assert lines("hoo7") == [2, 4]
    assert "Taking hōo 予" in caplog.text
    assert "雨 (2)" in caplog.text


@pytest.mark.parametrize("settings", [{"sound": True}, {"tokenizer": poj.Tokenizer()}])
def test_a_search_by_sound_finds_homophones(settings):
    assert lines("雨", **settings) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    "spellings",
    [["問題", "būn-tê", "būn-tôe"], ["伊的", "i-ê", "i ê"], ["台灣", "臺灣", "Tâi-oân"]],
)
def test_accents_hyphens_and_variants_find_each_other(spellings):
    for query in spellings:
        assert lines(query, spellings) == [1, 2, 3]


def test_phrases_may_hold_foreign_words_and_neutral_tones():
    texts = ["khuànn Netflix", "khuànn YouTube", "看，Netflix", "I tsáu--khì ah"]
    assert lines("看 netflix", texts) == [1]
    assert [hit.text for hit in concordance("走去", texts)] == ["tsáu--khì"]


def test_a_lemma_needs_a_character_for_each_syllable():
    with pytest.raises(poj.InputError, match="one character for each"):
        concordance("hōo|落雨", RAIN)


def test_counts_keep_homophones_apart_and_accents_together():
    counted = {one.word: one[1:3] for one in frequencies([*RAIN, "būn-tê", "būn-tuê"], top=None)}
    assert [counted[word] for word in ("hōo|雨", "hōo", "būn-tê")] == [
        ("雨", 2),
        ("予", 2),
        ("問題", 2),
    ]


@given(
    st.lists(
        st.sampled_from(["雨", "馬", "鞋", "壽司", "師院", "台灣", "电影"]), unique=True, min_size=1
    ),
    st.sampled_from(["lemma", "word"]),
)
def test_a_word_written_in_han_is_shown_as_it_was_written(words, unit):
    found = frequencies(words, top=None, tokenizer=poj.Tokenizer(unit=unit))
    assert sorted("".join(one.han for one in found)) == sorted("".join(words))


def test_collocations_of_one_homophone():
    texts = ["雨真大", "予你", "好", "食飯"] * 3
    assert [one.han for one in collocations(texts, word="雨")] == ["雨真"]
    assert [one.han for one in collocations(texts, word="hoo7")] == ["予你"]
    with pytest.raises(poj.InputError, match="several words"):
        collocations(texts, word="雨真大")


@pytest.mark.slow
def test_commands_show_readings_in_any_system(run_poj):
    counted = run_poj("frequencies", "--to", "poj", "--json", stdin="雨\n雨\n予\n").stdout
    assert [(one["word"], one["han"]) for one in json.loads(counted)] == [
        ("hō͘", "雨"),
        ("hō͘", "予"),
    ]
    assert len(run_poj("concordance", "雨", "--sound", stdin="雨\n予\n").stdout.splitlines()) == 2


def test_a_map_marks_composed_words(vectors):
    drawn = word_map(["tiān-hì", "食 肉"], vectors, neighbors=2, method="pca", to="poj")
    composed = [mark["reading"] for mark in drawn.marks() if mark["composed"]]
    assert composed == ["tiān-hì", "chia̍h bah"]
    assert "composed" in drawn.caption
