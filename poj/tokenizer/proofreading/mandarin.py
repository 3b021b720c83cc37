"""Find Mandarin's everyday words in Hokkien sentences."""

from __future__ import annotations

import re
from collections.abc import Iterator

import numpy as np

from poj.orthography.problems import Finding
from poj.reader import units as unit
from poj.reader.language import language_probabilities, text_probabilities
from poj.reader.units import Array, points_of, text_of
from poj.tokenizer.proofreading.draft import Draft
from poj.tokenizer.variants import Span

# Model-written: each word, then the Hokkien for it. It leaves out what is good Hokkien too, such
# as 可以, 時候, 東西 (east and west) and 了.
_TABLE = """
    我們 阮 咱, 咱們 咱, 你們 恁, 妳們 恁, 您們 恁, 他們 𪜶, 她們 𪜶, 它們 𪜶, 他 伊, 她 伊, 它 伊,
    牠 伊, 妳 你, 人們 人, 很 真, 很多 真濟, 很快 真緊, 嗎 無 毋, 吧 啦 乎, 沒 無 未, 沒有 無,
    還沒 猶未, 還沒有 猶未, 還是 猶是 抑是, 還有 閣有 猶有, 還要 閣欲 閣愛, 不是 毋是, 不要 莫 無愛,
    不會 袂 袂曉, 不可以 袂使, 不用 免, 不知道 毋知影, 不好 毋好 無好, 不錯 袂䆀, 不敢 毋敢,
    不想 無想欲, 什麼 啥物, 甚麼 啥物, 為什麼 為啥物, 為甚麼 為啥物, 什麼時候 啥物時陣,
    怎麼 按怎 哪會, 怎麼樣 按怎, 怎麼辦 欲按怎, 這麼 遮爾, 那麼 遐爾, 多麼 偌爾, 那樣 按呢,
    這裡 遮, 這裏 遮, 這兒 遮, 那裡 遐 佗位, 那裏 遐 佗位, 那兒 遐, 那邊 彼爿, 哪裡 佗位, 哪裏 佗位,
    哪兒 佗位, 哪個 佗一个, 那個 彼个, 那些 遐的, 這些 遮的, 一些 一寡, 有些 有的 有淡薄仔,
    一起 做伙, 今天 今仔日, 明天 明仔載, 昨天 昨昏, 每天 逐工, 早上 早起, 晚上 暗時, 剛才 拄才,
    剛剛 拄才 拄拄, 知道 知影, 喜歡 佮意, 覺得 感覺, 睡覺 睏, 回家 轉去, 回來 轉來, 回去 轉去,
    吃飯 食飯, 好吃 好食, 說話 講話, 下雨 落雨, 漂亮 媠, 謝謝 多謝, 孩子 囡仔, 小孩 囡仔,
    小孩子 囡仔, 給 予 共, 裡面 內底, 家裡 厝裡, 心裡 心內, 不能 袂當, 不然 無, 不夠 無夠,
    眼睛 目睭, 眼淚 目屎, 肚子 腹肚, 衣服 衫, 兒子 後生, 女兒 查某囝, 椅子 椅仔, 車子 車, 名字 名,
    不怕 毋驚, 吃 食, 臉 面, 懂 捌
"""
HOKKIEN_FOR = {word: meant for word, *meant in map(str.split, _TABLE.split(","))}

_FIRST = re.compile(f"[{''.join({word[0] for word in HOKKIEN_FOR})}]")
_LONGEST = max(map(len, HOKKIEN_FOR))
_IN_NO_WORD = "很她妳牠"  # so the segmenter's word round one means nothing
_QUOTED = re.compile('「[^「」\n]*」|『[^『』\n]*』|“[^“”\n]*”|"[^"\n]*"|[(（][^()（）\n]*[)）]')
# The more of a text is Hokkien, the less sure of that a line need be. A short text says little.
_SHARES, _NEEDED, _PRIOR_UNITS = (0.15, 0.35, 0.6, 0.75), (0.99, 0.65, 0.65, 0.4), 20
_NEEDED_IN_QUOTES, _MANDARIN_CLAUSE = 0.9, 0.8
_REACH = 30


def mandarin_spans(draft: Draft) -> Iterator[Span]:
    """Yield the table's words, unless the reader found that they are there for their sound."""
    units, written, done = draft.units, text_of(draft.units.written), 0
    is_edge = units.links == unit.BREAK
    for first in map(re.Match.start, _FIRST.finditer(written)):
        for end in range(min(first + _LONGEST, len(written) - 1), first, -1):
            word = written[first:end]
            if first < done or word not in HOKKIEN_FOR or not draft.is_open[first:end].all():
                continue
            is_word = (is_edge[first] and is_edge[end]) or word in _IN_NO_WORD
            read_as = chr(units.standard[first])
            is_by_ear = len(word) == 1 and read_as not in (word, *HOKKIEN_FOR[word])
            if is_word and not is_by_ear and draft.source(first, end) == word:
                yield first, (done := end)


def mandarin_finding(draft: Draft, first: int, end: int) -> Finding:
    """One character may have a literary use, so it is mended only if the reader agrees."""
    word, read_as = draft.source(first, end), text_of(draft.units.standard[first:end])
    is_read = read_as in HOKKIEN_FOR[word]
    meant = [read_as] if is_read else HOKKIEN_FOR[word]
    is_clear = len(meant) == 1 and (is_read or len(word) > 1 or word in _IN_NO_WORD)
    return draft.finding(first, end, "mandarin-word", meant, is_clear)


def among_hokkien(draft: Draft, spans: list[Span]) -> Array:
    """Judge each word's line or quotation, and its clause, without any of these words."""
    points = points_of(draft.text).copy()
    for first, end in spans:
        points[draft.units.starts[first] : draft.analysis.ends[end - 1]] = ord(" ")
    firsts = [first for first, _ in spans]
    rest, starts = text_of(points), draft.units.starts[firsts]
    kinds, breaks = draft.units.kinds, draft.units.starts[draft.units.kinds == unit.NEWLINE]
    quotes = np.array([found.span() for found in _QUOTED.finditer(rest)], np.intp).ravel()
    is_quoted = quotes.searchsorted(starts, "right") % 2 == 1
    wide = _stretches(np.union1d(breaks, quotes - 1), starts, _REACH * 4)
    narrow = _stretches(draft.units.starts[kinds <= unit.SIGN], starts, _REACH)
    stretches = [rest[at] for at in wide + narrow]
    chances = text_probabilities(stretches, draft.stages, draft.tokenizer.analyze)
    by_line = language_probabilities(draft.analysis)[:, 0]
    needed = np.interp(_hokkien_share(draft, by_line), _SHARES, _NEEDED)
    hokkien, mandarin, other = chances[: len(wide)].T
    is_hokkien = hokkien > np.maximum(needed, _NEEDED_IN_QUOTES * is_quoted) * (hokkien + mandarin)
    is_hokkien &= other < hokkien
    is_hokkien |= ~is_quoted & (by_line[draft.lines[firsts]] > max(needed, 0.5))
    among: Array = is_hokkien & (chances[len(wide) :, 1] < _MANDARIN_CLAUSE)
    return among


def _stretches(edges: Array, offsets: Array, reach: int) -> list[slice]:
    after = edges.searchsorted(offsets)
    starts = np.maximum(edges[after - 1] + 1, offsets - reach)
    return list(map(slice, starts.tolist(), np.minimum(edges[after], offsets + reach).tolist()))


def _hokkien_share(draft: Draft, by_line: Array) -> float:
    sizes = np.bincount(draft.lines, draft.units.kinds >= unit.HAN)
    return float((by_line @ sizes + _PRIOR_UNITS / 2) / (sizes.sum() + _PRIOR_UNITS))
