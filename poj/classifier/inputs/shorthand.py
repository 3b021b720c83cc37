"""Spell out the verdicts that reviewers abbreviate: star ratings, marks out of ten, OK and NG.

N-grams cannot count stars, and `ok` and `ng` are also Hokkien syllables.
"""

from __future__ import annotations

import re

from poj.orthography.scan import HAN

_STARS = [f" {number}顆星 " for number in "零一兩三四五"]
_WORDS = {"ok": "okay", "ng": "bad"}
_FULL, _EMPTY = "★⭐🌟✭♥❤🌕", "☆✩♡🤍🌑"
_HINT = re.compile(f"[{_FULL}{_EMPTY}/／星]|[Oo][Kk]|NG|[Ss]tar")
_NUMBER = r"(?<![\d./／:-])(\d{1,3}(?:\.\d)?) ?"
_STAR = r"(?:[顆粒個个]?[★⭐🌟星]\ufe0f?(?![期級座巴球光空星洲])|[Ss]tars?\b)"
_COUNT = re.compile(rf"{_NUMBER}(?:[/／] ?(5|10) ?)?{_STAR}")
# A guide's stars are an honour, and not the writer's verdict.
_GUIDE = "米其林|米芝[蓮莲]|[Mm]ichelin"
_HONOUR = rf"(?:(?<![\d.])[1-3１-３]|[一二兩两三]) ?{_STAR}"
_AWARD = re.compile(rf"({_GUIDE})(?:指南|評鑑)?的? ?{_HONOUR}|(?<![給给予]){_HONOUR}的?({_GUIDE})")
_FRACTION = re.compile(
    rf"{_NUMBER}[/／] ?(5|10|100)(分(?![鐘鍾])|(?= *(?:$|[^\w ./／:~-]|\.(?!\d))))"
)
# What comes before a date or a share, such as 3/10, or before the next date of a list.
_NO_MARK = re.compile(
    r"(?:[是到至在佇於從自剩賰有的期間限日休去訪~～]|(?<!起)來|\d、|\b(?:sī|kàu|tī))[ :：]*$"
)
_ROW = re.compile(f"(?:[{_FULL}{_EMPTY}]\ufe0f? ?)+")
# In lower case, `ok` is the syllable unless it stands among characters. 卡拉OK is karaoke.
_ABBREVIATION = re.compile(
    rf"(?<![^\W{HAN}])(?<![-拉])(?:OK|NG|(?:(?<=[{HAN}])|(?<=[{HAN}] ))[Oo]k|[Oo]k(?= ?[{HAN}]))"
    rf"(?![^\W{HAN}]|[-\u0300-\u036f繃蹦]|超商|便利)"
)


def spelled_out(text: str) -> str:
    """Write each rating as a number of stars out of five, and each abbreviation as a word.

    The stars of 米其林一星 are no rating, and are dropped.

    >>> [spelled_out(one).split() for one in ("★★☆☆☆", "劇情 9/10", "3/10開幕", "無OK")]
    [['兩顆星'], ['劇情', '五顆星'], ['3/10開幕'], ['無okay']]
    """
    if not _HINT.search(text):
        return text
    text = _AWARD.sub(r"\1\2", text)
    text = _COUNT.sub(lambda found: _stars(found, float(found[1]), int(found[2] or 5)), text)
    text = _ROW.sub(_row, _FRACTION.sub(_fraction, text))
    return _ABBREVIATION.sub(lambda found: _WORDS[found[0].lower()], text)


def _stars(found: re.Match[str], marks: float, most: int) -> str:
    return _STARS[int(5 * marks / most + 0.5)] if marks <= most else found[0]


def _fraction(found: re.Match[str]) -> str:
    before = found.string[max(0, found.start() - 8) : found.start()]
    opens_text = not found.start() and found.end() < len(found.string) - 1
    if not found[3] and (opens_text or _NO_MARK.search(before)):
        return found[0]
    return _stars(found, float(found[1]), int(found[2]))


def _row(found: re.Match[str]) -> str:
    """A row is a rating if it shows its scale, is long, or stands alone. Others are ornaments."""
    signs = [sign for sign in found[0] if sign in _FULL + _EMPTY]
    full = sum(sign in _FULL for sign in signs)
    shows_scale = len(signs) in (5, 10) and full < len(signs) and set(signs[:full]) <= set(_FULL)
    if shows_scale and (full or found.string.strip() == "☆" * 5):
        return _stars(found, full, len(signs))
    is_alone = found.string[max(0, found.start() - 2) : found.start()].rstrip()[-1:] in ":：給予"
    is_alone &= found.string[found.end() : found.end() + 1] in "\n,.，。"
    is_rating = set(signs) <= set("★⭐🌟") and (is_alone or full > 3)
    return _stars(found, full, 5) if is_rating else found[0]
