"""Which topic each word of the texts points to, by its nearest listed word."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from poj._utils.arrays import Floats
from poj.classifier.aspects.catalogue import load_catalogue
from poj.classifier.aspects.feedback import feedback
from poj.classifier.aspects.reading import Clause
from poj.classifier.aspects.topics import Topic
from poj.vectors.sentences.embedder import load_embedder

# Cosines with the nearest listed word: from the first a word is taken, and from the second the
# texts may confirm it.
_COMMON, _UNCOMMON = (0.8, 0.5), (0.58, 0.3)
# A dish that is no other's synonym is still fairly close to several.
_SAME_KIND, _FEW = 0.58, 4
_SYNONYM = 0.72
_BLOCK = 1000  # Words at a time, which bounds the matrix of cosines.
# The texts confirm a word that shares this many of its clauses with its topic's other words.
_LEAST_SHARED, _LEAST_SHARE = 3, 0.5


class Sense(NamedTuple):
    """A word's `topic` among those asked for, and its `family` among the common ones."""

    topic: str | None
    family: str | None


GENERAL = Sense(None, None)


def listed_words(topics: Sequence[Topic]) -> dict[str, Sense]:
    """Return the sense of every word that the catalogue lists or the user gave.

    The narrower claim wins: the user's own word, then a related word, then a part of a common
    topic, then the whole. Of two common topics that list a word, one that was asked for has it.
    """
    catalogue = load_catalogue()
    asked = {topic.common.key: topic.name for topic in reversed(topics) if topic.common}
    senses = dict.fromkeys(catalogue.general, GENERAL)
    for common in reversed(catalogue.topics):
        sense = Sense(asked.get(common.key, asked.get(common.family)), common.family)
        for word in common.words:
            if sense.topic or not senses.get(word, GENERAL).topic:
                senses[word] = sense
    related = [(word, one) for one in topics for word in one.related]
    too_wide = catalogue.general | catalogue.verdicts | catalogue.names
    claims = [(word, one) for word, one in related if word not in too_wide]
    claims += [(word, one) for one in topics for word in one.given[1:]]
    for word, topic in [*claims, *((one.given[0], one) for one in topics)]:
        family = topic.common.family if topic.common else senses.get(word, GENERAL).family
        senses[word] = Sense(topic.name, family)
    return senses


def word_senses(
    clauses: Sequence[Clause], listed: dict[str, Sense], topics: Sequence[Topic]
) -> dict[str, Sense]:
    """Return the sense of each word in `clauses` that is not general."""
    words = dict.fromkeys(word for clause in clauses for word in clause.words)
    senses = {word: listed[word] for word in words if listed.get(word, GENERAL) != GENERAL}
    unlisted = [word for word in words if word not in listed and not word[0].isdigit()]
    # The likes of related words would drift from the topic, so only the user's own are compared.
    related = {word for topic in topics for word in topic.related if word not in topic.given}
    anchors = {word: sense for word, sense in listed.items() if word not in related}
    uncommon = {topic.name for topic in topics if not topic.common}
    doubtful = {}
    for word, (sense, nearest, near) in zip(unlisted, _nearest(unlisted, anchors), strict=True):
        # A topic with few words of its own must reach further for more.
        sure, possible = _UNCOMMON if sense.topic in uncommon else _COMMON
        # A lone character is too often part of some other word to be taken on trust.
        if sense != GENERAL and len(word) > 1 and (nearest >= sure or near >= _SAME_KIND):
            senses[word] = sense
        elif sense.topic and nearest >= possible:
            doubtful[word] = sense
    senses |= _confirmed(doubtful, clauses, senses)
    return _widened(senses, clauses, listed, topics) if uncommon else senses


def _widened(
    senses: dict[str, Sense],
    clauses: Sequence[Clause],
    listed: dict[str, Sense],
    topics: Sequence[Topic],
) -> dict[str, Sense]:
    """Let the texts add to the words of the topics that have no list, and strike out bad ones."""
    given = {word for topic in topics for word in topic.given}
    topics = [topic for topic in topics if not topic.common]
    senses = senses | _synonyms(senses, topics, given)
    seeds = {
        topic.name: {word for word, sense in senses.items() if sense.topic == topic.name}
        for topic in topics
    }
    # One of a common topic's things, such as 湯頭, would gain all the others.
    narrow = {topic.name for topic in topics if listed[topic.given[0]].family}
    found = feedback(clauses, seeds, given, listed.keys() | senses.keys(), narrow)
    kept = {word: sense for word, sense in senses.items() if sense.topic not in seeds}
    return kept | {word: senses.get(word, Sense(name, None)) for word, name in found.items()}


def _synonyms(
    senses: dict[str, Sense], topics: Sequence[Topic], given: set[str]
) -> dict[str, Sense]:
    """Take from the common topics' lists what means the same as a name, as 甜點 for dessert."""
    catalogue, embedder = load_catalogue(), load_embedder()
    things = {word for topic in catalogue.topics for word in topic.things}
    things -= catalogue.names | given
    words = [word for word in senses if word in things]
    names = embedder.encode_quietly([topic.name for topic in topics])
    cosines = embedder.encode_quietly(words) @ names.T
    return {
        word: senses[word]._replace(topic=topics[row.argmax()].name)
        for word, row in zip(words, cosines, strict=True)
        if row.max() >= _SYNONYM
    }


def _nearest(words: list[str], listed: dict[str, Sense]) -> Iterator[tuple[Sense, float, float]]:
    """Yield each word's nearest sense, with the cosine of its nearest word, and of a few."""
    embedder, by_sense = load_embedder(), defaultdict(list)
    for word, sense in listed.items():
        by_sense[sense].append(word)
    senses, known = list(by_sense), _meanings(tuple(chain(*by_sense.values())))
    edges = np.cumsum([0, *map(len, by_sense.values())])
    for start in range(0, len(words), _BLOCK):
        cosines = embedder.encode_quietly(words[start : start + _BLOCK]) @ known.T
        nearest = np.maximum.reduceat(cosines, edges[:-1], axis=1)
        best, near = nearest.argmax(axis=1), np.zeros(len(cosines))
        for number in np.unique(best):
            own = cosines[best == number, edges[number] : edges[number + 1]]
            near[best == number] = np.sort(own)[:, -_FEW:].sum(axis=1) / _FEW
        found = map(senses.__getitem__, best.tolist())
        yield from zip(found, nearest.max(axis=1).tolist(), near.tolist(), strict=True)


@lru_cache(maxsize=2)
def _meanings(words: tuple[str, ...]) -> Floats:
    return load_embedder().encode_quietly(words)


def _confirmed(
    doubtful: dict[str, Sense], clauses: Sequence[Clause], senses: dict[str, Sense]
) -> dict[str, Sense]:
    """Keep the doubtful words that these texts mostly use beside their topic's other words."""
    company: dict[str, Counter[bool]] = defaultdict(Counter)
    for clause in clauses:
        if present := doubtful.keys() & clause.words:
            topics = {senses[word].topic for word in clause.words if word in senses}
            for word in present:
                company[word][doubtful[word].topic in topics] += 1
    return {
        word: doubtful[word]
        for word, counts in company.items()
        if counts[True] >= max(_LEAST_SHARED, _LEAST_SHARE * counts.total())
    }
