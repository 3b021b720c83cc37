"""Find what clauses are about: the common topics that they name, and other frequent subjects."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from poj.classifier.aspects.catalogue import Catalogue, load_catalogue
from poj.classifier.aspects.lexicon import GENERAL, Sense
from poj.classifier.aspects.reading import Clause, joined
from poj.classifier.aspects.topics import Topic
from poj.vectors.sentences.embedder import load_embedder

_MOST_SUBJECTS, _LONGEST_SUBJECT = 300, 5
# A common topic must be named or judged in this share of its clauses, unless it has half as many
# as the leader. Otherwise the dinners and sweet endings that film-goers tell of would be food.
_LEAST_AS_SUBJECT, _LEADING = 0.25, 0.5
_SAME_SUBJECT = 0.6  # A cosine in the sentence model.


class Candidate(NamedTuple):
    """A possible topic, and the clauses that speak of it."""

    topic: Topic
    clauses: list[Clause]


def find_topics(clauses: Sequence[Clause], listed: Mapping[str, Sense]) -> list[Candidate]:
    """Return every candidate, the most spoken of first."""
    found = [*_common(clauses, listed), *_uncommon(clauses, listed)]
    return sorted(found, key=lambda candidate: -len(candidate.clauses))


def _common(clauses: Sequence[Clause], listed: Mapping[str, Sense]) -> Iterator[Candidate]:
    catalogue = load_catalogue()
    by_family, subjects = defaultdict(list), Counter[str | None]()
    for clause in clauses:
        families = {word: listed.get(word, GENERAL).family for word in clause.words}
        for family in set(families.values()) - {None}:
            by_family[family].append(clause)
        named = [*catalogue.names.intersection(families), *_before_degree(clause, catalogue)[-1:]]
        subjects.update(set(map(families.get, named)))
    most = max(map(len, by_family.values()), default=0)
    for common in catalogue.topics:
        own = by_family.get(common.key, [])
        is_subject = subjects[common.key] >= _LEAST_AS_SUBJECT * len(own)
        if own and (is_subject or len(own) >= _LEADING * most):
            yield Candidate(Topic(common.title, common.names[:1], common), own)


def _uncommon(clauses: Sequence[Clause], listed: Mapping[str, Sense]) -> Iterator[Candidate]:
    """Group the other subjects by meaning, round the commonest ones."""
    catalogue, by_subject = load_catalogue(), defaultdict(list)
    for clause in clauses:
        if subject := _unlisted_subject(clause, listed, catalogue):
            by_subject[subject].append(clause)
    subjects = sorted(by_subject, key=lambda one: -len(by_subject[one]))[:_MOST_SUBJECTS]
    meanings = load_embedder().encode_quietly(subjects)
    free = list(range(len(subjects)))
    while free:
        cosines = meanings @ meanings[free[0]]
        group = [free[0], *(row for row in free[1:] if cosines[row] >= _SAME_SUBJECT)]
        free = [row for row in free if row not in group]
        words = [subjects[row] for row in group]
        yield Candidate(Topic(words[0], words), [one for word in words for one in by_subject[word]])


def _before_degree(clause: Clause, catalogue: Catalogue) -> list[str]:
    """The words that end in a clause's subject: 阮的護理師 in 阮的護理師嘛真細心."""
    words = clause.words
    stop = next((place for place, word in enumerate(words[:-1]) if word in catalogue.degrees), 0)
    while stop and words[stop - 1] in catalogue.adverbs:
        stop -= 1
    return words[:stop]


def _unlisted_subject(clause: Clause, listed: Mapping[str, Sense], catalogue: Catalogue) -> str:
    words = _before_degree(clause, catalogue)
    if any(listed.get(word, GENERAL) != GENERAL for word in words):
        return ""
    first = len(words)
    while first and words[first - 1] not in catalogue.general:
        first -= 1
    subject = joined(words[first:])
    if not 1 < len(subject) <= _LONGEST_SUBJECT or subject in catalogue.general:
        return ""
    # 看甲 leads in to a result, and 比 to a comparison.
    return "" if subject[-1] in "甲了得著來" or "比" in words else subject
