"""Give each character of the training text one accent.

Writers say `bué` or `bé` for the same 尾. A model that learned both would pick between them by
chance likenesses to one writer's sentences, and so split one word into two tokens.
"""

from __future__ import annotations

from collections import Counter

from taibun import taibun

from scripts.reader.data import Line, align

Choices = dict[tuple[str, str], str]


def usual_accents(modern: list[Line]) -> Choices:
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


def in_usual_accent(line: Line, choices: Choices) -> Line:
    pairs = zip(line.written, line.read, strict=True)
    return line._replace(read="".join(choices.get(pair, pair[1]) for pair in pairs))
