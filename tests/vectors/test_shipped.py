"""What a newcomer sees from the shipped vectors."""

import json
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import poj
from poj.vectors.loading import SHIPPED_VECTORS
from tests.tokenizer.invariants import FRAGMENTS


@pytest.fixture(scope="module")
def shipped():
    return poj.load_vectors()


def test_they_are_small_and_match_the_reader(shipped):
    assert len(shipped) >= 40_000
    assert sum(file.stat().st_size for file in SHIPPED_VECTORS.iterdir()) <= 14e6
    assert shipped.reader_id == shipped.tokenizer.reader_id
    assert not [han for han in map(shipped.han, shipped) if not han.isprintable()]


def test_they_know_meanings(shipped):
    assert shipped.odd_one_out(["狗", "貓", "牛", "學校"]) == "ha̍k-hāu"
    assert shipped.similarity("歡喜", "快樂") > shipped.similarity("歡喜", "火車") + 0.2
    assert shipped.similarity("手機", "電話") > shipped.similarity("手機", "手工") + 0.1
    assert shipped.similarity("電腦", "網路") > shipped.similarity("電腦", "腦")


@pytest.mark.parametrize(
    ("word", "akin", "homophone"),
    [
        ("雨", "雨水", "予"),
        ("馬", "騎馬", "買"),
        ("雞", "鴨", "加"),
        ("九", "十九", "狗"),
        ("鞋", "皮鞋", "的"),
    ],
)
def test_a_word_has_its_own_neighbours(shipped, word, akin, homophone):
    assert akin in [one.han for one in shipped.neighbors(word)]
    assert shipped.similarity(word, homophone) < shipped.similarity(word, akin) - 0.2


def test_a_common_word_lies_by_its_use_and_not_by_its_class(shipped):
    assert shipped.similarity("咖啡", "茶") > shipped.similarity("咖啡", "櫻桃") + 0.1
    assert not {"椰", "櫻桃"} & {one.han for one in shipped.neighbors("咖啡")}


@pytest.mark.parametrize(
    ("question", "answers"),
    [("台灣 台北 日本", {"東京"}), ("食 飯 啉", {"酒", "茶", "水"}), ("狗 吠 雞", {"啼"})],
)
def test_they_answer_analogies(shipped, question, answers):
    assert answers & {one.han for one in shipped.analogy(*question.split(), k=3)}


@pytest.mark.parametrize(
    ("query", "word"),
    [
        ("我們", "阮"),
        ("下雨", "落雨"),
        ("喜歡", "佮意"),
        ("褲子", "褲"),
        ("謝謝", "多謝"),
        ("吃飯", "食飯"),
        ("賺錢", "趁錢"),
        ("dog", "狗"),
        ("film", "電影"),
        ("thank you", "多謝"),
    ],
)
def test_mandarin_and_english_are_translated(shipped, query, word, caplog):
    found = shipped.neighbors(query, 4)
    assert word in [one.han for one in found]
    assert {one.translation_of for one in found} == {query}
    assert "translations" in caplog.text
    assert shipped.find(query).word == found[0].word


@pytest.mark.parametrize(
    ("query", "word"), [("ice-cream", "冰淇淋"), ("night market", "夜市"), ("to eat", "食")]
)
def test_an_english_compound_is_translated_as_a_whole(shipped, query, word):
    assert shipped.translations(query, 1)[0].han == word


@pytest.mark.parametrize(
    "query",
    [
        "電影",
        "台北市",
        "电影",
        "看電影",
        "手機殼",
        "日本料理",
        "買菜",
        "tsin ho",
        "sun",
        "tiān-hì",
        "zzzz",
    ],
)
def test_hokkien_and_nonsense_are_not_translated(shipped, query):
    assert not shipped.is_foreign(query)


@pytest.mark.slow
def test_the_command_marks_translations(run_poj):
    (found,) = json.loads(run_poj("neighbors", "dog", "-k", 1, "--json").stdout)
    assert (found["han"], found["translation_of"]) == ("狗", "dog")


@pytest.mark.slow
def test_unrelated_texts_have_cosines_near_zero_however_long(shipped):
    random = np.random.default_rng(0)
    shares = shipped.counts / shipped.counts.sum()
    for length in (20, 5000):
        rows = random.choice(len(shipped), (8, length), p=shares)
        matrix = shipped.embed(
            ["，".join(shipped.han(shipped.words[n]) for n in one) for one in rows]
        )
        assert abs((matrix @ matrix.T)[np.triu_indices(8, 1)].mean()) < 0.15
    rain, storm, film = shipped.embed(["今仔日落大雨", "風颱天雨真大", "這齣電影真好看"])
    assert rain @ storm > 0.3 > 0.15 > abs(rain @ film)


@pytest.mark.parametrize(
    ("typed", "word"), [("goa", "guá"), ("gua", "guá"), ("li", "lí"), ("si", "si"), ("ti", "ti")]
)
def test_a_spelling_that_only_lost_its_marks_finds_the_word(shipped, typed, word):
    assert shipped.find(typed).word == word


def test_a_variant_spelling_finds_the_common_word(shipped):
    assert [shipped.find(typed).word for typed in ("囝仔", "囡仔")] == ["gín-á", "gín-á"]


@pytest.mark.parametrize("typed", ["😀", "@", "。", " ", ""])
def test_signs_alone_are_no_word(shipped, typed):
    assert typed not in shipped
    with pytest.raises(poj.UnknownWordError, match="Expected"):
        shipped.neighbors(typed)


@pytest.mark.parametrize("vector", [[1, 2], [np.nan] * 200, np.ones((2, 200))])
def test_nearest_refuses_what_is_no_vector_of_theirs(shipped, vector):
    with pytest.raises(poj.InputError, match="200 finite"):
        shipped.nearest(vector)


@pytest.mark.slow
@given(pieces=st.lists(st.sampled_from([*FRAGMENTS, "|", "|雨"]), max_size=4))
def test_any_query_gets_words_or_a_reason(shipped, pieces):
    with suppress(poj.PojError):
        assert {one.word for one in shipped.neighbors("".join(pieces))} <= set(shipped)
