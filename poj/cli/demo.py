"""`poj demo`: a short tour, offline, with the shipped models and the bundled reviews."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import typer

import poj
from poj.cli.output import print_table
from poj.errors import MissingExtraError

if TYPE_CHECKING:
    from poj.corpus import Review
    from poj.vectors import Vectors


_SPELLINGS = {
    "Tâi-lô": "Tse tiān-iánn tsin hó-khuànn.",
    "Pe̍h-ōe-jī": "Che tiān-iáⁿ chin hó-khòaⁿ.",
    "digits": "Che tian7-iaN2 chin ho2-khoaN3.",
    "no tones": "tse tian-iann tsin ho-khuann",
    "Hàn-lô": "Che電影chin好看。",
    "Han": "這電影真好看。",
}
_HOMOPHONES_AND_ACCENTS = {
    "Hōo lí": "for you",
    "Hōo lo̍h tsin tuā": "the rain falls hard",
    "būn-tê": "problem",
    "būn-tuê": "problem, in another accent",
}
_WORDS = {"tian7-iaN2": "film", "雨": "rain", "huann-hí": "happy"}
_QUERIES = {"I fell asleep": "English", "服務生態度很差": "Mandarin", "thng siunn kiâm": "Tâi-lô"}
_NEW_REVIEWS = {
    "Ián-uân ián kah tsiânn tsán.": "The cast is excellent.",
    "故事袂䆀，我會閣去看。": "Not a bad story; I will go again.",
    "bo ho-khuann, liau tsinn": "No good, a waste of money.",
    "Tian7-iaN2 e7-pou saN tiam2 khai-si2.": "The film starts at three.",
}
_TOPICS = ["story", "ián-ki", "畫面", "music"]  # The middle two are acting and visuals.
_TRAINING_STEP = 4  # A quarter of the reviews is enough to learn from, and quick.


def demo() -> None:
    """Take a short tour: spellings, homophones, search, labels, topics and training."""
    steps = {
        "Six spellings of “this film is really good” give the same tokens": _spellings,
        "Lemmas keep homophones apart and accents together": _lemmas,
        "Word vectors find related words": _related_words,
        "Search finds Hokkien reviews by meaning, from three languages": _search,
        "The shipped classifier labels sentiment: positive, negative or neutral": _labels,
        "Topics' names alone show what the bundled film reviews praise and blame": _aspects,
        "Training a classifier on the bundled, model-written reviews": _train_classifier,
        "Adapting the word vectors to those reviews": _adapt_vectors,
        "Training a Keras network on the word vectors, which takes longest": _train_network,
    }
    for number, (heading, step) in enumerate(steps.items(), 1):
        typer.secho(f"{number}. {heading}\n", bold=True)
        try:
            step()
        except MissingExtraError as error:
            typer.echo(f"Left out. {error}")
        typer.echo()
    typer.echo("Next, try `poj explore` in a browser, or `poj --help` for every command.")


def _spellings() -> None:
    rows = ((name, text, poj.tokenize(text)) for name, text in _SPELLINGS.items())
    print_table(["spelling", "text", "tokens"], rows)


def _lemmas() -> None:
    rows = (
        (text, meaning, poj.lemmatize(text), poj.to_han(text))
        for text, meaning in _HOMOPHONES_AND_ACCENTS.items()
    )
    print_table(["text", "meaning", "lemmas", "characters"], rows)


def _nearest(vectors: Vectors, word: str) -> str:
    from poj.vectors.syllables import label

    return ", ".join(label(one.word, one.han) for one in vectors.neighbors(word, k=3))


def _related_words() -> None:
    vectors = poj.load_vectors()
    rows = ((word, meaning, _nearest(vectors, word)) for word, meaning in _WORDS.items())
    print_table(["word", "meaning", "nearest"], rows)


def _search() -> None:
    index = poj.Index([review.han for review in poj.load_reviews()])
    rows = ((query, name, index.search(query, k=1)[0].text) for query, name in _QUERIES.items())
    print_table(["query", "language", "best match"], rows)


def _labels() -> None:
    results = zip(
        _NEW_REVIEWS.items(), poj.load_classifier().predict(_NEW_REVIEWS.keys()), strict=True
    )
    rows = ((found.label, found.probability, *review) for review, found in results)
    print_table(["label", "probability", "text", "meaning"], rows)


def _aspects() -> None:
    from poj.classifier.aspects import aspects

    reviews = [one.han for one in poj.load_reviews("test") if one.domain == "film"]
    typer.echo(str(aspects(reviews, _TOPICS)))


def _train_and_score(reviews: Sequence[Review], **settings: Any) -> None:
    texts, labels = [one.tailo for one in reviews], [one.label for one in reviews]
    classifier, test = poj.train_classifier(texts, labels, **settings), poj.load_reviews("test")
    scores = classifier.evaluate([one.tailo for one in test], [one.label for one in test])
    typer.echo(
        f"After learning from {len(reviews):,} reviews, it labels {scores.accuracy:.0%} of "
        f"{len(test):,} others rightly.\nThe commonest label alone gets {scores.baseline:.0%}."
    )


def _train_classifier() -> None:
    _train_and_score(poj.load_reviews("train")[::_TRAINING_STEP])


def _train_network() -> None:
    _train_and_score(poj.load_reviews("train"), architecture="cnn", embedding="frozen")


def _adapt_vectors() -> None:
    shipped = poj.load_vectors()
    adapted = poj.train_vectors([one.tailo for one in poj.load_reviews()], start_from=shipped)
    rows = [("before", _nearest(shipped, "演員")), ("after", _nearest(adapted, "演員"))]
    print_table(["", "nearest to 演員 (actor)"], rows)
