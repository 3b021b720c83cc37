"""What `aspects` returns."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from poj._utils.arguments import require_count
from poj._utils.display import Records, Shown
from poj._utils.texts import each_value
from poj.classifier.aspects.quotes import typical
from poj.classifier.aspects.sentiment import LABELS, NEGATIVE, NEUTRAL, POSITIVE
from poj.corpus.groups import read_groups
from poj.errors import InputError

_QUOTES, _QUOTE_WIDTH = 3, 36
_DAY = re.compile(r"\s*(\d{3,4}) ?[-/.年] ?(0?[1-9]|1[0-2]) ?[-/.月] ?\d{1,2}(?!\d)")


class Mention(NamedTuple):
    """`text` is the clause as it was written, and `index` the place of its review, from 0."""

    index: int  # type: ignore[assignment]
    topic: str | None
    label: str
    probability: float
    text: str


class TopicSummary(NamedTuple):
    """`positive` and `negative` are shares of the `mentions`, which come from `reviews` texts.

    `praise` and `complaints` are typical quotes. `words` found the mentions, commonest first.
    """

    topic: str
    mentions: int
    reviews: int
    positive: float
    negative: float
    praise: list[str]
    complaints: list[str]
    words: list[str]


class GroupSummary(NamedTuple):
    """One topic in one group, which has `texts` reviews in all."""

    group: str
    texts: int
    topic: str
    mentions: int
    positive: float
    negative: float


class Suggestion(NamedTuple):
    """A further topic, with the number of `opinions` on it that fit no other."""

    topic: str
    opinions: int
    example: str


class Summary(Records[TopicSummary]):
    """A list of topics that shows as a table, with one quote from each side."""

    def _shown(self) -> Shown:
        rows = [[*one[:5], _first(one.praise), _first(one.complaints)] for one in self]
        return TopicSummary._fields[:7], rows


def _first(quotes: Sequence[str]) -> str:
    from rich.text import Text

    text = Text(quotes[0] if quotes else "")
    text.truncate(_QUOTE_WIDTH, overflow="ellipsis")
    return text.plain


class Aspects:
    """What some reviews say. Get one from `aspects`.

    Args:
        words: each topic's name, with the words that found its mentions.
        opinions: the `mentions` and the `others`.

    Attributes:
        texts: the reviews.
        topics: the topics' names, as they were given, or else the most spoken of first.
        mentions: every mention of a topic, in the order of the texts.
        others: the opinions that fit no topic. Their `topic` is None.
        suggestions: further topics that those opinions speak of.
        unread: the indices of the texts that were left out for being in another language.
    """

    def __init__(
        self,
        texts: list[str],
        words: Mapping[str, list[str]],
        opinions: Sequence[Mention],
        suggestions: Iterable[Suggestion],
        unread: list[int],
    ) -> None:
        self.texts, self.topics, self._words, self.unread = texts, list(words), words, unread
        self.mentions = Records(one for one in opinions if one.topic is not None)
        self.others = Records(one for one in opinions if one.topic is None)
        self.suggestions = Records(suggestions)

    def __repr__(self) -> str:
        counts = f"{len(self.mentions):,} mentions in {len(self.texts):,} texts"
        return f"<Aspects: {counts}, topics {', '.join(self.topics) or 'none'}>"

    def __str__(self) -> str:
        return str(self.summary)

    def _repr_html_(self) -> str:
        return self.summary._repr_html_()

    @cached_property
    def summary(self) -> Summary:
        """A record for each topic."""
        return Summary(map(self._summarise, self.topics))

    def _summarise(self, topic: str) -> TopicSummary:
        own = [one for one in self.mentions if one.topic == topic]
        praise, complaints = (
            [one.text for one in self.quotes(topic, label, _QUOTES)]
            for label in (POSITIVE, NEGATIVE)
        )
        counts = len(own), len({one.index for one in own})
        return TopicSummary(topic, *counts, *_shares(own), praise, complaints, self._words[topic])

    def quotes(self, topic: str | None, label: str, k: int = 10) -> Records[Mention]:
        """Return up to `k` unlike mentions of a `topic` with a `label`, the most typical first.

        With the topic None, they come from `others`.
        """
        require_count("k", k)
        if topic not in [None, *self.topics] or label not in LABELS:
            raise InputError(
                f"Got {topic!r} and {label!r}. Give a topic of {self.topics}, "
                f"and a label of {list(LABELS)}."
            )
        pool = self.others if topic is None else self.mentions
        own = [one for one in pool if one.topic == topic and one.label == label]
        places = typical([one.text for one in own], [one.probability for one in own], k)
        return Records(own[place] for place in places)

    def table(self) -> list[dict[str, str | None]]:
        """Return each text's verdict on each topic: a label, "mixed", or None with no mention."""
        labels: dict[tuple[int, str | None], set[str]] = defaultdict(set)
        for one in self.mentions:
            labels[one.index, one.topic].add(one.label)
        rows: list[dict[str, str | None]] = [dict.fromkeys(self.topics) for _ in self.texts]
        for (index, topic), found in labels.items():
            sides = found - {NEUTRAL} or found
            rows[index][str(topic)] = sides.pop() if len(sides) == 1 else "mixed"
        return rows

    def by(self, groups: Iterable[Any]) -> Records[GroupSummary]:
        """Compare `groups`, one for each text, such as shops. Dates are grouped by month."""
        places = [str(index) for index in range(len(self.texts))]
        members = read_groups(places, _by_month(list(each_value(groups, "groups"))))
        group_of = {int(place): group for group, own in members.items() for place in own}
        found = defaultdict(list)
        for one in self.mentions:
            found[group_of.get(one.index), one.topic].append(one)
        return Records(
            GroupSummary(
                group, len(own), topic, len(found[group, topic]), *_shares(found[group, topic])
            )
            for topic in self.topics
            for group, own in members.items()
        )


def _shares(mentions: Sequence[Mention]) -> tuple[float, float]:
    counts, total = Counter(one.label for one in mentions), max(1, len(mentions))
    return counts[POSITIVE] / total, counts[NEGATIVE] / total


def _by_month(groups: list[Any]) -> list[Any]:
    """Put its month in place of each date that starts with its year."""
    days = [_DAY.match(str(group)) for group in groups]
    return [f"{day[1]}-{day[2]:0>2}" if day else one for day, one in zip(days, groups, strict=True)]
