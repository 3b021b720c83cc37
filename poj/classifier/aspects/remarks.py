"""Cut clauses into remarks, each about one topic or none."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from poj.classifier.aspects.catalogue import Catalogue, load_catalogue
from poj.classifier.aspects.lexicon import GENERAL, Sense
from poj.classifier.aspects.reading import Clause

_LONGEST_SEQUEL = 6  # Words in a clause that goes on from the one before.


class Remark(NamedTuple):
    """`text` and `words` are the part of `clause` that is about `topic`.

    If it `is_implied`, its words only hint at the topic, or it takes that of the one before.
    """

    clause: Clause
    topic: str | None
    text: str
    words: list[str]
    is_implied: bool = False


def find_remarks(clauses: Iterable[Clause], senses: dict[str, Sense]) -> Iterator[Remark]:
    catalogue = load_catalogue()
    before: Clause | None = None
    subject = GENERAL
    for clause in clauses:
        cues = [(place, senses[word]) for place, word in enumerate(clause.words) if word in senses]
        if catalogue.adverbs.isdisjoint(clause.words):  # With no 真 or 袂, a hint only narrates.
            cues = [cue for cue in cues if clause.words[cue[0]] not in catalogue.hints]
        if own := [(place, sense) for place, sense in cues if sense.topic]:
            named = {one.topic for place, one in own if clause.words[place] not in catalogue.hints}
            for part in _parts(clause, own, catalogue):
                yield part._replace(is_implied=part.topic not in named)
            subject = own[-1][1]
        elif (
            before
            and subject.topic
            and all(sense.family == subject.family for _, sense in cues)
            and _goes_on(clause, before, catalogue)
        ):
            yield Remark(clause, subject.topic, clause.text(), clause.words, is_implied=True)
        else:
            yield Remark(clause, None, clause.text(), clause.words)
            subject = GENERAL
        before = clause


def _goes_on(clause: Clause, before: Clause, catalogue: Catalogue) -> bool:
    """Say whether a clause has no subject, as 毋過傷鹹, and so speaks of the last one's."""
    words = clause.words
    if clause.index != before.index or len(words) > _LONGEST_SEQUEL:
        return False
    if words[0] in catalogue.contrasts or words[0] in catalogue.conjunctions:
        words = words[1:]
    elif before.ends_sentence:
        return False
    if not words or not catalogue.overall.isdisjoint(words):
        return False
    return words[0] in catalogue.adverbs or words[0] in catalogue.verdicts


def _parts(clause: Clause, cues: list[tuple[int, Sense]], catalogue: Catalogue) -> Iterator[Remark]:
    """Cut 食物好吃服務差 in two. Topics that are listed, as in 環境和服務都好, share a part."""
    words, first, last = clause.words, 0, 0
    topics: list[str | None] = []
    has_verdict = False
    for place, (topic, _) in cues:
        is_verdict = words[place] in catalogue.verdicts
        if topics and topic not in topics:
            if words[place - 1] in catalogue.verbs and not is_verdict:
                continue  # 店員攏咧食物件 says nothing of the food.
            cut = place
            while is_verdict and cut > last + 1 and words[cut - 1] in catalogue.adverbs:
                cut -= 1
            is_joined = words[cut - 1] in catalogue.conjunctions or words[cut - 1] == "的"
            if not is_joined and (has_verdict or cut > last + 1):
                text = clause.text(first, cut)
                yield from (Remark(clause, one, text, words[first:cut]) for one in topics)
                first, topics, has_verdict = cut, [], False
            elif not is_joined and (is_verdict or not clause.pauses_after(last)):
                topics.pop()  # 餐點很貴 and 餐點價格 are about the price.
        if topic not in topics:
            topics.append(topic)
        last, has_verdict = place, has_verdict or is_verdict
    yield from (Remark(clause, one, clause.text(first), words[first:]) for one in topics)
