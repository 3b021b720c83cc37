"""Give each word of the training text one accent.

Writers say `bué` or `bé` for the same 尾. A model that learned both would pick between them by
chance likenesses to one writer's sentences, and so split one word into two tokens.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import chain

from taibun import taibun

from scripts.reader.data import Line, Sources, align

Choices = dict[tuple[str, str], str]


def _usual_accents(modern: list[Line]) -> Choices:
    """Map each character and reading to its usual accent, by taibun's south/north pairs."""
    listed = [*taibun.word_dict.items()]
    listed += [(han, one) for han, readings in taibun.prons_dict.items() for one in readings]
    paired = [(han, both.split("/")) for han, both in listed if "/" in both]
    south, north = (align([(han, both[side]) for han, both in paired]) for side in (0, 1))
    uses = Counter(pair for line in modern for pair in zip(line.written, line.read, strict=True))
    choices: Choices = {}
    for one, other in zip(south, north, strict=True):
        if one and other:
            for han, *readings in zip(one.written, one.read, other.read, strict=True):
                usual, rarer = sorted(readings, key=lambda read: -uses[han, read])
                if usual != rarer:
                    choices.setdefault((han, rarer), usual)
    return {pair: usual for pair, usual in choices.items() if (pair[0], usual) not in choices}


def with_usual_accents(sources: Sources) -> Sources:
    """Keep the accent that a word usually has; a word that modern text lacks goes by character."""
    modern = [*chain(*sources.modern.values())]
    choices = _usual_accents(modern)

    @cache
    def by_character(written: str, read: str) -> str:
        return "".join(choices.get(pair, pair[1]) for pair in zip(written, read, strict=True))

    uses = Counter(word for line in modern + sources.dictionaries["moe"] for word in line.words())
    usual = {
        (written, by_character(written, read)): read
        for (written, read), _ in reversed(uses.most_common())
    }

    def levelled(line: Line) -> Line:
        keys = ((written, by_character(written, read)) for written, read in line.words())
        return line._replace(read="".join(usual.get(key, key[1]) for key in keys))

    groups = {
        group: {name: list(map(levelled, lines)) for name, lines in getattr(sources, group).items()}
        for group in ("modern", "older", "dictionaries")
    }
    return replace(sources, **groups)
