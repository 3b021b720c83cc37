import json
import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
from hypothesis import given
from hypothesis import strategies as st

from poj.inspect.answers import LONGEST_TEXT
from poj.inspect.explorer import create_app


@pytest.fixture(scope="module")
def client(vectors, classifier):
    return create_app(vectors, classifier).test_client()


def test_listens_on_loopback(address):
    assert address.startswith("http://127.0.0.1:")


def test_describes_a_word(client, topics):
    answer = client.get("/word", query_string={"q": " loh8-hou7 "}).json
    assert (answer["word"], answer["han"]) == ("lo̍h-hōo", "落雨")
    assert answer["spellings"]["poj"] == "lo̍h-hō͘"
    assert {one["word"] for one in answer["neighbors"][:5]} == set(topics[2][1:])


def test_describes_a_text(client):
    answer = client.post("/text", json={"text": "🎬 電影真好看！"}).json
    assert answer["label"] == "positive"
    assert [token["word"] for token in answer["tokens"]] == [
        "",
        "tiān-iánn",
        "tsin",
        "hó-khuànn",
        "",
    ]
    assert max(token["weight"] for token in answer["tokens"]) > 0
    assert "tiān-iáⁿ" in answer["spellings"]["poj"]


@given(st.text(max_size=30) | st.text("好a-\n\0\ud800 ", max_size=8))
def test_any_text_gets_an_answer_or_a_reason(client, text):
    word = client.get("/word", query_string={"q": text.encode(errors="replace").decode()})
    for response in (word, client.post("/text", json={"text": text})):
        assert response.status_code == (400 if "error" in response.json else 200)
        assert not re.search(r":(NaN|-?Infinity)", response.text)


@pytest.mark.parametrize("host", ["example.org", "localhost.example.org", "127.0.0.1.example.org"])
def test_refuses_other_hosts_names(client, host):
    for path in ("/", "/word?q=hì"):
        assert client.get(path, headers={"Host": host}).status_code == 400
        assert client.get(path, headers={"Host": "localhost:8000"}).status_code == 200


@pytest.mark.parametrize(("length", "status"), [(LONGEST_TEXT + 1, 400), (10**6, 413)])
def test_refuses_oversized_texts(client, length, status):
    response = client.post("/text", json={"text": "a" * length})
    assert response.status_code == status
    assert "poj classify" in response.json["error"]


def test_refuses_other_bodies(client):
    assert client.post("/text", data={"text": "hó"}).status_code == 415
    assert client.post("/text", json={"text": 1}).status_code == 400


def test_command_serves_the_users_model(vectors, tmp_path):
    vectors.save(tmp_path / "model")
    command = [
        sys.executable,
        "-m",
        "poj",
        "explore",
        "--no-browser",
        "--model",
        tmp_path / "model",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            address = re.search(r"http://\S+", process.stderr.readline())[0]
            with build_opener(ProxyHandler({})).open(f"{address}word?q=hi3") as response:
                assert len(json.load(response)["marks"]) == len(vectors)
        finally:
            process.terminate()
