"""The local page for looking up words, reading texts and searching a collection."""

from __future__ import annotations

import threading
import webbrowser
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from poj._utils.hosting import Server, local_app
from poj._utils.storage import StrPath
from poj.errors import InputError, PojError
from poj.inspect.explorer.models import Models, open_models
from poj.inspect.explorer.search_view import places_of, search
from poj.inspect.explorer.text_view import LONGEST_TEXT, describe_text, too_long
from poj.inspect.explorer.word_view import WordView
from poj.inspect.pages import MAP_SCRIPTS, render_page
from poj.vectors import Embedder, Vectors

if TYPE_CHECKING:
    from flask import Flask

    from poj.classifier.model import Classifier

Answerer = Callable[[str], dict[str, Any]]

_FIRST_WORD = "tiān-iánn"
_EXAMPLE = "Chit-chhut tiān-iáⁿ ê kò͘-sū chin kám-tōng, 演員嘛演甲誠好。"
# Between them, these load everything that loads on first use.
_WARMING = ("電影", "tian-iann", "hak8-hua7", "qqq", "dog", "下雨", _EXAMPLE)
# A character takes up to twelve bytes in JSON.
_LARGEST_REQUEST = 12 * LONGEST_TEXT + 100


def explore(
    vectors: Vectors | StrPath | None = None,
    classifier: Classifier | StrPath | None = None,
    *,
    texts: Any = None,
    embedder: Embedder | StrPath | None = None,
    port: int = 0,
    browser: bool = True,
    announce: Callable[[str], object] = print,
) -> None:
    """Serve the explorer to this computer alone, until interrupted.

    Args:
        vectors: word vectors, or their folder or file. Default: the shipped ones.
        classifier: a classifier, or its folder. Default: the shipped one.
        texts: what to search and show words in: an `Index`, its folder, or anything that `Index`
            takes. Default: the bundled reviews.
        embedder: the sentence model that searches, or its folder. Default: the shipped one.
        port: the port to listen on, or 0 for any free one.
        browser: open the page in a browser.
        announce: is given the sentence that names the page's address.
    """
    models = open_models(vectors, classifier, texts, embedder)
    with Server(create_app(models), port=port) as server:
        announce(f"The explorer is at {server.address}/ (Ctrl+C stops it).")
        if browser:
            # A browser that runs in the terminal would otherwise keep the server from starting.
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.run()


def create_app(models: Models) -> Flask:
    from flask import request

    app = local_app(_LARGEST_REQUEST)
    answerers, page = _warm_answerers(models), _page(models)

    @app.get("/")
    def home() -> str:
        return page

    @app.post("/<any(word, text, search):view>")
    def answer(view: str) -> tuple[dict[str, Any], int]:
        match request.get_json():
            case {"text": str(typed)}:
                answered = answerers[view](typed)
                return answered, 400 if "error" in answered else 200
        raise InputError('Send JSON of the form {"text": "..."}.')

    app.register_error_handler(PojError, lambda error: ({"error": str(error)}, 400))
    app.register_error_handler(413, lambda _: ({"error": str(too_long())}, 413))
    return app


def _warm_answerers(models: Models) -> Mapping[str, Answerer]:
    """Ask a few questions now, so that the user's first answer is as fast as the rest."""
    places = places_of(models.collection)
    answerers: dict[str, Answerer] = {
        "word": WordView(models.vectors, models.collection.texts, places).describe,
        "text": partial(describe_text, models.classifier),
        "search": partial(search, models.collection, places),
    }
    for answerer in answerers.values():
        for typed in _WARMING:
            with suppress(PojError):
                answerer(typed)
    return answerers


def _page(models: Models) -> str:
    vectors, classifier, collection, names = models
    return render_page(
        "explorer.html",
        [*MAP_SCRIPTS, "answers.js", "explorer.js"],
        title="poj explorer",
        first_word=_FIRST_WORD if _FIRST_WORD in vectors else vectors.words[0].replace("|", " "),
        example=_EXAMPLE,
        words=f"{len(vectors):,}",
        texts=f"{len(collection):,}",
        labels=classifier.labels,
        names=names,
    )
