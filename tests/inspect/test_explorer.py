import json
import re
import subprocess
import sys
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from hypothesis import given
from hypothesis import strategies as st

import poj
from poj.classifier.model import Prediction
from poj.inspect import concordance
from poj.inspect.explorer.models import open_models
from poj.inspect.explorer.search_view import places_of, search
from poj.inspect.explorer.server import create_app
from poj.inspect.explorer.text_view import LONGEST_TEXT, describe_text
from poj.vectors.syllables import is_han

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def client(models):
    return create_app(models).test_client()


@pytest.fixture(scope="module")
def ask(client):
    return lambda view, text: client.post(f"/{view}", json={"text": text}).json


def characters(entries):
    return [entry["han"] for entry in entries]


def test_listens_on_loopback(address):
    assert address.startswith("http://127.0.0.1:")


@pytest.mark.parametrize(
    ("typed", "word", "han"),
    [
        (" loh8-hou7 ", "lo̍h-hōo", "落雨"),
        ("雨", "hōo|雨", "雨"),
        ("hōo 雨", "hōo|雨", "雨"),
        ("台灣", "tâi-uân", "台灣"),
        ("būn-tôe", "būn-tuê", "問題"),
        ("bun-tue", "būn-tuê", "問題"),
        (poj.convert("tiān-iánn", "zhuyin"), "tiān-iánn", "電影"),
    ],
)
def test_shows_the_word_that_was_typed(ask, typed, word, han):
    answer = ask("word", typed)
    assert (answer["word"], answer["han"], answer["translates"]) == (word, han, None)


def test_offers_homophones_and_without_tones_the_other_tones(ask):
    assert "狗" in characters(ask("word", "kau")["choices"]["tones"])
    choices = ask("word", "hoo7")["choices"]
    assert "雨" in characters(choices["homophones"])
    assert choices["tones"] == choices["meanings"] == []


def test_mandarin_and_english_give_hokkien(ask):
    for typed, han in [("dog", "狗"), ("下雨", "落雨")]:
        answer = ask("word", typed)
        assert (answer["han"], answer["translates"]) == (han, typed)
    assert "國王" in characters(ask("word", "king")["choices"]["meanings"])


@pytest.mark.parametrize(
    ("typed", "meant"), [("hak8-hua7", "學校"), ("tian3-iann2", "電影"), ("hak-hauq", "學校")]
)
def test_a_near_miss_gets_suggestions_and_no_neighbours(ask, typed, meant):
    answer = ask("word", typed)
    assert answer["error"] == f"The model does not know “{typed}”."
    assert characters(answer["suggestions"])[0] == meant


@pytest.mark.parametrize("typed", ["電影", "雨", "ài khuànn", "狗"])
def test_lines_are_those_of_the_concordance(ask, models, typed):
    hits = concordance(typed, models.collection.texts)
    shown = ask("word", typed)["lines"]["shown"]
    assert [(line["text"], line["place"]) for line in shown] == [
        (hit.text, f"No. {hit.line}") for hit in hits
    ]
    assert shown


def test_searches_by_meaning(ask):
    assert ask("search", "Will it rain tomorrow?")["results"][0]["place"] == "No. 2"


def test_describes_a_text(ask):
    answer = ask("text", "Tiān-iánn tsin hó-khuànn!")
    assert (answer["standing"], answer["label"]) == ("sure", "positive")
    assert answer["language"]["name"] == "hokkien"
    assert characters(answer["tokens"]) == ["電影", "真", "好看", ""]
    assert answer["deciding"]["for"][0]["han"] == "好看"
    assert answer["spellings"]["han"].startswith("電影真好看")


def test_a_text_has_its_problems_and_standard_spelling(ask):
    answer = ask("text", "母湯按呢做!")
    assert [(one["text"], one["suggestion"]) for one in answer["problems"]] == [("母湯", "毋通")]
    assert answer["spellings"]["standard"] == "毋通按呢做！"


def test_a_review_has_topics(ask):
    topics = ask("text", "Ián-uân tsin gâu ián, m̄-koh kòo-sū tsiok bô-liâu.")["topics"]
    assert [(one["topic"], one["clauses"][0]["label"]) for one in topics] == [
        ("演技", "positive"),
        ("故事", "negative"),
    ]
    assert ask("text", "The acting is great.")["topics"] == []


def test_a_classifier_of_other_labels_gives_no_topics():
    names = ["食物", "價格"]
    assert describe_text(poj.train_classifier(names, names), "食物真好")["topics"] == []


@pytest.mark.parametrize(
    ("prediction", "standing"),
    [
        (Prediction("positive", 0.55, 1), "unsure"),
        (Prediction("positive", 0.95, 0.2), "unsure"),
        (Prediction("neutral", 0.95, 1), "neutral"),
        (Prediction(None, None, 0), "unknown"),
        (Prediction(0, 0.95, 1), "sure"),
    ],
)
def test_only_a_sure_label_is_a_verdict(classifier, monkeypatch, prediction, standing):
    monkeypatch.setattr(classifier, "predict", lambda _: [prediction])
    monkeypatch.setattr(classifier, "explain", lambda *_: [])
    assert describe_text(classifier, "阮欲轉去矣")["standing"] == standing


@given(st.text(max_size=30) | st.text("好a-|\n\0\ud800 ", max_size=8))
def test_any_text_gets_an_answer_or_a_reason(client, text):
    for view in ("word", "text", "search"):
        response = client.post(f"/{view}", json={"text": text})
        assert response.status_code == (400 if "error" in response.json else 200)
        assert not re.search(r":(NaN|-?Infinity)", response.text)


@pytest.mark.parametrize("host", ["example.org", "localhost.example.org", "127.0.0.1.example.org"])
def test_refuses_other_hosts_names(client, host):
    for name, status in [(host, 400), ("localhost:8000", 200)]:
        assert client.get("/", headers={"Host": name}).status_code == status
        asked = client.post("/search", json={"text": "狗"}, headers={"Host": name})
        assert asked.status_code == status


@pytest.mark.parametrize(("length", "status"), [(LONGEST_TEXT + 1, 400), (10**6, 413)])
def test_refuses_oversized_texts(client, length, status):
    response = client.post("/text", json={"text": "a" * length})
    assert response.status_code == status
    assert "poj classify" in response.json["error"]


def test_refuses_other_bodies(client):
    assert client.post("/text", data={"text": "hó"}).status_code == 415
    assert client.post("/text", json={"text": 1}).status_code == 400


def test_opens_a_saved_index_or_the_bundled_reviews(models, vectors, classifier, tmp_path):
    models.collection.save(tmp_path / "index")
    saved = open_models(vectors, classifier, tmp_path / "index")
    assert saved.collection.texts == models.collection.texts
    assert len(open_models(vectors, classifier).collection) == len(poj.load_reviews())


def test_command_serves_and_names_the_users_model_and_texts(vectors, tmp_path):
    vectors.save(tmp_path / "my-model")
    (tmp_path / "a.txt").write_text("食飯\n", encoding="utf-8")
    (tmp_path / "b.txt").write_text("落雨\n\n看戲\n", encoding="utf-8")
    options = ["--no-browser", "--model", "my-model", "--texts", "a.txt", "--texts", "b.txt"]
    command = [sys.executable, "-m", "poj", "explore", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, cwd=tmp_path) as process:
        try:
            address = re.search(r"http://\S+", process.stderr.readline())[0]
            fetch = build_opener(ProxyHandler({})).open
            with fetch(address) as response:
                assert re.search("my-model .18 words.*a.txt, b.txt", str(response.read()))
            body, headers = '{"text": "看戲"}'.encode(), {"Content-Type": "application/json"}
            with fetch(Request(f"{address}search", body, headers)) as response:
                assert json.load(response)["results"][0]["place"] == "b.txt:3"
        finally:
            process.terminate()


@pytest.mark.parametrize(
    ("typed", "han"),
    [("teh", "咧"), ("kap", "佮"), ("tiō", "就"), ("uì", "對"), ("bué", "買"), ("kue-á", "雞仔")],
)
def test_words_that_are_stored_in_another_accent_come_first(ask, typed, han):
    answer = ask("word", typed)
    assert han in [answer["han"], *characters(answer["choices"]["homophones"][:2])]


def test_a_common_word_is_not_passed_over_for_another_accents(ask):
    assert [ask("word", typed)["han"] for typed in ("tsuè", "bué", "kue")] == ["最", "尾", "瓜"]


def test_every_heading_and_button_opens_its_own_word(ask, models):
    vectors = models.vectors
    for word in [*vectors.words[:3000:100], *vectors.words[3000::2000], "teh", "hông"]:
        reading, han = word.partition("|")[0], vectors.han(word)
        for typed in [f"{reading} {han}", f"{reading}|{han}"] if is_han(han) else [word]:
            answer = ask("word", typed)
            assert (answer["word"], answer["han"]) == (word, han)


@pytest.mark.parametrize(
    ("typed", "han"),
    [
        ("dog?", "狗"),
        ("“Dog!”", "狗"),
        ("ice-cream", "冰淇淋"),
        ("well-known", "出名"),
        ("下雨？", "落雨"),
    ],
)
def test_punctuation_does_not_stop_a_translation(ask, typed, han):
    answer = ask("word", typed)
    assert han in characters([answer, *answer["choices"]["translations"][:1]])


def test_a_character_offers_its_other_readings(ask):
    answer = ask("word", "紅")
    assert answer["word"] == "âng"
    assert [one["word"] for one in answer["choices"]["readings"]] == ["hông"]


def hit_for(query, texts):
    index = poj.Index(texts)
    return search(index, places_of(index), query)["results"][0]


@pytest.mark.parametrize("own", [["file"], ["file", "row"], ["sheet", "row"]])
def test_a_users_columns_are_not_taken_for_where_a_row_came_from(tmp_path, own):
    rows = [["食飯", "a.wav", 7], ["", "", ""], ["落雨", "b.wav", 1], ["看戲", "a.wav", 2]]
    for name, count in [("one.csv", 4), ("two.csv", 1)]:
        kept = [row[: 1 + len(own)] for row in rows[:count]]
        poj.corpus.write_table(["text", *own], kept, tmp_path / name)
    alone = hit_for("看戲", tmp_path / "one.csv")
    assert (alone["place"], alone["cells"][0]) == ("No. 4", f"{own[0]}: a.wav")
    stacked = hit_for("看戲", [tmp_path / "two.csv", tmp_path / "one.csv"])
    assert (stacked["place"], stacked["cells"]) == (f"{tmp_path / 'one.csv'}:4", alone["cells"])


def test_a_hit_keeps_its_sheet_and_id(tmp_path):
    from openpyxl import Workbook

    book = Workbook()
    for sheet, texts in [(book.active, ["食飯"]), (book.create_sheet("二月"), ["落雨", "看戲"])]:
        sheet.append(["text", *"abcdefghijklmn", "id"])
        for row, text in enumerate(texts):
            sheet.append([text, *range(14), f"R{row}"])
    book.save(tmp_path / "book.xlsx")
    source = poj.corpus.Source(tmp_path / "book.xlsx", sheet="*")
    assert hit_for("看戲", source)["place"] == "二月:2 · id: R1"


def test_a_hit_too_long_to_read_opens_at_its_passage():
    hit = hit_for("火車站", ["阿媽佇灶跤煮糜。" * (LONGEST_TEXT // 8) + "阮去火車站等車。"])
    assert hit["is_cut"]
    assert hit["whole"].startswith(hit["text"])
