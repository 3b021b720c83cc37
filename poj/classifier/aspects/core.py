"""The steps from reviews to `Aspects`."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter

from poj._utils.texts import each_text
from poj.classifier.aspects.catalogue import load_catalogue
from poj.classifier.aspects.discovery import find_topics
from poj.classifier.aspects.lexicon import Sense, listed_words, word_senses
from poj.classifier.aspects.reading import Clause, cut_before, read_clauses, with_phrases
from poj.classifier.aspects.remarks import Remark, find_remarks
from poj.classifier.aspects.results import Aspects, Mention, Suggestion
from poj.classifier.aspects.sentiment import NEUTRAL, judge
from poj.classifier.aspects.topics import Topic, Topics, asked_topics
from poj.classifier.model import Classifier
from poj.vectors.syllables import is_han

logger = logging.getLogger("poj")

_MOST_FOUND, _MOST_SUGGESTED = 10, 5
# A topic is found if it has this share of the leading topic's clauses, and suggested if it has
# this share of the opinions that fit none.
_LEAST_FOUND, _LEAST_SUGGESTED = 0.1, 0.004


def aspects(
    texts: Iterable[str], topics: Topics | None = None, *, classifier: Classifier | None = None
) -> Aspects:
    """Find what reviews speak of, and whether they praise it. No labelled data is needed.

    Args:
        texts: the reviews, in Hokkien of any spelling or in Mandarin.
        topics: names in any spelling, Mandarin or English, or a dict from each name to example
            words. Default: those that the texts speak of most.
        classifier: labels the clauses positive, negative or neutral. Default: the shipped one.

    >>> found = aspects(["牛肉麵真好食，毋過頭家態度足䆀。"], ["food", "service"])
    >>> [(one.topic, one.label, one.text) for one in found.mentions]
    [('food', 'positive', '牛肉麵真好食'), ('service', 'negative', '毋過頭家態度足䆀')]
    """
    chosen = None if topics is None else asked_topics(topics)
    reviews = list(each_text(texts))
    clauses, unread = read_clauses(reviews)
    if unread:
        message = "Left out %d of %d texts in another language; the first is at index %d."
        logger.warning(message, len(unread), len(reviews), unread[0])
    if chosen is None:
        chosen = _found_topics(clauses)
    listed = listed_words(chosen)
    clauses = _worded(clauses, listed)
    senses = word_senses(clauses, listed, chosen)
    remarks = list(find_remarks(clauses, senses))
    opinions, strays = [], []
    for remark, label, probability in zip(remarks, *judge(remarks, classifier), strict=True):
        # A plain statement is a mention only if it names its topic.
        if label != NEUTRAL or (remark.topic and not remark.is_implied):
            opinions.append(
                Mention(remark.clause.index, remark.topic, label, probability, remark.text)
            )
            strays += [] if remark.topic else [remark.clause]
    words = _words_used(chosen, remarks, senses)
    if topics is None:
        counts = Counter(one.topic for one in opinions)
        words = {name: words[name] for name, _ in counts.most_common() if name}
    return Aspects(reviews, words, opinions, _suggestions(strays, listed), unread)


def _worded(clauses: Iterable[Clause], listed: dict[str, Sense]) -> list[Clause]:
    return list(cut_before(with_phrases(clauses, listed), load_catalogue().contrasts))


def _found_topics(clauses: Sequence[Clause]) -> list[Topic]:
    listed = listed_words([])
    found = find_topics(_worded(clauses, listed), listed)[:_MOST_FOUND]
    return [one.topic for one in found if len(one.clauses) >= _LEAST_FOUND * len(found[0].clauses)]


def _suggestions(strays: Sequence[Clause], listed: dict[str, Sense]) -> list[Suggestion]:
    least = max(2, _LEAST_SUGGESTED * len(strays))
    return [
        Suggestion(topic.name, len(clauses), clauses[0].text())
        for topic, clauses in find_topics(strays, listed)[:_MOST_SUGGESTED]
        if len(clauses) >= least
    ]


def _words_used(
    topics: Sequence[Topic], remarks: Sequence[Remark], senses: dict[str, Sense]
) -> dict[str, list[str]]:
    """Each topic's words as the texts mostly write them, or in characters if they are romanised."""
    counts = {topic.name: Counter[str]() for topic in topics}
    spellings = Counter[tuple[str, str]]()
    for clause, own in groupby(remarks, attrgetter("clause")):
        found = {remark.topic for remark in own}
        for word, start in zip(clause.words, clause.starts, strict=False):
            if word in senses and (topic := senses[word].topic) and topic in found:
                counts[topic][word] += 1
                spellings[word, clause.review[start : start + len(word)]] += 1
    written = {word: one for (word, one), _ in reversed(spellings.most_common()) if is_han(one)}
    return {
        topic: list(dict.fromkeys(written.get(word, word) for word, _ in used.most_common()))
        for topic, used in counts.items()
    }
