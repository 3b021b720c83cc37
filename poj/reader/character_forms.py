"""Bring the signs that stand for Han characters to those characters, keeping the text's length."""

from __future__ import annotations

import re
import unicodedata

from poj.orthography.scan import HAN
from poj.reader.codes import ANY_SYLLABLE, HYPHEN, TAIL

# Unicode's equivalent ideograph for each radical from U+2E80 on. The first is a repeat mark.
_RADICALS = (
    "々厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑𫜹忄心扌攵⺚旡日月歺母民氵氺灬爫爫丬牛犭王𤴔目示礻𥫗"
    "糹纟罓罒㓁冗𦉫羊𦍌𦍋耂肀聿肉𦥑艹艹艹虎衤覀西见角𧢲讠贝𧾷车辶辶辶邑钅長镸长门𨸏阝雨青韦页风飞"
    "食𩙿飠饣𩠐马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟"
)
_FIRST_RADICAL = 0x2E80
# Characters that few fonts had, which writers therefore describe by their parts.
_DESCRIBED = {
    "⿸疒哥": "𰣻", "⿰亻因": "𪜶", "⿰𧾷百": "𬦰", "⿰足百": "𬦰", "⿰勿會": "𣍐", "⿱勿會": "𣍐",
    "⿰勿愛": "嫑", "⿺辶日": "𨑨", "⿱敖力": "𠢕", "⿱毛灬": "𤆬", "⿰禾黑": "䆀", "⿰女間": "𡢃",
}  # fmt: skip
_WORD_JOINER = "\u2060"

_NUMERALS = "〇一二三四五六七八九十百千"
_LOOK_ALIKE = "\u2e80-\u2fdf\u303b\uf900-\ufad9\U0002f800-\U0002fa1d"
_ZEROS = "○◯OＯ0０"
# The pattern starts with one class of characters, so that searching for it is fast.
_STAND_IN = re.compile(
    f"[{_LOOK_ALIKE}⿰-⿻{_ZEROS}](?:(?<=[{_LOOK_ALIKE}])|(?<=[⿰-⿻])[{HAN}]{{2}}"
    f"|(?<=[{_NUMERALS}][{_ZEROS}])[{_ZEROS}]{{0,2}}(?=[{_NUMERALS}年])"
    f"|(?<=[{_NUMERALS}][○◯])[○◯]{{0,2}}|(?<=[○◯])(?=[〇一二三四五六七八九]))"
)
# Left for `re` to compile when it is needed, as a class of all characters takes milliseconds.
_REPEATS = f"([{HAN}](?<!々))?([{HAN}{ANY_SYLLABLE}](?<!々))({TAIL}*+{HYPHEN}?)(々+)"


def with_plain_characters(text: str) -> str:
    return _STAND_IN.sub(_plain, text)


def _plain(match: re.Match[str]) -> str:
    found = match[0]
    if found[0] in _ZEROS:
        return "〇" * len(found)
    if len(found) > 1:
        parts = found[0] + with_plain_characters(found[1:])
        return _DESCRIBED.get(parts, parts).ljust(len(found), _WORD_JOINER)
    if 0 <= ord(found) - _FIRST_RADICAL < len(_RADICALS):
        return _RADICALS[ord(found) - _FIRST_RADICAL]
    return "々" if found == "〻" else unicodedata.normalize("NFKC", found)


def with_repeats_written(coded: str) -> str:
    """Write out the repeat mark. Two of them repeat two characters, as in 一步々々."""
    return re.sub(_REPEATS, _repeated, coded) if "々" in coded else coded


def _repeated(match: re.Match[str]) -> str:
    before, last, between, marks = match.groups("")
    repeated = before + last if before and len(marks) == 2 and not between else last * len(marks)
    return before + last + between + repeated
