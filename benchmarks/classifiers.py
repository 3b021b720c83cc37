"""The classifiers' targets beside TF-IDF and fastText, and a table of every architecture.

DATA holds `mandarin-reviews.csv.gz`, the archives in `upstream`, and the test files in `eval`.
"""

from __future__ import annotations

import csv
import random
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import typer
from kesi import Ku
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline

import poj
from benchmarks.measure import poj_command
from benchmarks.peers import Scorer, tfidf, train_peers
from benchmarks.scoring import without_tones
from benchmarks.tasks import TASKS, Rows, sample, split_task
from poj._utils.display import text_table
from poj._utils.keras_support import import_keras
from poj.classifier.inputs.embedding import hokkien_vectors
from poj.classifier.recipe import ARCHITECTURES
from scripts.reviews.gathering import gather_rows
from scripts.reviews.lexicon import widened_lexicon
from scripts.reviews.sentences import plain_test_sentences

PARTS = ("shipped", "genres", "tasks", "speed", "bulk", "architectures")
NEGATIVE, NEUTRAL, POSITIVE = range(3)
VERDICTS = ["negative", "neutral", "positive"]

# Takes scores and the true columns. A text with no label has NaN for scores, and counts as wrong.
Measure = Callable[[np.ndarray, np.ndarray], np.ndarray]


def label(scores: np.ndarray, truth: np.ndarray) -> np.ndarray:
    return (scores.argmax(axis=1) == truth) & ~np.isnan(scores[:, 0])


def side(scores: np.ndarray, truth: np.ndarray) -> np.ndarray:
    return np.sign(scores[:, POSITIVE] - scores[:, NEGATIVE]) == truth - NEUTRAL


def given_a_side(scores: np.ndarray, truth: np.ndarray) -> np.ndarray:
    return (scores.argmax(axis=1) != NEUTRAL) & ~np.isnan(scores[:, 0])


def reviews(split: str, script: str = "tailo") -> Rows:
    found = poj.load_reviews(split)
    return [getattr(one, script) for one in found], [one.label for one in found]


def eval_file(data: Path, name: str, column: str = "text", subset: str | None = None) -> Rows:
    with (data / "eval" / f"{name}.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row.get("set") == subset]
    return [row[column] for row in rows], [row["label"] for row in rows]


def shipped_tests(data: Path) -> Iterator[tuple[str, Rows, Sequence[Measure]]]:
    for subset in "mixed", "eateries", "films":
        yield subset, eval_file(data, "real-reviews", subset=subset), [side, given_a_side]
    for script in "tailo", "han":
        yield f"opinions, {script}", eval_file(data, "opinions", script), [side, label]
        yield f"facts, {script}", eval_file(data, "facts", script), [label]
        yield f"test split, {script}", reviews("test", script), [side, label]
    texts, labels = reviews("test")
    legacy = [poj.convert(text, "poj-number") for text in texts]
    yield "test split, legacy POJ", (legacy, labels), [side, label]
    yield "test split, no tones", (list(map(without_tones, texts)), labels), [side, label]
    plain = plain_test_sentences(data / "upstream")
    for script in "roman", "han":
        texts = [getattr(one, script) for one in plain]
        yield f"plain sentences, {script}", (texts, ["neutral"] * len(texts)), [label]
    yield "five reviews", poj.read_labelled(data / "eval" / "five-reviews.csv")[:2], [label]


def score_shipped(data: Path, models: dict[str, Scorer]) -> None:
    table = []
    for name, (texts, labels), measures in shipped_tests(data):
        truth = np.array(list(map(VERDICTS.index, labels)))
        scores = [model(texts) for model in models.values()]
        for measure in measures:
            table.append([name, measure.__name__, *(measure(one, truth).mean() for one in scores)])
    print(text_table(["test", "measure", *models], table), end="\n\n")


def shipped(data: Path) -> None:
    lexicon = widened_lexicon(hokkien_vectors(), data / "upstream")
    rows, _ = gather_rows(data / "mandarin-reviews.csv.gz", data / "upstream", lexicon)
    peers = train_peers(*zip(*((row.text, row.label, row.weight) for row in rows), strict=True))
    score_shipped(data, {"poj": poj.load_classifier().probabilities, **peers})


def macro_f1(classifier: poj.Classifier, train: Rows, test: Rows) -> dict[str, float]:
    """poj's score, and those of peers that learn from the same rows."""
    names = np.array(sorted(set(train[1])))
    predicted = {name: names[one(test[0]).argmax(1)] for name, one in train_peers(*train).items()}
    own = [one.label or "" for one in classifier.predict(test[0])]
    return {
        name: float(f1_score(test[1], labels, labels=names, average="macro", zero_division=0))
        for name, labels in {"poj": own, **predicted}.items()
    }


def genres(data: Path) -> None:
    file = data / "eval" / "genres-train.csv"
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "model")
        print("poj train classifier:", poj_command("train", "classifier", file, "-o", model))
        classifier = poj.load_classifier(model)
    scores = macro_f1(classifier, eval_file(data, "genres-train"), eval_file(data, "genres-test"))
    print(classifier.parts, text_table(["genres", "macro-F1"], scores.items()), sep="\n")


def tasks(data: Path) -> None:
    table = []
    for task in TASKS:
        training, test = split_task(task(data))
        for size in 10, 100, None:
            rows = sample(training, size)
            scores = macro_f1(poj.train_classifier(*rows, progress=len), rows, test)
            table.append([task.__name__, size or "all", *scores.values()])
    print(text_table(["task", "a label", *scores], table), end="\n\n")


def speed(_: Path) -> None:
    """The peer runs a network of the same shape as the shipped one, with no n-grams to count."""
    keras, texts = import_keras(), [review.tailo for review in poj.load_reviews()]
    words = dict.fromkeys(word for text in texts for word in Ku(text).KIP().lomaji.lower().split())
    ids = {word: number for number, word in enumerate(words, 1)}
    classifier, layers = poj.load_classifier(), keras.layers
    reader = layers.Bidirectional(layers.LSTM(classifier.recipe.units))
    model = keras.Sequential([layers.Embedding(len(ids) + 1, 64), reader, layers.Dense(2)])

    def peer() -> None:
        rows = [[ids[word] for word in Ku(text).KIP().lomaji.lower().split()] for text in texts]
        model.predict(keras.utils.pad_sequences(rows), verbose=0)

    def rate(job: Callable[[], object]) -> int:
        return round(len(texts) / min(timeit.repeat(job, number=1, repeat=4)))

    ours, theirs = rate(lambda: classifier.predict(texts)), rate(peer)
    print(f"Reviews a second: poj {ours:,}, KeSi and Keras {theirs:,}: {ours / theirs:.1f} times")
    calls = {"predict": lambda text: classifier.predict([text]), "explain": classifier.explain}
    for name, call in calls.items():
        _, seconds = timed(list, map(call, texts[:500]))
        print(f"One review, {name}: {seconds * 2:.1f} ms")


def bulk(data: Path) -> None:
    """Seconds of processor time beside scikit-learn's character TF-IDF and logistic regression."""
    texts, stars, *_ = poj.read_labelled(data / "mandarin-reviews.csv.gz", label_column="stars")
    rows = [(text, star > "3") for text, star in zip(texts, stars, strict=True) if star != "3"]
    random.Random(0).shuffle(rows)
    train = tuple(zip(*rows[:20_000], strict=True))
    new, truth = zip(*rows[20_000:40_000], strict=True)
    counter = TfidfVectorizer(analyzer="char", ngram_range=(1, 3), sublinear_tf=True)
    peer = make_pipeline(counter, LogisticRegression(C=10))
    _, peer_training = timed(peer.fit, *train)
    labels, peer_labelling = timed(peer.predict, new)
    own, training = timed(partial(poj.train_classifier, progress=len), *train)
    found, labelling = timed(own.predict, new)
    accuracy = np.mean(np.array([one.label for one in found]) == truth)
    table = [
        ["scikit-learn", peer_training, peer_labelling, np.mean(labels == truth)],
        ["poj", training, labelling, accuracy],
        ["poj, shipped", None, timed(poj.load_classifier().predict, new)[1], None],
    ]
    print(text_table(["20,000 reviews", "training", "labelling", "accuracy"], table), end="\n\n")


def timed(job: Callable[..., Any], *arguments: object) -> tuple[Any, float]:
    start = time.process_time()
    return job(*arguments), time.process_time() - start


def architectures(_: Path) -> None:
    """Times are of the processor, and include building and exporting the graph."""
    train, validation, test = map(reviews, ("train", "validation", "test"))
    import_keras()
    for embedding, name in product(("learned", "frozen"), ARCHITECTURES):
        if (name, embedding) in (("hybrid", "learned"), ("char-cnn", "frozen")):
            continue
        clock = EpochClock()
        model = poj.train_classifier(
            *train, name, embedding=embedding, validation=validation, progress=clock
        )
        print(f"{name:14}{embedding:9}{model.evaluate(*test).accuracy:.3f}  {clock}", flush=True)
    scores = tfidf(*train, None, lemmas=False)(test[0])
    print(f"TF-IDF: {np.mean(np.unique(train[1])[scores.argmax(axis=1)] == test[1]):.3f}")


class EpochClock:
    def __init__(self) -> None:
        self._start = time.process_time()
        self._ends: list[float] = []

    def __call__(self, line: str) -> None:
        if line.startswith("Epoch"):
            self._ends.append(time.process_time())

    def __str__(self) -> str:
        total, usual = time.process_time() - self._start, np.median(np.diff(self._ends))
        return f"{total:3.0f} s, {len(self._ends):2} epochs of {usual:.2f} s"


def main(data: Path, part: list[str] = list(PARTS)) -> None:  # noqa: B006
    jobs = shipped, genres, tasks, speed, bulk, architectures
    for name in part:
        {job.__name__: job for job in jobs}[name](data)


if __name__ == "__main__":
    typer.run(main)
