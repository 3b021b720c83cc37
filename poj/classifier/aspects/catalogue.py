"""The common topics of `topics.toml`, and the words that belong to no topic."""

from __future__ import annotations

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from poj.classifier.aspects.reading import forms_of, with_simplified
from poj.search.stop_words import STOP_WORDS


class CommonTopic(NamedTuple):
    """`title` is its first name as written. `family` is its key, or that of what it is part of."""

    key: str
    title: str
    family: str
    names: list[str]
    things: list[str]
    verdicts: list[str]
    hints: list[str]

    @property
    def words(self) -> list[str]:
        return [*self.names, *self.things, *self.verdicts, *self.hints]


class Catalogue(NamedTuple):
    """Words are in the forms that clauses have. `general` holds the sets from `overall` on."""

    topics: list[CommonTopic]
    names: frozenset[str]
    verdicts: frozenset[str]
    hints: frozenset[str]
    overall: frozenset[str]
    degrees: frozenset[str]
    adverbs: frozenset[str]
    hedges: frozenset[str]
    middling: frozenset[str]
    turns: frozenset[str]
    contrasts: frozenset[str]
    verbs: frozenset[str]
    conjunctions: frozenset[str]
    general: frozenset[str]


@cache
def load_catalogue() -> Catalogue:
    tables = tomllib.loads(Path(__file__).with_name("topics.toml").read_text(encoding="utf-8"))
    general = {name: words.split() for name, words in tables.pop("general").items()}
    general["stop_words"] = sorted(STOP_WORDS)
    lists = {
        key: [
            table["names"].split(", "),
            *(table.get(n, "").split() for n in ("things", "verdicts", "hints")),
        ]
        for key, table in tables.items()
    }
    written = [word for own in [*lists.values(), general.values()] for one in own for word in one]
    form_of = dict(zip(written, forms_of(written), strict=True))

    def forms(words: list[str]) -> list[str]:
        return with_simplified(form_of[word] for word in words)

    topics = [
        CommonTopic(key, own[0][0], tables[key].get("part_of", key), *map(forms, own))
        for key, own in lists.items()
    ]
    sets = {name: frozenset(forms(words)) for name, words in general.items()}
    sets["adverbs"] |= sets["degrees"]
    sets["general"] = frozenset().union(*sets.values())
    del sets["words"], sets["stop_words"]  # These are only part of `general`.
    return Catalogue(
        topics,
        names=frozenset(word for topic in topics for word in topic.names),
        verdicts=frozenset(word for topic in topics for word in topic.verdicts),
        hints=frozenset(word for topic in topics for word in topic.hints),
        **sets,
    )
