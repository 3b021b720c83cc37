"""Learn which words are names that take a capital."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

from poj.corpus.public import read_corpus, read_entries
from poj.orthography.scan import HAN, scan
from poj.speech.names import NameGuesser, shape_of

_LEAST_WEIGHT = 0.25
_CAUTION = 1.0  # A wrong capital jars more than a missing one, so a name needs odds of e to 1.
# What an entry in lower case counts for, and one with a capital. The last has few capitals.
_DICTIONARY_VOTES = {"sutian": (5, 5), "taigitv": (5, 5), "taihoa": (3, 3), "chhoetaigi": (0, 2)}

Features = dict[str, float]
Learned = tuple[dict[str, Any], dict[str, float]]


def learn(archives: Path | None) -> Learned:
    """Learn from the words that writers give a capital inside a sentence."""
    votes: dict[str, Counter[bool]] = defaultdict(Counter)
    for name in ("hanlo", "moe"):
        for han, roman in {(one.han, one.roman) for one in read_corpus(name, archives)}:
            for word, has_capital in _capitals(han, roman) if not roman.islower() else ():
                votes[word][has_capital] += 1
    for name, weight in _DICTIONARY_VOTES.items():
        entries = (one for one in read_entries(name, archives) if " " not in one.roman)
        for roman, han, *_ in entries:
            for word, has_capital in _capitals(han, roman, is_sentence=False):
                votes[word][has_capital] += weight[has_capital]
    labels = {word: one[True] > one[False] for word, one in sorted(votes.items()) if one.total()}
    guess, held_out = _fit_shapes(labels)
    truth, called = np.array([*labels.values()]), held_out > _CAUTION
    sure = {word: label for word, label in labels.items() if votes[word].total() > 1 or not label}
    scores = {"precision": truth[called].mean(), "recall": called[truth].mean()}
    return _saved(guess._replace(bias=guess.bias - _CAUTION), sure), scores


def _capitals(han: str, roman: str, is_sentence: bool = True) -> Iterator[tuple[str, bool]]:
    """Pair a line's words, but for those that open a sentence or go on with a title."""
    characters, words = "".join(re.findall(f"[{HAN}]", han)).replace("台", "臺"), list(scan(roman))
    parts = [part for word in words for part in word.parts]
    if len(parts) != len(characters) or not all(part.syllable for part in parts):
        return
    position, end, in_title = 0, 0, False
    for word in words:
        start = word.parts[0].start
        if not is_sentence or (
            position and not in_title and roman[end:start] in (" ", " , ", ", ", ",")
        ):
            yield characters[position : position + len(word.parts)], roman[start].isupper()
        position, end = position + len(word.parts), word.parts[-1].end
        in_title = start > 0 and roman[start].isupper()


def _shape(word: str) -> Features:
    return dict.fromkeys(shape_of(word), 1.0)


def _table(vectorizer: DictVectorizer, features: Iterable[Features]) -> Any:
    table = vectorizer.transform(features)
    table.indices, table.indptr = table.indices.astype(np.int32), table.indptr.astype(np.int32)
    return table


def _fit(table: Any, labels: list[bool]) -> tuple[LogisticRegression, np.ndarray]:
    """Return a model, and each word's score from a fit that did not see it."""
    model = LogisticRegression(C=2.0, max_iter=500)
    folds = np.random.default_rng(0).integers(5, size=len(labels))
    splits = [((folds != fold).nonzero()[0], (folds == fold).nonzero()[0]) for fold in range(5)]
    held_out = cross_val_predict(model, table, labels, cv=splits, method="decision_function")
    return model.fit(table, labels), held_out


def _fit_shapes(labels: dict[str, bool]) -> tuple[NameGuesser, np.ndarray]:
    vectorizer = DictVectorizer().fit(map(_shape, labels))
    model, held_out = _fit(_table(vectorizer, map(_shape, labels)), [*labels.values()])
    weights = zip(vectorizer.feature_names_, model.coef_[0].round(1).tolist(), strict=True)
    kept = {name: weight for name, weight in weights if abs(weight) > _LEAST_WEIGHT}
    return NameGuesser(round(float(model.intercept_[0]), 1), kept, frozenset()), held_out


def _saved(guess: NameGuesser, verdicts: dict[str, bool]) -> dict[str, Any]:
    exceptions = sorted(word for word, verdict in verdicts.items() if guess.has(word) != verdict)
    return guess._asdict() | {"exceptions": exceptions}
