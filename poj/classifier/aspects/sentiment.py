"""The side that each remark takes: the classifier's verdict, weighed with its context.

The weights are in log-odds of positive against negative. Context settles a doubtful remark, or
leaves it neutral. It never reverses a clear one, nor gives a side to a plain statement.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from poj._utils.numbering import factorize
from poj.classifier.aspects.catalogue import load_catalogue
from poj.classifier.aspects.reading import Clause
from poj.classifier.aspects.remarks import Remark
from poj.classifier.model import Classifier, load_classifier
from poj.errors import InputError
from poj.features.spans import Array

LABELS = NEGATIVE, NEUTRAL, POSITIVE = "negative", "neutral", "positive"

# A hedge, as in 有點貴, marks a fault that the classifier often meets in happy reviews.
_HEDGE = 2.0
# The weights of the lean, from -1 to 1, of the rest of the sentence and of the whole review.
_SAME_SENTENCE, _WHOLE_REVIEW = 3.0, 1.5
# The other remarks on a topic add a share of their log-odds, which grows with their number.
_SAME_TOPIC, _TOPIC_PRIOR, _MOST_ODDS = 1.1, 2, 5.0
# A clear remark hears only its topic, and a certain one not even that.
_CLEAR, _CERTAIN = 2.5, 6.0
# The more remarks a review has, and has on a topic, the more of them only narrate. So the odds
# must be better by this much for each unit of those numbers' logarithms.
_BAR_FOR_REVIEW, _BAR_FOR_TOPIC = 0.4, 0.6
# 媠是媠, 是有緣投啦 and 雖然 grant a point, so the next clause turns even with no 毋過.
_CONCESSION = re.compile(r"(\w\w?)[是罔歸]\1$|是[有真誠足袂].{1,6}啦$|雖[然罔講]")

_shipped_classifier = cache(load_classifier)


def gives_sentiment(classifier: Classifier) -> bool:
    return {NEGATIVE, POSITIVE} <= set(classifier.labels) <= set(LABELS)


def judge(
    remarks: Sequence[Remark], classifier: Classifier | None
) -> tuple[list[str], list[float]]:
    """Return the label of each of `remarks`, and its probability."""
    if not remarks:
        return [], []
    classifier = classifier or _shipped_classifier()
    against, plain, in_favour = _probabilities([one.text for one in remarks], classifier).T
    catalogue = load_catalogue()
    plain[_having(remarks, catalogue.middling)] = 1
    alone = np.log(in_favour / against) - _HEDGE * _having(remarks, catalogue.hedges)
    reviews = np.array([remark.clause.index for remark in remarks])
    topics, _ = factorize((remark.clause.index, remark.topic) for remark in remarks)
    places, is_doubtful = np.array(list(_places(remarks))), np.abs(alone) < _CLEAR
    odds = alone + _topic_shifts(topics, alone, plain) * (np.abs(alone) < _CERTAIN)
    odds += _sentence_shifts(places, in_favour - against) * is_doubtful
    odds += _review_shifts(remarks, places, is_doubtful, classifier)
    odds[~is_doubtful & (odds * alone < 0)] = 0
    bars = _BAR_FOR_REVIEW * np.log(np.bincount(reviews)[reviews])
    bars += _BAR_FOR_TOPIC * np.log(np.bincount(topics)[topics])
    sides = np.sign(odds).astype(int) * (
        (np.abs(odds) > bars) & (plain < np.maximum(against, in_favour))
    )
    sided = (1 - plain) / (1 + np.exp(-np.abs(odds)))
    return [LABELS[side + 1] for side in sides], np.where(sides, sided, 1 - sided).tolist()


def _having(remarks: Sequence[Remark], words: frozenset[str]) -> Array:
    return np.array([not words.isdisjoint(remark.words) for remark in remarks])


def _probabilities(texts: Sequence[str], classifier: Classifier) -> Array:
    """A row for each text and a column for each of `LABELS`. Unknown words are neutral."""
    if not gives_sentiment(classifier):
        raise InputError(
            f"The classifier's labels are {classifier.labels}. "
            "Give one that has positive, negative and, if you like, neutral."
        )
    rows, distinct = factorize(texts)
    found = np.zeros((len(distinct), len(LABELS)))
    columns = [LABELS.index(str(label)) for label in classifier.labels]
    found[:, columns] = classifier.probabilities(distinct)
    found[np.isnan(found[:, 0])] = 0, 1, 0
    return found[rows].clip(1e-9)


def _topic_shifts(topics: Array, odds: Array, plain: Array) -> Array:
    """Many remarks on a topic outweigh one, and one or two hardly do."""
    votes = odds.clip(-_MOST_ODDS, _MOST_ODDS) * (1 - plain)
    total, size = _totals(topics, votes)
    shifts: Array = _SAME_TOPIC * (total - votes) * (size - 1) / (size + _TOPIC_PRIOR)
    return shifts


def _sentence_shifts(places: Array, leans: Array) -> Array:
    """A remark agrees with those beside it, and disagrees with those across a 毋過."""
    sentences, turns = places.T
    stretches, _ = factorize(zip(sentences.tolist(), turns.tolist(), strict=True))
    total, size = _totals(stretches, leans)
    across, count = _totals(sentences, leans) - _totals(2 * sentences + turns % 2, leans)
    shifts: Array = _SAME_SENTENCE * ((total - leans) / size - across / (count + 1))
    return shifts


def _review_shifts(
    remarks: Sequence[Remark], places: Array, is_doubtful: Array, classifier: Classifier
) -> Array:
    """In a sentence that turns, the end agrees with the review, and what it concedes does not."""
    sentences, turns = places.T
    last = np.maximum.reduceat(turns, np.unique(sentences, return_index=True)[1])[sentences]
    has_topic = np.array([remark.topic is not None for remark in remarks])
    (asked,) = (is_doubtful & has_topic & (last > 0)).nonzero()
    against, _, in_favour = _probabilities([remarks[n].clause.review for n in asked], classifier).T
    shifts = np.zeros(len(remarks))
    shifts[asked] = _WHOLE_REVIEW * (in_favour - against) * (-1) ** (last - turns)[asked]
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
            elif is_contrast or not catalogue.turns.isdisjoint(clause.words) or _concedes(before):
                turns += 1
        before = clause
        yield sentence, turns


def _concedes(clause: Clause | None) -> bool:
    return bool(clause and _CONCESSION.search("".join(clause.words)))
