"""Weak supervision: sentences that people wrote, labelled by rule."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Mapping

from poj.features.words import NEGATORS
from poj.tokenizer import LEMMATIZER
from scripts.reviews.row import NEUTRAL, SIDES, Row, bundled
from scripts.reviews.sentences import Sentence

# How many plain sentences each corpus gives, at most.
PLAIN_SENTENCES = {"hanlo": 14_000, "ungian-2009": 4000, "icorpus": 2500, "cc0-mandarin": 1500}
NARRATING_CLAUSES = 3000
# A word's polarity is slight below the first, and clear from the second.
_SLIGHT, _CLEAR = 0.4, 0.75
_DEGREES = {"tsin", "tsiânn", "tsiok", "ū-kàu", "si̍t-tsāi", "tsin-tsiànn", "siunn", "hui-siông"}
# A sentence with a word of degree or a simile may hold an opinion that the lexicon misses.
_MAY_JUDGE = re.compile("[真誠足傷太很超蠻滿挺最讚爛差棒]|有夠|實在|非常|[遮遐這那][爾麼]|袂輸")
# Clauses that say what was ordered, where the place is, or when the writer came and with whom.
_NARRATES = re.compile(
    "^(?:我們?|今天|這次|當天|另外|朋友|還|又|也)*(?:[加單]?點了|點的是|外帶了|買了|選了|叫了)"
    "|^(?:位於|位在|鄰近|靠近|附有|[跟和與帶陪](?:朋友|家人|同事|小孩))"
    "|[來去](?:用餐|聚餐|慶生|吃飯|吃看看)$|(?:附近|旁邊|對面|巷弄[內裡]|出口)$"
)
_MAY_RATE = re.compile(
    "[好壞愛不沒都卻竟才只就再等錯少推難美怪髒臉肚吐]|居然|結果|適合|方便|有.*味"
)


def guessed_rows(sentences: list[Sentence], lexicon: Mapping[str, float]) -> Iterator[Row]:
    """Opinions come from the same corpora as plain sentences, so that style tells nothing."""
    short = [one for one in _unlabelled(sentences) if 5 <= len(one.text) <= 40]
    random.Random(0).shuffle(short)
    room = dict(PLAIN_SENTENCES)
    for one, words in zip(short, LEMMATIZER.tokenize_all(one.text for one in short), strict=True):
        scores = [lexicon.get(word, 0) for word in words]
        if side := _stressed_side(words, scores):
            yield Row(one.text, side, "guessed", one.text)
        elif room.get(one.source) and _is_plain(one.text, scores):
            room[one.source] -= 1
            yield Row(one.text, NEUTRAL, "plain", one.text)


def _is_plain(text: str, scores: list[float]) -> bool:
    return all(abs(score) < _SLIGHT for score in scores) and not _MAY_JUDGE.search(text)


def _stressed_side(words: list[str], scores: list[float]) -> str | None:
    """The side of a clear word after a word of degree, if nothing denies or opposes it."""
    signs = {score > 0 for score in scores if abs(score) >= _SLIGHT}
    pairs = zip(words, scores[1:], strict=False)
    is_stressed = any(before in _DEGREES and abs(score) >= _CLEAR for before, score in pairs)
    is_clear = is_stressed and len(signs) == 1 and NEGATORS.isdisjoint(words)
    return SIDES[signs.pop()] if is_clear else None


def narrating_rows(clauses: list[Sentence]) -> Iterator[Row]:
    """A review's stars are no verdict on its plain clauses, which would otherwise inherit them."""
    texts = [one.text for one in _unlabelled(clauses) if _NARRATES.search(one.text)]
    texts = [text for text in texts if not (_MAY_JUDGE.search(text) or _MAY_RATE.search(text))]
    chosen = random.Random(0).sample(texts, min(NARRATING_CLAUSES, len(texts)))
    return (Row(text, NEUTRAL, "plain", text) for text in chosen)


def _unlabelled(sentences: list[Sentence]) -> list[Sentence]:
    labelled = {one["checksum"] for one in bundled("labels")}
    return [one for one in sentences if one.checksum not in labelled]
