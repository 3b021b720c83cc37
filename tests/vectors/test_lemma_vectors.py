"""Vectors of lemmas: which word a query means, and how it is shown."""

import json
from pathlib import Path

import numpy as np
import pytest

from poj import UnknownWordError
from poj._utils.storage import read_manifest
from poj.tokenizer import LEMMATIZER
from poj.vectors import (
    Encoder,
    NextWordModel,
    Vectors,
    evaluate_synonyms,
    load_vectors,
    train_vectors,
)

FORMAT_2 = Path(__file__).parent / "format-2"


@pytest.fixture
def lemmas():
    rows = {
        "hōo": [1, 0, 0, 0],
        "sàng": [0.9, 0.1, 0, 0],
        "hōo|雨": [0, 1, 0, 0],
        "hong": [0, 0.9, 0.1, 0],
        "būn-tê": [0, 0, 1, 0],
        "bé|馬": [0, 0, 0, 1],
        "tsin-hó": [0, 0, 0.5, 1],
        "tsin": [1, 0, 1, 0],
        "hó": [1, 0, 0, 1],
    }
    return Vectors(rows, [*rows.values()], range(90, 0, -10), LEMMATIZER)


@pytest.mark.parametrize(
    ("query", "word"),
    [
        ("雨", "hōo|雨"),
        ("hō͘|雨", "hōo|雨"),
        ("予", "hōo"),
        ("hōo|予", "hōo"),
        ("hoo7", "hōo"),
        ("būn-tôe", "būn-tê"),
        ("问题", "būn-tê"),
        ("bé", "bé|馬"),
        ("真好", "tsin-hó"),
        ("chin-hó", "tsin-hó"),
        ("真 好", "tsin hó"),
        ("風，雨", "hong hōo|雨"),
    ],
)
def test_what_a_query_means(lemmas, query, word):
    assert lemmas.find(query).word == word


def test_characters_never_find_a_homophone(lemmas):
    assert "買" not in lemmas
    with pytest.raises(UnknownWordError):
        lemmas.neighbors("買")


def test_only_a_romanised_query_names_its_homophones(lemmas, caplog):
    assert lemmas.neighbors("雨", 1)[0].han == "風"
    assert lemmas["hōo"].tolist() == [1, 0, 0, 0]
    assert not caplog.text
    assert lemmas.neighbors("hōo", 1)[0].han == "送"
    assert "Taking hōo 予" in caplog.text
    assert "hōo 雨" in caplog.text


def test_a_phrase_is_composed_from_its_words_and_says_so(lemmas, vectors, caplog):
    assert [one.han for one in lemmas.neighbors("馬 問題", 1)] == ["真好"]
    assert "composed from bé 馬 + būn-tê 問題" in caplog.text
    assert vectors.find("電影是戲")[::2] == ("tiān-iánn sī hì", True)
    with pytest.raises(UnknownWordError):
        lemmas.find("馬 zzzz")


def test_a_list_shows_no_characters_twice():
    words = ["hōo|雨", "ú|雨", "hong", *(f"w{number}" for number in range(20)), "suann"]
    matrix = [[1, row / 10] for row in range(len(words))]
    vectors = Vectors(words, matrix, None, LEMMATIZER, None, ["雨", "雨", *"風" * 21, "山"])
    assert [one.word for one in vectors.neighbors("hōo|雨", 2)] == ["hong", "suann"]


def test_a_synonym_counts_in_any_accent_and_han_means_one_word(lemmas):
    def score(synonyms):
        return evaluate_synonyms(lemmas, synonyms, k=1).hit_rate

    assert (score({"風": "雨"}), score({"風": "予"}), score({"風": "hōo"})) == (1, 0, 1)
    tokens = Vectors(["sū", "būn-tuê", "hì"], [[1, 0], [1, 0.1], [0, 1]])
    assert evaluate_synonyms(tokens, {"sū": "būn-tê"}, k=1).hit_rate == 1


@pytest.mark.parametrize("method", ["word2vec", "fasttext"])
@pytest.mark.slow
def test_training_keeps_words_apart_and_private_text_out(method, tmp_path):
    texts = ["雨真大", "予你壽司", "būn-tê, būn-tuê", "行, 一行字", "a.bi@example.com 0912345678"]
    told = []
    train_vectors(texts, method, progress=told.append).save(tmp_path / "model")
    again = load_vectors(tmp_path / "model")
    assert {"雨", "予", "壽司", "問題"} <= set(map(again.han, again.words))
    assert again.counts[again.words.index("būn-tê")] == 2
    assert not {"example", "0912"} & {part for word in again for part in (word[:4], word[:7])}
    assert not any("@" in word for word in again)
    assert again.encoder(["雨", "予"]).min() > 1
    assert "running words" in told[0]
    assert read_manifest(tmp_path / "model")["settings"]["reader"] == LEMMATIZER.reader_id


def test_another_reader_is_noticed_and_its_characters_still_find_words(tmp_path, caplog):
    old = Vectors(["hōo", "hōo|予"], np.eye(2), [2, 1], LEMMATIZER, characters=["雨", "予"])
    old.reader_id = "another"
    old.save(tmp_path / "model")
    again = load_vectors(tmp_path / "model")
    assert "another version of poj's reader" in caplog.text
    assert [again.find(query).word for query in "雨予"] == old.words


def test_exported_lemmas_load_as_lemmas(lemmas, tmp_path):
    lemmas.export(tmp_path / "mine.txt")
    again = load_vectors(tmp_path / "mine.txt")
    assert again.words == lemmas.words
    assert again.neighbors("雨", 1)[0].word == "hong"


@pytest.mark.slow
def test_commands_show_reading_and_characters(run_poj, lemmas, tmp_path):
    lemmas.save(tmp_path / "model")
    shown = run_poj("neighbors", "風", "--model", "model", "--to", "poj", "-k", 1).stdout
    assert shown.split()[4::2] == ["hō͘", "雨"]
    pair = json.loads(run_poj("similarity", "雨", "真 好", "--model", "model", "--json").stdout)
    assert (pair["first_composed"], pair["second_composed"]) == (False, True)


@pytest.mark.slow
def test_format_2_opens():
    vectors, model = (load_vectors(FORMAT_2 / name) for name in ("vectors", "next-word"))
    assert read_manifest(FORMAT_2 / "vectors")["format_version"] == 2
    assert vectors.tokenizer == LEMMATIZER
    assert vectors.neighbors("馬", 1)[0].han in "車船"
    assert vectors.find("馬").word != vectors.find("買").word
    assert isinstance(model, NextWordModel)
    assert model.complete("伊愛", to="han") == "伊 愛 雨"
    assert model.complete("伊愛", to="poj") == "i ài hō͘"


def test_an_encoder_follows_its_words():
    assert Encoder(["hōo", "hōo|雨"])(["雨", "予"]).tolist() == [[3], [2]]
    assert Encoder(["hōo", "būn-tuê"])(["雨", "būn-tôe"]).tolist() == [[2], [3]]
