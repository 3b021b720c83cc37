"""Find which readings of a character are one word in several accents, and the commonest of each.

Writers say `bué` or `bé` for the same 尾. A model that learned both would pick between them by
chance likenesses to one writer's sentences, and so split one word into two tokens.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, combinations, pairwise
from typing import Any

from scipy.cluster.hierarchy import DisjointSet

from scripts.reader.data import Sources
from scripts.reader.lines import INVENTORY, Line, aligned, is_han, is_syllable
from scripts.reader.ministry import Groups

Pair = tuple[str, str]
Choices = dict[Pair, str]

# The correspondences that the Ministry's table shows again and again.
_FINALS = "e/ue eh/ueh eh/uih ueh/uih enn/inn ennh/innh i/u in/un iang/iong iak/iok ng/uinn"
_KIN = {frozenset(pair.split("/")) for pair in f"{_FINALS} j/l j/g".split()}
# Readings that head entries of their own, though they are one word.
_ONE_WORD = """
    用 iōng īng, 佮 kah kap, 對 tuì uì, 就 tō tsiū, 咧 leh teh eh, 啊 ah a, 啦 lah la, 爾 niâ niā,
    呢 neh nih ne ni, 懸 kuân kuâinn kuînn, 上 siōng siāng, 敢 kám kiám, 遍 piàn phiàn, 相 sio sann
"""


def pair_counts(lines: Iterable[Line]) -> Counter[Pair]:
    """Count each character with its reading."""
    listed = list(lines)
    sides = ("".join(line[side] for line in listed) for side in (0, 1))
    counts = Counter(zip(*sides, strict=True))
    return Counter({p: n for p, n in counts.items() if is_han(p[0]) and is_syllable(p[1])})


def _correspond(one: str, other: str) -> bool:
    parts = zip(INVENTORY.syllable(ord(one)), INVENTORY.syllable(ord(other)), strict=True)
    return all(a == b or {a, b} in _KIN for a, b in parts)


def _listed_alike(groups: Groups) -> Iterator[tuple[Pair, Pair]]:
    for main, *others in filter(None, groups):
        for other in (line for line in others if line.written == main.written):
            yield from (both for both in zip(main.pairs(), other.pairs(), strict=True))


def usual_accents(sources: Sources, strict: bool) -> Choices:
    """Map a character and its reading to the commonest reading of that word.

    `strict` keeps apart any two readings that head entries of their own, as 咧 `teh` and `leh` do.
    Without it, the result holds only for a character that is a word by itself.
    """
    ministry = sources.ministry
    uses = pair_counts(chain(*sources.modern.values(), (g[0] for g in ministry.accents if g)))
    every = chain(*sources.older.values(), *sources.dictionaries.values(), ministry.characters)
    readings = defaultdict(list)
    for pair in uses + pair_counts(every):
        readings[pair[0]].append(pair)
    alike = [*_listed_alike(ministry.accents)]
    alike += [
        (one, other)
        for pairs in readings.values()
        for one, other in combinations(pairs, 2)
        if _correspond(one[1], other[1])
    ]
    single = [group for group in ministry.headwords if len(group[0].written) == 1]
    main = {(group[0].written, group[0].read) for group in single}
    links = [both for both in alike if not main.issuperset(both)]
    links += [both for both in _listed_alike(single) if not (strict and main.issuperset(both))]
    for han, *sounds in map(str.split, () if strict else _ONE_WORD.split(",")):
        lines = aligned((han, sound) for sound in sounds)
        links += pairwise((line.written, line.read) for line in lines)
    words = DisjointSet(chain(*links))
    for one, other in links:
        words.merge(one, other)
    choices: Choices = {}
    for pairs in words.subsets():
        usual = max(sorted(pairs), key=uses.__getitem__)
        # A reading between two entries must not merge them.
        apart = main & pairs if strict else set()
        choices |= {pair: usual[1] for pair in pairs - apart - {usual} if is_han(pair[0])}
    return choices


def with_usual_accents(sources: Sources) -> Sources:
    """Keep the accent that a word usually has; a word that modern text lacks goes by character."""
    choices = usual_accents(sources, strict=True)

    @cache
    def by_character(written: str, read: str) -> str:
        return "".join(choices.get(pair, pair[1]) for pair in zip(written, read, strict=True))

    modern = chain(*sources.modern.values(), sources.dictionaries["ministry"])
    uses = Counter(word for line in modern for word in line.words())
    listed = {word for line in sources.dictionaries["ministry"] for word in line.words()}
    ranked = sorted(
        uses, key=lambda word: (word in listed, uses[word], by_character(*word) == word[1])
    )
    usual = {(written, by_character(written, read)): read for written, read in ranked}

    def levelled(line: Line) -> Line:
        keys = ((written, by_character(written, read)) for written, read in line.words())
        return line._replace(read="".join(usual.get(key, key[1]) for key in keys))

    groups: dict[str, Any] = {
        group: {name: list(map(levelled, lines)) for name, lines in getattr(sources, group).items()}
        for group in ("modern", "older", "dictionaries")
    }
    variants = [
        (variant._replace(read=levelled(word).read), word)
        for variant, word in sources.ministry.variants
    ]
    lone_words = list(map(levelled, sources.ministry.lone_words))
    ministry = replace(sources.ministry, variants=variants, lone_words=lone_words)
    return replace(sources, ministry=ministry, **groups)
