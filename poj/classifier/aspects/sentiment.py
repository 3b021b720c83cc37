"""The side that each remark takes: the classifier's verdict, weighed with its context.

The weights are in log-odds of positive against negative. Context settles a doubtful remark, or
leaves it neutral. It never reverses a clear one, nor gives a side to a plain statement.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from poj.classifier.aspects.catalogue import load_catalogue
from poj.classifier.aspects.reading import Clause
from poj.classifier.aspects.remarks import Remark
from poj.classifier.model import Classifier, load_classifier
from poj.errors import InputError
from poj.features.spans import Array

LABELS = NEGATIVE, NEUTRAL, POSITIVE = "negative", "neutral", "positive"

# A hedge, as in 有點貴, marks a fault that the classifier often meets in happy reviews.
_HEDGE = 2.0
# The weights of the other remarks' mean lean, from -1 to 1. A topic's is shrunk towards nothing.
_SAME_SENTENCE, _SAME_TOPIC, _TOPIC_PRIOR = 4.0, 20.0, 8
# A clear remark does not hear its sentence, and a certain one not its topic either.
_CLEAR, _CERTAIN = 2.5, 6.0
# The longer a review, the more of its clauses only narrate, so the better the odds must be.
_BAR_PER_LOG_REMARKS = 0.75

_shipped_classifier = cache(load_classifier)


def gives_sentiment(classifier: Classifier) -> bool:
    return {NEGATIVE, POSITIVE} <= set(classifier.labels) <= set(LABELS)


def judge(
    remarks: Sequence[Remark], classifier: Classifier | None
) -> tuple[list[str], list[float]]:
    """Return the label of each of `remarks`, and its probability."""
    if not remarks:
        return [], []
    against, plain, in_favour = _probabilities(remarks, classifier or _shipped_classifier()).T
    hedges = load_catalogue().hedges
    is_hedged = np.array([not hedges.isdisjoint(remark.words) for remark in remarks])
    alone = np.log(in_favour / against) - _HEDGE * is_hedged
    leans = in_favour - against
    odds = alone + _topic_shifts(remarks, leans) * (np.abs(alone) < _CERTAIN)
    odds += _sentence_shifts(remarks, leans) * (np.abs(alone) < _CLEAR)
    odds[(np.abs(alone) > _CLEAR) & (odds * alone < 0)] = 0
    reviews = np.array([remark.clause.index for remark in remarks])
    bars = _BAR_PER_LOG_REMARKS * np.log(np.bincount(reviews)[reviews])
    sides = np.sign(odds).astype(int) * (
        (np.abs(odds) > bars) & (plain < np.maximum(against, in_favour))
    )
    sided = (1 - plain) / (1 + np.exp(-np.abs(odds)))
    return [LABELS[side + 1] for side in sides], np.where(sides, sided, 1 - sided).tolist()


def _probabilities(remarks: Sequence[Remark], classifier: Classifier) -> Array:
    """A row for each remark and a column for each of `LABELS`. Unknown words are neutral."""
    if not gives_sentiment(classifier):
        raise InputError(
            f"The classifier's labels are {classifier.labels}. "
            "Give one that has positive, negative and, if you like, neutral."
        )
    rows = {text: row for row, text in enumerate(dict.fromkeys(one.text for one in remarks))}
    found = np.zeros((len(rows), len(LABELS)))
    columns = [LABELS.index(str(label)) for label in classifier.labels]
    found[:, columns] = classifier.probabilities(list(rows))
    found[np.isnan(found[:, 0])] = 0, 1, 0
    return found[[rows[remark.text] for remark in remarks]].clip(1e-9)


def _topic_shifts(remarks: Sequence[Remark], leans: Array) -> Array:
    """Many remarks on a topic outweigh one, and one or two hardly do."""
    total, size = _totals(_numbered([(one.clause.index, one.topic) for one in remarks]), leans)
    shifts: Array = _SAME_TOPIC * (total - leans) / (size + _TOPIC_PRIOR)
    return shifts


def _sentence_shifts(remarks: Sequence[Remark], leans: Array) -> Array:
    """A remark agrees with those beside it, and disagrees with those across a 毋過."""
    places = list(_places(remarks))
    sentences, turns = np.array(places).T
    total, size = _totals(_numbered(places), leans)
    across, count = _totals(sentences, leans) - _totals(2 * sentences + turns % 2, leans)
    shifts: Array = _SAME_SENTENCE * ((total - leans) / size - across / (count + 1))
    return shifts


def _totals(groups: Array, leans: Array) -> Array:
    """The sum of the leans in each remark's group, and the group's size."""
    return np.stack([np.bincount(groups, leans)[groups], np.bincount(groups)[groups]])


def _places(remarks: Sequence[Remark]) -> Iterator[tuple[int, int]]:
    """Yield each remark's sentence, and how often that has turned at a 毋過 or a 雖然."""
    catalogue, sentence, turns = load_catalogue(), -1, 0
    before: Clause | None = None
    for remark in remarks:
        if (clause := remark.clause) is not before:
            is_contrast = clause.words[0] in catalogue.contrasts
            is_first = not before or before.index != clause.index
            if is_first or (before and before.ends_sentence and not is_contrast):
                sentence, turns = sentence + 1, 0
            elif is_contrast or not catalogue.turns.isdisjoint(clause.words):
                turns += 1
        before = clause
        yield sentence, turns


def _numbered(keys: Sequence[object]) -> Array:
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])
