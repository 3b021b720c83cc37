"""What holds for any request to the server. The property tests and the fuzzer both check it."""

import json
import random
from base64 import b64decode
from functools import cache

import numpy as np
import pytest

import poj
from poj.server.app import create_app

_PATHS = ["/v1/embeddings", "/classify", "/tokenize"]
_ODD_VALUES = [None, True, 0, -1, 3, 1.5, 10**30, float("nan"), "", "base64", [], [[]], [1], {}]


@cache
def _classifier():
    return poj.load_classifier()


@cache
def _client():
    return create_app(poj.load_embedder(), _classifier(), None).test_client()


def _answers(path, body):
    response = _client().post(path, json=body)
    assert response.status_code == 200
    answers = response.json["data"]
    assert [one.pop("index") for one in answers] == [*range(len(body["input"]))]
    return answers


def _check_tokens(texts, rng):
    assert _answers("/tokenize", {"input": texts}) == [
        {"tokens": poj.tokenize(one), "lemmas": poj.lemmatize(one), "han": poj.to_han(one)}
        for one in texts
    ]


def _check_labels(texts, rng):
    for text, answer in zip(texts, _answers("/classify", {"input": texts}), strict=True):
        assert answer == pytest.approx(_classifier().predict([text])[0]._asdict(), abs=1e-4)


def _check_vectors(texts, rng):
    body = {"input": texts, "encoding_format": rng.choice(["float", "base64"])}
    for text, answer in zip(texts, _answers("/v1/embeddings", body), strict=True):
        vector, (expected,) = answer["embedding"], poj.embed([text])
        vector = np.frombuffer(b64decode(vector), "<f4") if isinstance(vector, str) else vector
        assert np.linalg.norm(vector) == pytest.approx(1, abs=1e-4)
        assert not expected.any() or np.allclose(vector, expected, atol=1e-5)


def _check_odd_request(text, rng):
    """Whatever is wrong with a request, the answer is strict JSON and blames the client."""
    values = [*_ODD_VALUES, text, [text], [text, None], {text: text}]
    body = {"input": rng.choice([text, text, rng.choice(values)])}
    for key in rng.sample(["dimensions", "encoding_format", "model", text], rng.randrange(3)):
        body[key] = rng.choice(values)
    data = json.dumps(body, ensure_ascii=rng.random() < 0.5)
    data = data.encode(rng.choice(["utf-8"] * 5 + ["utf-16", "cp950"]), "backslashreplace")
    if rng.random() < 0.3:
        cut = rng.randrange(len(data))
        data = data[:cut] + rng.randbytes(rng.randrange(3)) + data[cut + rng.randrange(3) :]
    response = _client().open(
        rng.choice([*_PATHS * 4, "/v1/models", "/", "/%ff%00"]),
        method=rng.choice(["POST"] * 8 + ["GET", "PUT"]),
        content_type=rng.choice(["application/json"] * 8 + ["application/json; charset=x", ""]),
        data=data,
    )
    assert response.status_code < 500
    answer = json.loads(response.data.decode(), parse_constant=_refuse_constant)
    assert ("error" in answer) == (response.status_code != 200)


def _refuse_constant(name):
    raise AssertionError(f"JSON has no {name}.")


def check_server(text, seed):
    rng = random.Random(seed)
    # JSON reads the two halves of a surrogate pair as one character.
    texts = ["哇係 li", *filter(None, [json.loads(json.dumps(text))])]
    rng.choice([_check_tokens, _check_labels, _check_vectors])(texts, rng)
    _check_odd_request(text, rng)
