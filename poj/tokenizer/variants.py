"""Find the words that the Ministry writes otherwise, for `standardize` and `check` alike."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from poj.reader import units as unit
from poj.reader.analysis import Analysis
from poj.reader.learned.lemmas import Lemmas
from poj.reader.units import Array, Units, points_of, previous, text_of

Span = tuple[int, int]

# Model-written: each character, then those that it may stand for.
_BY_MEANING = """
    要欲愛 不毋袂無 在佇咧 說講 拿提 再閣 找揣 快緊 睡睏 多濟 住蹛 怕驚
    壞歹 黑烏 痛疼 香芳 站徛 返轉 腳跤 嘴喙 給予共 尋揣 跟綴 美媠
"""
_BY_SOUND = """
    甲共佮 乎予 那若哪 未袂 歸規 作做 卡較 甘敢 塊咧 置佇 惦踮恬 擱閣 嘸毋無 呷食 麥莫 水媠
    啊仔矣 憨戇 治佇 底咧佇 賣袂 凍當 廣講 抹袂 祙袂 甭莫免 尚上 帶蹛 瞴無 叨佗 兜佗 逗鬥
"""
# These are too often right to be weighed, and count only where the reader takes them for the other.
_ONLY_AS_READ = """
    吃食 打拍 高懸 賺趁 躲覕 續紲 孔空 囝囡 閑閒 庒庄 蕃番 稠牢 吶若 呢爾 勒咧 台臺 個个 秘祕
"""
BY_MEANING = {one[0]: one[1:] for one in _BY_MEANING.split()}
STANDS_FOR = BY_MEANING | {one[0]: one[1:] for one in _BY_SOUND.split()}
_OFTEN_FOR = STANDS_FOR | {one[0]: one[1:] for one in _ONLY_AS_READ.split()}

_FEWEST_USES = 10  # A variant in a rarer word may be part of a name.


class Variant(NamedTuple):
    """A word's units, its characters as `written` and as `meant`, and its `uses` in the lexicon.

    It `is_slip` if they differ only in form, or by a usual loan. Any other character may make a
    word of its own, as in 斬頭 beside 鏨頭.
    """

    first: int
    end: int
    written: str
    meant: str
    uses: float
    is_slip: bool

    @property
    def is_known(self) -> bool:
        return self.uses >= _FEWEST_USES


def is_often_borrowed(written: str, meant: str) -> bool:
    """Is each character that differs one that writers often put for the other?"""
    return all(
        new in old + _OFTEN_FOR.get(old, "") for old, new in zip(written, meant, strict=True)
    )


def variants(analysis: Analysis, is_open: Array, may_change: Array) -> Iterator[Variant]:
    """Yield the words, among the open units, with a variant, simplified or borrowed character."""
    characters, stages, (usual, sounds) = analysis.characters, analysis.stages, analysis.usual.T
    is_variant = (usual != characters) & may_change
    for first, end in words_with(analysis.units, is_open, is_variant):
        word = slice(first, end)
        listed = _listed_spelling(text_of(usual[word]), text_of(sounds[word]), stages.lemmas)
        written = characters[word]
        meant = np.where(is_variant[word], points_of(listed), written)
        if (meant != written).any():
            # The forms of one character share a symbol.
            is_other = stages.folk.alphabet(meant) != stages.folk.alphabet(written)
            is_slip = is_often_borrowed(text_of(written[is_other]), text_of(meant[is_other]))
            uses = stages.lexicon.count(text_of(analysis.sounds[word]))
            yield Variant(first, end, text_of(written), text_of(meant), uses, is_slip)


def words_with(units: Units, is_open: Array, flags: Array) -> list[Span]:
    """Return the words that have a flagged unit. A unit that is not open ends a word."""
    (edges,) = ((units.links == unit.BREAK) | ~is_open | ~previous(is_open)).nonzero()
    after = np.unique(edges.searchsorted((flags & is_open).nonzero()[0], "right"))
    return list(zip(edges[after - 1].tolist(), edges[after].tolist(), strict=True))


def _listed_spelling(usual: str, sounds: str, lemmas: Lemmas) -> str:
    """A compound is spelt as the word that starts it is, so that 臺灣人 agrees with 臺灣."""
    whole = lemmas.spelling_of(usual, sounds)
    if len(usual) > 2 and lemmas.characters_of(sounds[:2]) == usual[:2]:
        return usual[:2] + whole[2:]
    return whole
