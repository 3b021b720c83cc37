"""What the user asked for: each topic's name, widened to example words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import NamedTuple

from poj._utils.arrays import Floats
from poj._utils.texts import each_value
from poj.classifier.aspects.catalogue import CommonTopic, load_catalogue
from poj.classifier.aspects.reading import forms_of, with_simplified
from poj.errors import InputError
from poj.vectors.core import Vectors
from poj.vectors.loading import load_vectors
from poj.vectors.sentences.embedder import load_embedder

Topics = Iterable[str] | Mapping[str, Iterable[str] | None]

MOST_TOPICS, LONGEST_WORD = 100, 60
# Cosines in the sentence model.
_SAME_TOPIC, _SYNONYM, _RELATED = 0.75, 0.72, 0.5
_TRANSLATIONS, _NEIGHBOURS = 6, 30


class Topic(NamedTuple):
    """`given` are the forms of its name and examples, which the user has `written`.

    `common` is the common topic that it names, and `related` are words that the vectors add.
    """

    name: str
    given: list[str]
    common: CommonTopic | None = None
    written: tuple[str, ...] = ()
    related: tuple[str, ...] = ()


def asked_topics(topics: Topics) -> list[Topic]:
    """Check the `topics` that `aspects` was given, and widen each."""
    if isinstance(topics, Mapping):
        pairs = list(topics.items())
    else:
        pairs = [(name, None) for name in each_value(topics, "topics")]
    if not 1 <= len(pairs) <= MOST_TOPICS:
        raise InputError(
            f"Got {len(pairs):,} topics. Give 1 to {MOST_TOPICS}, or None to have them found."
        )
    found = [_topic(name, examples) for name, examples in pairs]
    seen: dict[str, str] = {}
    for topic in found:
        if (form := topic.given[0]) in seen:
            raise InputError(f"The topics {seen[form]!r} and {topic.name!r} are one. Drop either.")
        seen[form] = topic.name
    vectors = cache(load_vectors)  # Few calls need them, and they are too large to keep.
    return [_widened(topic, found, vectors) for topic in found]


def _topic(name: str, examples: Iterable[str] | None) -> Topic:
    words = [name, *(() if examples is None else each_value(examples, f"words for {name!r}"))]
    for word in words:
        if not isinstance(word, str) or len(word) > LONGEST_WORD or not any(map(str.isalnum, word)):
            raise InputError(
                f"A topic's name and examples are words of up to {LONGEST_WORD} characters, "
                f"not {repr(word)[:LONGEST_WORD]}."
            )
    given, (meaning,) = with_simplified(forms_of(words)), load_embedder().encode_quietly([name])
    return Topic(name.strip(), given, _common_topic(given[0], meaning), tuple(words))


def _widened(topic: Topic, topics: list[Topic], vectors: Callable[[], Vectors]) -> Topic:
    """Of two names for a common topic, such as 服務 and 態度, the usual one has its words."""
    common = topic.common
    if common:
        ranks = {name: place for place, name in enumerate(common.names)}
        rivals = [one for one in topics if one.common is common]
        if min(rivals, key=lambda one: ranks.get(one.given[0], len(ranks))) is not topic:
            common = None
    unlisted = topic.written[1:] if common else topic.written
    related = _related(list(unlisted), vectors()) if unlisted else []
    return topic._replace(common=common, related=tuple(forms_of(related)))


@cache
def _common_names() -> tuple[list[tuple[str, CommonTopic]], Floats]:
    names = [(name, topic) for topic in load_catalogue().topics for name in topic.names]
    return names, load_embedder().encode_quietly([name for name, _ in names])


def _common_topic(form: str, meaning: Floats) -> CommonTopic | None:
    """One of a topic's things, such as 湯頭 among food, asks for that thing alone."""
    names, meanings = _common_names()
    if form in (by_name := dict(names)):
        return by_name[form]
    if any(form in topic.things for topic in load_catalogue().topics):
        return None
    cosines = meanings @ meaning
    return names[cosines.argmax()][1] if cosines.max() >= _SAME_TOPIC else None


def _related(words: list[str], vectors: Vectors) -> list[str]:
    """Each word's translations, and those of its neighbours that both models find close."""
    embedder, related = load_embedder(), []
    for word, meaning in zip(words, embedder.encode_quietly(words), strict=True):
        same = [one for one in vectors.translations(word, _TRANSLATIONS) if one.score >= _SYNONYM]
        related += [one.han for one in same]
        if same:
            near = [one.han for one in vectors.nearest(vectors[same[0].word], _NEIGHBOURS)]
            cosines = embedder.encode_quietly(near) @ meaning
            related += [
                one
                for one, cosine in zip(near, cosines, strict=True)
                if cosine >= _RELATED and len(one) > 1
            ]
    return [word for word in related if word]
