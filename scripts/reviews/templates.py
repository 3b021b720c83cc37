"""Rows made from the lexicons, so that a word decides and not the phrasing round it."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import NamedTuple

import poj
from poj.classifier.inputs.embedding import bundled_lexicon, canonical_scores
from poj.features.words import NEGATORS
from scripts.reviews.lexicon import mandarin_polarities
from scripts.reviews.row import NEUTRAL, SIDES, Row, bundled

SWAPS = 3000
CONTRASTS = 1200
PLAIN_WORDS = 5000

_WORDS = poj.Tokenizer()
# Negative, then positive: Mandarin's commonest verdicts, and the ways of denying them.
_VERDICTS = (
    "難看 難吃 難喝 難用 無聊 貴 差 久 慢 糟 油膩 失望 沉悶 尷尬 拖 吵 髒 後悔",
    "好看 好吃 好喝 好聽 好用 好玩 好笑 精彩 感人 有趣 新鮮 親切 乾淨 "
    "舒服 滿意 喜歡 推薦 用心 值得",
)
_DENIALS = (
    "不 不會 不會很 一點都不 完全不 並不 不算 不覺得 沒那麼 沒有很 沒有想像中 沒有想像中的",
    "不 不太 不是很 沒有很 沒那麼 沒多 不怎麼 一點都不 並不 不覺得 不夠 稱不上 "
    "沒有想像中 沒有想像中的",
)
# For Mandarin, then for Hokkien: how a point is granted, and how the verdict then turns from it.
_CONCESSIONS = (
    ("{0}是{0}", "雖然{0}", "雖然很{0}", "是很{0}啦", "{0}歸{0}"),
    ("{0}是{0}", "雖然{0}", "雖然真{0}", "是有{0}啦", "{0}是有{0}"),
)
_TURNS = (("但", "但是", "可是", "不過"), ("毋過", "但是", "猶毋過", "毋閣"))
_STRESSES = (
    (("太", "真的很", "實在太"), ("超", "真的很", "非常")),
    (("傷", "實在真"), ("真", "有夠")),
)
_HOKKIEN_VERDICTS = (
    "歹看 歹食 歹用 無聊 貴 䆀 鹹 慢 吵 油 長 假",
    "好看 好食 好啉 好聽 好用 好耍 好笑 精彩 感動 趣味 鮮 親切 清氣 媠 俗 芳",
)
_HOKKIEN_DENIALS = (
    "袂 袂蓋 一點仔都袂 無想像的遐 無人講的遐 袂講蓋",
    "無 無蓋 無啥 無想像的遐 無人講的遐 一點仔都無",
)
_DEGREES = ["很", "超", "真的很"]
_TOPICS = ["", "這部電影", "這家", "我覺得", "這個"]


class Frame(NamedTuple):
    """A clause with a gap where its one sentiment word stood."""

    before: list[str]
    after: list[str]
    is_negated: bool


def mandarin_rows(archives: Path | None) -> Iterator[Row]:
    """Reviews of eateries lack many sentiment words."""
    for word, sign in mandarin_polarities(archives).items():
        if sign and 2 <= len(word) <= 4:
            yield Row(word, SIDES[sign > 0], "ntusd", word)


def denied_rows() -> Iterator[Row]:
    """Reviews seldom deny a verdict outright, or deny its denial."""
    pick = random.Random(0).choice
    for is_positive in 0, 1:
        adverbs = [*_DENIALS[is_positive].split(), *_DEGREES]
        for adverb, word in product(adverbs, _VERDICTS[is_positive].split()):
            text = pick(_TOPICS) + adverb + word
            yield Row(text, SIDES[is_positive == (adverb in _DEGREES)], "denied", text)
        denials, verdicts = _HOKKIEN_DENIALS[is_positive], _HOKKIEN_VERDICTS[is_positive]
        for text in map("".join, product(denials.split(), verdicts.split())):
            yield Row(text, SIDES[not is_positive], "denied", text)
    for word in "好", *_VERDICTS[1].split():
        yield Row(f"沒有不{word}", SIDES[1], "denied", word)


def contrast_rows() -> Iterator[Row]:
    """In `tasty it is, but too dear`, the verdict is what follows the turn."""
    pick = random.Random(0).choice
    for number in range(CONTRASTS):
        is_hokkien, is_positive = divmod(number % 4, 2)
        verdicts = _HOKKIEN_VERDICTS if is_hokkien else _VERDICTS
        granted = pick(_CONCESSIONS[is_hokkien]).format(pick(verdicts[not is_positive].split()))
        verdict = pick(_STRESSES[is_hokkien][is_positive]) + pick(verdicts[is_positive].split())
        text = granted + pick(["，", ""]) + pick(_TURNS[is_hokkien]) + verdict
        yield Row(text, SIDES[is_positive], "contrasts", text)


def word_rows(lexicon: Mapping[str, float]) -> Iterator[Row]:
    """Each word of the bundled lexicon, and the commonest words that take no side."""
    for one in bundled("lexicon"):
        yield Row(one["han"], SIDES[int(one["polarity"]) > 0], "words", one["han"])
    plain = [poj.han_form(word) for word, score in lexicon.items() if abs(score) < 0.03]
    longer = [word for word in plain if len(word) > 1][:PLAIN_WORDS]
    yield from (Row(word, NEUTRAL, "words", word) for word in longer)


def swapped_rows(rows: list[Row]) -> Iterator[Row]:
    """Put other words in the clauses, so that the word decides and not the phrasing round it."""
    lexicon = canonical_scores(bundled_lexicon(), _WORDS)
    frames, pick = list(_frames(rows, lexicon)), random.Random(0).choice
    longer = {word: score for word, score in lexicon.items() if "-" in word}
    pools = [[word for word, score in longer.items() if (score > 0) == side] for side in (0, 1)]
    for number in range(SWAPS):
        (before, after, is_negated), is_positive = pick(frames), number % 2
        text = " ".join([*before, pick(pools[is_positive]), *after])
        yield Row(text, SIDES[is_positive != is_negated], "swapped", text)


def _frames(rows: list[Row], lexicon: Mapping[str, float]) -> Iterator[Frame]:
    kept = [row for row in rows if row.source in ("remarks", "clauses") and row.label in SIDES]
    clauses = [(one, row.label) for row in kept for one in re.findall("[^,.;:!?，。]+", row.text)]
    tokens = _WORDS.tokenize_all(clause for clause, _ in clauses)
    for words, (_, label) in zip(tokens, clauses, strict=True):
        places = [place for place, word in enumerate(words) if word in lexicon]
        if len(places) == 1 and len(words) > 1:
            before, (word, *after) = words[: places[0]], words[places[0] :]
            is_negated = sum(one in NEGATORS for one in "-".join(before).split("-")) % 2 == 1
            if SIDES[(lexicon[word] > 0) != is_negated] == label:
                yield Frame(before, after, is_negated)
