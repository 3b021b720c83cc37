"""The routes of `poj serve`, its key, and errors in the form that OpenAI's clients read."""

from __future__ import annotations

import hmac
import json
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, SecurityError

from poj._utils.hosting import LOOPBACK, Server, address_of, local_app
from poj._utils.storage import StrPath, read_manifest
from poj.classifier.model import Classifier, load_classifier
from poj.corpus import load_reviews
from poj.errors import InputError, PojError
from poj.server.answers import Embeddings, Json, classify, for_each_text, tokenize
from poj.server.requests import LARGEST_REQUEST, ParameterError
from poj.vectors import Embedder, Vectors, load_embedder, load_vectors

THREADS = 16  # So many requests can be read as one batch.
# With some reviews, these load what loads on first use, so that no client waits for it.
_WARMING = ["Chit-chhut tiān-iáⁿ 真好看", "gua beh khi", "It is raining.", "下雨"]
_WARMING_REVIEWS = 200
_ROUTES = "POST to /v1/embeddings, /classify or /tokenize, or GET /v1/models."
_REASONS = {
    404: f"There is nothing at this path. {_ROUTES}",
    405: f"This path takes another method. {_ROUTES}",
    413: f"A request may have up to {LARGEST_REQUEST:,} bytes. Send it in parts.",
}


def serve(
    embedder: Embedder | Vectors | StrPath | None = None,
    classifier: Classifier | StrPath | None = None,
    *,
    host: str = LOOPBACK,
    port: int = 8000,
    key: str | None = None,
    announce: Callable[[str], object] = print,
) -> None:
    """Answer `/v1/embeddings`, `/classify` and `/tokenize` until interrupted.

    Args:
        embedder: a sentence model or word vectors, or their path. Default: the shipped model.
        classifier: a classifier, or its folder. Default: the shipped one.
        host: the IP address to listen on. Any but 127.0.0.1 needs a `key`.
        port: the port to listen on, or 0 for any free one.
        key: what clients must send as their API key.
        announce: is given the sentence that names the server's address.
    """
    if key is None and str(address_of(host)) != LOOPBACK:
        raise InputError(
            f"Listening on {host} needs a key, so that strangers cannot use the server. "
            "Set POJ_API_KEY to a long random one, or in Python give `key`."
        )
    if not isinstance(classifier, Classifier):
        classifier = load_classifier(classifier)
    app = create_app(_opened(embedder), classifier, key)
    with Server(app, host, port, THREADS) as server:
        announce(f"Serving at {server.address}/v1 (Ctrl+C stops it).")
        server.run()


def _opened(model: Embedder | Vectors | StrPath | None) -> Embedder | Vectors:
    if isinstance(model, Embedder | Vectors):
        return model
    if model is None:
        return load_embedder()
    is_words = Path(model).expanduser().is_file() or read_manifest(model)["kind"] != Embedder.kind
    return load_vectors(model) if is_words else load_embedder(model)


def create_app(embedder: Embedder | Vectors, classifier: Classifier, key: str | None) -> Flask:
    app, embeddings = local_app(LARGEST_REQUEST), Embeddings(embedder)
    if key is not None:
        if not re.fullmatch("[!-~]+", key):
            raise InputError("The key must be ASCII letters, digits or punctuation, with no space.")
        app.config["TRUSTED_HOSTS"] = None  # The key guards it, under whatever name it is reached.
        app.before_request(partial(_require_key, key))
    answerers: dict[str, Callable[[Json], Json]] = {
        "/v1/embeddings": embeddings.answer,
        "/classify": for_each_text(partial(classify, classifier)),
        "/tokenize": for_each_text(tokenize),
    }
    reviews = load_reviews()[:_WARMING_REVIEWS]
    warming = [*_WARMING, *(one.han for one in reviews), *(one.tailo for one in reviews)]
    for path, answer in answerers.items():
        answer({"input": warming})
        app.add_url_rule(path, path, partial(_respond, answer), methods=["POST"])
    app.add_url_rule("/v1/models", "models", embeddings.models)
    app.register_error_handler(PojError, _refusal)
    app.register_error_handler(HTTPException, _refusal)
    return app


def _require_key(key: str) -> None:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not hmac.compare_digest(given.encode(), key.encode()):
        abort(401, "The API key is wrong or missing. Send the header Authorization: Bearer KEY.")


def _respond(answer: Callable[[Json], Json]) -> Response:
    # A page on another site can post any other type without asking the server's leave.
    if not request.is_json:
        abort(415, "Send JSON, with the header Content-Type: application/json.")
    try:
        body = json.loads(request.get_data())
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise InputError('The body must be a JSON object in UTF-8, such as {"input": "電影"}.')
    return _as_json(answer(body))


def _refusal(error: PojError | HTTPException) -> Response:
    status, message = 400, str(error)
    if isinstance(error, HTTPException):
        status = error.code or 500
        message = _REASONS.get(status) or str(error.description)
    if isinstance(error, SecurityError):
        message += " Use 127.0.0.1 or localhost, or start the server with a key in POJ_API_KEY."
    described = {
        "message": message,
        "type": "invalid_request_error" if status < 500 else "server_error",
        "param": error.parameter if isinstance(error, ParameterError) else None,
        "code": "invalid_api_key" if status == 401 else None,
    }
    response = _as_json({"error": described}, status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _as_json(value: Json, status: int = 200) -> Response:
    # Half a surrogate pair, which UTF-8 cannot hold, comes out as JSON's own escape for it.
    text = json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")
    return Response(text, status, mimetype="application/json")
