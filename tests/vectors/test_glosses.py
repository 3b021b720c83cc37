"""What a learner is told that a word means."""

import csv
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.stem import PorterStemmer

import poj
from poj._utils.storage import read_settings
from poj.inspect.explorer.word_view import WordView
from poj.vectors.glosses import KIND, SHIPPED_GLOSSES, gloss_labels
from tests.tokenizer.invariants import FRAGMENTS


def test_the_model_was_fitted_to_the_shipped_ones():
    vectors = poj.load_vectors()
    expected = {"embedder": poj.load_embedder().id, "vectors": len(vectors)}
    assert read_settings(SHIPPED_GLOSSES, KIND) == expected | {"reader": vectors.reader_id}


@pytest.mark.parametrize(
    ("word", "english", "mandarin"),
    [
        ("tiān-iánn", "movie", "電影"),
        ("Tian7-iaN2", "film", "電影"),
        ("灶跤", "kitchen", "廚房"),
        ("歹勢", "embarrassed", "不好意思"),
        ("hōo|雨", "rain", "雨"),
        ("mî-ji̍t", "night", "日夜"),
        ("káu", "dog", "狗"),
        ("九", "nine", "九"),
    ],
)
def test_everyday_words(word, english, mandarin):
    assert english in poj.gloss(word)
    assert mandarin in poj.gloss(word, "mandarin")


@pytest.mark.parametrize(
    "word", ["zzzz", "Netflix", "12345", "😀", "。", "phngh-giauh", "林志偉", "的"]
)
def test_none_is_given_where_the_model_is_unsure(word):
    assert poj.gloss(word) == []


def test_a_number_or_a_name_is_not_glossed_as_another():
    assert (poj.gloss("七十"), poj.gloss("tshit-tsa̍p", "mandarin")) == (["seventy"], ["七十"])
    for word, name in ("拜一", "Monday"), ("台灣", "Taiwan"):
        assert list(filter(str.istitle, poj.gloss(word))) == [name]


def test_no_two_glosses_are_forms_of_one_word():
    stem = PorterStemmer().stem
    for word in poj.load_vectors().words[:3000:15]:
        glosses = poj.gloss(word, k=5)
        assert len(set(map(stem, glosses))) == len(glosses) <= 5
    for word, forms in ("喙齒", {"tooth", "teeth"}), ("囡仔", {"child", "children"}):
        assert len(forms & set(poj.gloss(word, k=10))) == 1


@pytest.mark.parametrize(
    "arguments",
    [("",), (None,), (["雨"],), ("雨" * 10_000,), ("雨", "french"), ("雨", "english", 0)],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(poj.InputError):
        poj.gloss(*arguments)


@pytest.mark.parametrize(
    ("word", "han", "joiner", "english"),
    [
        ("hōo", "雨", "-", "rain"),
        ("tiān_iánn", "電影", "_", "movie"),
        ("tiāniánn", "", "", "movie"),
        ("電影", "", "-", "movie"),
    ],
)
def test_another_models_words_are_told_by_sound_and_characters(word, han, joiner, english):
    assert english in gloss_labels([(word, han)], "english", joiner)[0].split(", ")


@pytest.mark.slow
@given(pieces=st.lists(st.sampled_from([*FRAGMENTS, "|", "|雨"]), min_size=1, max_size=4))
def test_any_word_gets_glosses_or_a_reason_and_never_stops_a_table(pieces):
    with suppress(poj.InputError):
        assert len(poj.gloss("".join(pieces))) <= 3
    for word in poj.lemmatize("".join(pieces)):
        assert len(gloss_labels([(word, "雨")], "english")) == 1


def test_maps_carry_a_gloss_and_say_that_it_is_a_guess(vectors):
    drawn = poj.inspect.word_map("電影", vectors, method="pca", gloss="english")
    assert drawn.marks()[0]["gloss"] in ("film", "movie")
    assert "guesses" in drawn.caption
    assert "guesses" not in poj.inspect.word_map("電影", vectors, method="pca").caption


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        ["neighbors", "戲", "--model", "mine"],
        ["analogy", "食飯", "飯", "戲", "--model", "mine", "--to", "poj"],
        ["frequencies", "texts.csv"],
        ["keywords", "texts.csv", "--by", "year"],
    ],
)
def test_commands_add_a_column(command, vectors, run_poj, tmp_path):
    vectors.save(tmp_path / "mine")
    rows = "text,year\n" + "我看電影,1990\n伊食飯,2000\n" * 5
    (tmp_path / "texts.csv").write_text(rows, encoding="utf-8")
    done = run_poj(*command, "--gloss", "--json")
    assert "movie" in {one["han"]: one["gloss"] for one in json.loads(done.stdout)}["電影"]
    assert "guesses" in done.stderr


@pytest.mark.slow
def test_two_models_are_glossed_side_by_side(vectors, run_poj, tmp_path):
    vectors.save(tmp_path / "mine")
    models = "--model", "mine", "--model", "shipped"
    run_poj("neighbors", "戲", *models, "--gloss-to", "mandarin", "-o", "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        first = next(csv.DictReader(file))
    assert first["mine gloss"].startswith("電影")
    assert first["shipped gloss"]


def test_the_explorer_glosses_a_word_and_its_neighbours(vectors):
    answer = WordView(vectors, ["電影真好看"], ["row 1"]).describe("電視")
    assert "television" in answer["english"]
    assert "電視" in answer["mandarin"]
    assert "movie" in answer["neighbors"][0]["english"]
