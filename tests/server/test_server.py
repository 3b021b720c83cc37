"""The real `openai` client and Qdrant's in-process database, against a server on loopback."""

import os
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import openai
import pytest
from hypothesis import given
from hypothesis import strategies as st

import poj
from poj._utils.hosting import Server
from poj.server import app, requests, serve

pytestmark = pytest.mark.slow

TEXTS = ["這齣電影真好看。", "Bîn-á-tsài ē lo̍h-hōo.", "chit oaN2 mi7 siuN kiam5"]
PATHS = ["/v1/embeddings", "/classify", "/tokenize"]
KEY = "a-key-for-tests"


def client_of(address, key=KEY):
    direct = openai.DefaultHttpxClient(trust_env=False)  # Past any proxy of the environment.
    return openai.OpenAI(base_url=f"{address}/v1", api_key=key, max_retries=0, http_client=direct)


@contextmanager
def running(application):
    with Server(application, threads=app.THREADS) as server:
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()
        yield server.address
        server.stop()
        thread.join(30)
        assert not thread.is_alive()


@pytest.fixture(scope="module")
def classifier():
    return poj.load_classifier()


@pytest.fixture(scope="module")
def address(classifier):
    with running(app.create_app(poj.load_embedder(), classifier, KEY)) as address:
        yield address


@pytest.fixture(scope="module")
def client(address):
    with client_of(address) as client:
        yield client


@pytest.fixture(scope="module")
def keyless(classifier):
    return app.create_app(poj.load_embedder(), classifier, None).test_client()


def embed(client, texts, **options):
    answer = client.embeddings.create(model="poj", input=texts, **options)
    return np.array([one.embedding for one in answer.data], np.float32)


@pytest.mark.parametrize("options", [{}, {"encoding_format": "float"}], ids=["base64", "float"])
def test_the_openai_client_gets_pojs_vectors(client, options):
    assert np.array_equal(embed(client, TEXTS, **options), poj.embed(TEXTS))
    assert np.array_equal(embed(client, TEXTS[0], **options), poj.embed(TEXTS[:1]))


def test_the_answer_fits_openais_types_and_names_the_model(client):
    raw = client.embeddings.with_raw_response.create(
        model="text-embedding-3-small", input=TEXTS, encoding_format="float", user="a"
    )
    answer = openai.types.CreateEmbeddingResponse.model_validate_json(raw.text, strict=True)
    assert [one.index for one in answer.data] == [0, 1, 2]
    assert answer.usage.total_tokens == sum(len(poj.lemmatize(text)) for text in TEXTS)
    assert [one.id for one in client.models.list()] == [answer.model]
    assert poj.load_embedder().id in answer.model


def test_fewer_dimensions_are_the_first_ones_at_length_one(client):
    first = poj.embed(TEXTS)[:, :32]
    expected = first / np.linalg.norm(first, axis=1, keepdims=True)
    assert embed(client, TEXTS, dimensions=32) == pytest.approx(expected, abs=1e-6)


def test_a_text_with_no_word_matches_only_itself(client):
    vectors = embed(client, ["---", "---", " ", *TEXTS])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1)
    assert vectors[0].tolist() == vectors[1].tolist()
    assert np.abs(vectors[2:] @ vectors[0]).max() < 0.3


def test_a_vector_database_finds_texts_in_any_spelling(client):
    from qdrant_client import QdrantClient, models

    database, vectors = QdrantClient(":memory:"), embed(client, [*TEXTS, "***"])
    database.create_collection("a", models.VectorParams(size=vectors.shape[1], distance="Cosine"))
    database.upload_collection("a", vectors, ids=range(len(vectors)))
    queries = embed(client, ["tian7-iaN2", "Will it rain tomorrow?", "這碗麵太鹹"])
    assert [database.query_points("a", one).points[0].id for one in queries] == [0, 1, 2]


def test_clients_at_once_each_get_their_own_answer(client):
    texts = [review.tailo for review in poj.load_reviews("test")[:64]]
    with ThreadPoolExecutor(8) as pool:
        answers = np.concatenate(list(pool.map(lambda text: embed(client, text), texts)))
    assert answers == pytest.approx(poj.embed(texts), abs=1e-6)


@pytest.mark.parametrize(
    ("given", "parameter", "message"),
    [
        ({"input": []}, "input", "one string or more"),
        ({"input": ["好", None]}, "input", "one string or more"),
        ({"input": ["好", ""]}, "input", "at index 1"),
        ({"input": [1, 2]}, "input", "token ids"),
        ({"input": [[1, 2]]}, "input", "check_embedding_ctx_length"),
        ({"input": ["好"] * (requests.MOST_TEXTS + 1)}, "input", "limit is 2,048"),
        ({"input": "a" * (requests.LONGEST_TEXT + 1)}, "input", "limit is 100,000"),
        ({"input": ["a" * 1001] * 1000}, "input", "limit is 1,000,000"),
        ({"dimensions": 0}, "dimensions", "from 1 to"),
        ({"dimensions": 10**4}, "dimensions", "from 1 to"),
        ({"dimensions": True}, "dimensions", "whole number"),
        ({"encoding_format": "hex"}, "encoding_format", "base64"),
    ],
)
def test_the_client_raises_its_own_error_with_the_cause(client, given, parameter, message):
    with pytest.raises(openai.BadRequestError, match=message) as raised:
        client.embeddings.create(**{"model": "poj", "input": "好"} | given)
    assert (raised.value.type, raised.value.param) == ("invalid_request_error", parameter)


def test_what_is_at_a_limit_is_answered_and_a_huge_body_is_not(client):
    assert len(embed(client, ["好"] * requests.MOST_TEXTS)) == requests.MOST_TEXTS
    assert len(embed(client, "好" * requests.LONGEST_TEXT)) == 1
    with pytest.raises(openai.APIStatusError, match="8,000,000 bytes") as raised:
        embed(client, "a" * requests.LARGEST_REQUEST)
    assert raised.value.status_code == 413


def test_every_path_needs_the_key(address, classifier):
    with client_of(address, "wrong") as client, pytest.raises(openai.AuthenticationError) as raised:
        embed(client, "好")
    assert raised.value.code == "invalid_api_key"
    keyed = app.create_app(poj.load_embedder(), classifier, KEY).test_client()
    assert keyed.get("/v1/models").status_code == 401
    for path in PATHS:
        for header, status in [("", 401), (KEY, 401), ("Bearer é", 401), (f"bearer {KEY}", 200)]:
            headers = {"Authorization": header, "Host": "poj.example"}
            assert keyed.post(path, json={"input": "好"}, headers=headers).status_code == status


def test_without_a_key_it_answers_only_to_this_computers_names(keyless):
    for name, status in [("poj.example", 400), ("localhost:8000", 200), ("127.0.0.1", 200)]:
        assert keyless.get("/v1/models", headers={"Host": name}).status_code == status


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"host": "0.0.0.0"}, "needs a key"),
        ({"host": "::"}, "needs a key"),
        ({"host": "192.0.2.1"}, "needs a key"),
        ({"host": "0.0.0.0", "key": ""}, "The key must"),
        ({"host": ""}, "IP address"),
        ({"host": "poj.example"}, "IP address"),
    ],
)
def test_another_address_without_a_key_is_refused_before_listening(
    monkeypatch, classifier, options, message
):
    monkeypatch.setattr(app, "Server", lambda *_: pytest.fail("It would have listened."))
    with pytest.raises(poj.InputError, match=message):
        serve(classifier=classifier, **options)


def test_a_port_in_use_is_explained(address, classifier):
    with pytest.raises(poj.InputError, match="another port"):
        serve(classifier=classifier, port=int(address.rpartition(":")[2]))


def test_classifies_and_tokenizes(keyless, classifier):
    labelled = keyless.post("/classify", json={"input": [*TEXTS, ""]}).json["data"]
    predictions = enumerate(classifier.predict([*TEXTS, ""]))
    assert labelled == [{"index": index, **one._asdict()} for index, one in predictions]
    assert keyless.post("/tokenize", json={"input": ["雨 chin toa7", ""]}).json["data"] == [
        {
            "index": 0,
            "tokens": ["hōo", "tsin", "tuā"],
            "lemmas": ["hōo|雨", "tsin", "tuā"],
            "han": poj.to_han("雨 chin toa7"),
        },
        {"index": 1, "tokens": [], "lemmas": [], "han": ""},
    ]


def test_other_requests_get_a_reason_in_json(keyless):
    as_json = {"content_type": "application/json"}
    for response, status in [
        (keyless.post("/embeddings"), 404),
        (keyless.get("/classify"), 405),
        (keyless.post("/classify", data='{"input": "a"}'), 415),
        (keyless.post("/classify", data="[" * 10**5, **as_json), 400),
        (keyless.post("/classify", data='{"input": "好"}'.encode("big5"), **as_json), 400),
    ]:
        assert response.status_code == status
        assert re.search("POST|JSON", response.json["error"]["message"])


WORDS = st.text(max_size=20) | st.text("好a-|\n\0\ud800\\ ", max_size=8)
VALUES = st.recursive(st.none() | st.integers() | st.floats() | WORDS, st.lists, max_leaves=4)


@given(
    st.fixed_dictionaries(
        {"input": WORDS | VALUES}, optional={"dimensions": VALUES, "encoding_format": VALUES}
    )
)
def test_any_body_gets_an_answer_or_a_reason(keyless, body):
    for path in PATHS:
        response = keyless.post(path, json=body)
        assert response.status_code == (400 if "error" in response.json else 200)
        assert not re.search(r"[:,\[] ?(NaN|-?Infinity)", response.text)


def test_the_command_serves_the_users_model_with_the_environments_key(tmp_path):
    vectors = poj.Vectors(["hōo", "hōo|雨"], np.eye(2))
    vectors.save(tmp_path / "mine")
    command = [sys.executable, "-m", "poj", "serve", "--port", "0", "--model", tmp_path / "mine"]
    keyed = os.environ | {"POJ_API_KEY": KEY}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=keyed) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
            with client_of(address) as client:
                assert embed(client, ["雨", "予"]).tolist() == vectors.embed(["雨", "予"]).tolist()
            with client_of(address, "wrong") as client, pytest.raises(openai.AuthenticationError):
                embed(client, "雨")
        finally:
            process.terminate()


def test_a_refusal_says_what_would_be_taken(keyless, classifier):
    assert "POST" in keyless.get("/classify").headers["Allow"]
    refused = keyless.get("/v1/models", headers={"Host": "other.example"})
    assert "POJ_API_KEY" in refused.json["error"]["message"]
    keyed = app.create_app(poj.load_embedder(), classifier, KEY).test_client()
    assert keyed.get("/v1/models").headers["WWW-Authenticate"] == "Bearer"
