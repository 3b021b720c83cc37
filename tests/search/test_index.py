import datetime
import zlib

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import poj
from poj.features.inverted_index import BatchPostings, merged
from poj.features.terms import terms_in_batches
from poj.search.passages import passage_spans


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("明天會下雨", 0),
        ("明天会下雨", 0),
        ("umbrella", 0),
        ("tian-iann", 1),
        ("a great movie", 1),
        ("我肚子餓了", 2),
        ("I'm hungry", 2),
        ("káu", 3),
        ("dogs", 3),
        ("臺南", 4),
        ("When does the train arrive?", 4),
    ],
)
def test_any_spelling_or_language_finds_the_text(index, sentences, query, expected):
    results = index.search(query, k=3)
    assert (results[0].index, results[0].text) == (expected, sentences[expected])
    assert 1 >= results[0].score > results[1].score >= results[2].score


def test_names_and_numbers_that_no_model_knows_are_matched():
    index = poj.Index(["訂單 XQZ-4471 猶未寄出", "訂單 XQZ-9902 猶未寄出", "", "訂單猶未寄出"])
    assert [one.index for one in index.search("9902")] == [1]
    assert [one.index for one in index.search("訂單 xqz-4471")] == [0, 1, 3]
    assert index.search("zzqqxx") == []


def test_a_long_article_shows_the_passage_that_matched(reviews, sentences):
    meals = [one.tailo for one in reviews if one.domain != "film"]
    article = " ".join([*meals[:15], sentences[4], *meals[15:30]])
    best = poj.Index([" ".join(meals[30:60]), article, sentences[1]]).search("火車幾點到台南")[0]
    assert (best.index, best.text) == (1, article)
    assert sentences[4] in best.passage
    assert len(best.passage) < 400


@given(
    st.lists(st.sampled_from(["好看" * 30, "hó-khuànn " * 20, "。", ". ", "\n", "a" * 500, "𪜶"]))
)
def test_passages_are_short_and_make_up_the_text(pieces):
    text = "".join(pieces)
    passages = [text[start:end] for start, end in passage_spans(text)]
    assert "".join(passages) == text
    assert max(map(len, passages)) <= 400


def test_postings_do_not_depend_on_the_batches(reviews):
    texts = [review.han for review in reviews[:90]]
    whole, parts = (
        merged([BatchPostings.of(terms) for group in groups for terms in terms_in_batches(group)])
        for groups in ([texts], [texts[:1], [*texts[1:50]], texts[50:]])
    )
    assert all(map(np.array_equal, whole, parts))


def test_a_table_keeps_its_columns_through_saving(tmp_path, sentences):
    day = datetime.date(2024, 5, 1)
    frame = pd.DataFrame({"id": range(5), "句": sentences, "day": day, "note": [np.nan, *"<bcd"]})
    index = poj.Index(frame, text_column="句")
    assert index.search("rain")[0].columns == {"id": 0, "day": day, "note": None}
    index.save(tmp_path / "index")
    results = poj.load_index(tmp_path / "index").search("film")
    assert [one[:4] for one in results] == [one[:4] for one in index.search("film")]
    assert results[0].columns == {"id": 1, "day": "2024-05-01", "note": "<"}
    assert str(results).split("\n")[0].split() == ["index", "score", "passage", "id", "day", "note"]
    assert "<td>&lt;</td>" in results._repr_html_()


def test_an_index_from_other_models_is_built_anew(tmp_path, index, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(poj.load_embedder(), "id", "older")
        index.save(tmp_path / "index")
    assert poj.load_index(tmp_path / "index").search("dog") == index.search("dog")
    assert "built anew" in caplog.text


def test_damage_and_the_wrong_kind_are_reported(tmp_path, index):
    index.save(tmp_path / "index")
    with pytest.raises(poj.ModelError, match="index"):
        poj.load_embedder(tmp_path / "index")
    (tmp_path / "index" / "texts.json").write_bytes(b"{}")
    with pytest.raises(poj.ModelError, match="damaged"):
        poj.load_index(tmp_path / "index")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda _: poj.Index([]), "no text"),
        (lambda _: poj.Index(["", " "]), "no text"),
        (lambda _: poj.Index("這齣電影"), "no file"),
        (lambda _: poj.Index(pd.DataFrame({"a": ["好"], "b": ["好"]})), "column"),
        (lambda _: poj.Index(["好"], embedder="LaBSE"), "encode"),
        (lambda index: index.search(" ?"), "no word"),
        (lambda index: index.search(["dog"]), "str"),
        (lambda index: index.search("dog", k=0), "`k`"),
        (lambda index: index.search("dog", k=2.5), "whole number"),
        (lambda index: index.clusters(6), "6 groups of 5"),
        (lambda index: index.duplicates(0.2), "threshold"),
    ],
)
def test_bad_input_is_named(index, call, message):
    with pytest.raises(poj.InputError, match=message):
        call(index)


class Characters:
    """Stands for a multilingual model: it reads characters, and finds all texts much alike."""

    def __init__(self, seed=0):
        self.seed, self.given = seed, []

    def encode(self, texts):
        self.given += texts
        vectors = np.full((len(texts), 64), 0.5)
        for vector, text in zip(vectors, texts, strict=True):
            np.add.at(vector, [zlib.crc32(one.encode(), self.seed) % 64 for one in text], 1)
        return vectors.tolist()


def test_another_model_is_handed_characters_and_is_needed_again(tmp_path):
    model = Characters()
    index = poj.Index(["Tiān-iánn tsin hó-khuànn", "Lo̍h-hōo"], embedder=model)
    assert index.search("tian7-iaN2")[0].index == 0
    assert model.given[:3] == ["電影真好看", "落雨", "電影"]
    index.save(tmp_path / "index")
    assert poj.load_index(tmp_path / "index", Characters()).search("雨") == index.search("雨")
    for wrong in (None, Characters(seed=1), poj.load_embedder()):
        with pytest.raises(poj.ModelError, match="another embedder"):
            poj.load_index(tmp_path / "index", wrong)


def test_progress_goes_to_a_function(sentences):
    lines = []
    poj.Index(sentences, progress=lines.append)
    assert lines == ["Indexing 5 passages of 5 texts."]
