"""What the explorer says about a text, in plain values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from poj.classifier.aspects import aspects
from poj.classifier.aspects.sentiment import gives_sentiment
from poj.errors import InputError
from poj.orthography import SYSTEMS
from poj.orthography.scan import has_han
from poj.orthography.transcriptions import as_tailo
from poj.speech import Voice
from poj.tokenizer import Token
from poj.tokenizer.language import languages_of
from poj.tokenizer.proofreading import check

if TYPE_CHECKING:
    from poj.classifier.model import Classifier, Prediction

LONGEST_TEXT = 20_000
_SHOWN_TOKENS, _SHOWN_PROBLEMS = 400, 100
_DECIDING_WORDS = 5
_SHOWN_CLAUSES, _LONGEST_CLAUSE = 3, 120
_SLIGHTEST_SHARE = 0.05  # Of the heaviest word's weight.
_SURE = 0.7
_ENOUGH_KNOWN = 0.5


def describe_text(classifier: Classifier, text: str) -> dict[str, Any]:
    if not text.strip():
        raise InputError("Type or paste a text first.")
    if len(text) > LONGEST_TEXT:
        raise too_long()
    problems = check(text, words=classifier.tokenizer.words)
    text = as_tailo(text)
    analysis = classifier.tokenizer.analyze([text])
    (language,) = languages_of(analysis)
    label, probability, known = prediction = classifier.predict([text])[0]
    standing = _standing(prediction, language.name == "other" and any(map(str.isalpha, text)))
    explained = classifier.explain(text, label) if standing in ("sure", "unsure") else []
    weights = {word.start: word.weight for word in explained}
    tokens = [_weighed(one, weights.get(one.start)) for one in classifier.tokenizer.tokens(text)]
    said = Voice().say(analysis)
    spellings = {str(system): said.text(system) for system in SYSTEMS} | {"han": analysis.han()[0]}
    spellings["standard"] = classifier.tokenizer.standardize(text)
    return {
        "standing": standing,
        "label": None if label is None else str(label),
        "probability": probability,
        "known": known,
        "language": language._asdict(),
        "deciding": _deciding(tokens),
        "topics": [] if standing in ("foreign", "unknown") else _topics(classifier, text),
        "tokens": tokens[:_SHOWN_TOKENS],
        "more_tokens": len(tokens[_SHOWN_TOKENS:]),
        "spellings": None if standing == "foreign" else spellings,
        "problems": [problem._asdict() for problem in problems[:_SHOWN_PROBLEMS]],
        "more_problems": len(problems[_SHOWN_PROBLEMS:]),
    }


def too_long() -> InputError:
    return InputError(
        f"The explorer reads up to {LONGEST_TEXT:,} characters. For more, use `poj classify`."
    )


def _standing(prediction: Prediction, is_foreign: bool) -> str:
    """Only a text that is "sure" is shown with a verdict."""
    label, probability, known = prediction
    if is_foreign:
        return "foreign"
    if probability is None:
        return "unknown"
    if probability < _SURE or known < _ENOUGH_KNOWN:
        return "unsure"
    return "neutral" if label == "neutral" else "sure"


def _topics(classifier: Classifier, text: str) -> list[dict[str, Any]]:
    """Each topic's first clauses, if the classifier is one of sentiment."""
    if not gives_sentiment(classifier):
        return []
    found = aspects([text], classifier=classifier)
    return [
        {
            "topic": topic,
            "clauses": [
                {"text": one.text[:_LONGEST_CLAUSE], "label": one.label}
                for one in found.mentions
                if one.topic == topic
            ][:_SHOWN_CLAUSES],
        }
        for topic in found.topics
    ]


def _weighed(token: Token, weight: float | None) -> dict[str, Any]:
    is_word = token.kind != "punctuation"
    return {
        "text": token.text,
        "word": "" if not is_word else token.text if " " in token.lemma else token.lemma,
        "reading": "-".join(token.syllables) or token.norm,
        "han": token.han if is_word and has_han(token.han) else "",
        "weight": weight or 0,
    }


def _deciding(tokens: Sequence[dict[str, Any]]) -> dict[str, list[dict[str, Any]]]:
    """Name each word once, by its heaviest use. Sums would favour words that are only common."""
    words: dict[str, dict[str, Any]] = {}
    for token in sorted(tokens, key=lambda token: -abs(token["weight"])):
        words.setdefault(token["word"] or token["text"], token)
    ranked = list(words.values())
    least = _SLIGHTEST_SHARE * abs(ranked[0]["weight"]) if ranked else 0
    return {
        side: [one for one in ranked if one["weight"] * sign > least][:_DECIDING_WORDS]
        for side, sign in (("for", 1), ("against", -1))
    }
