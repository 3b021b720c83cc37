"""Say numbers that are written in digits. Readings are in Tâi-lô."""

from __future__ import annotations

import re
from functools import lru_cache

_COUNTING = ("lîng", "tsi̍t", "nn̄g", "sann", "sì", "gōo", "la̍k", "tshit", "peh", "káu")
_ORDERING = ("khòng", "it", "jī", *_COUNTING[3:])
_NAMING = ("khòng", "it", "jī", "sam", "sù", "ngóo", "lio̍k", "tshit", "pat", "kiú")
_PLACES = ((1000, "tshing"), (100, "pah"))
_MYRIADS = ((10**12, "tiāu"), (10**8, "ik"), (10**4, "bān"))
_LONGEST_COUNT = 16
DIGITS = "〇零空一二兩三四五六七八九"
NUMERALS = DIGITS + "十百千萬億兆"
_SCALES = {"百": "pah", "千": "tshing", "萬": "bān", "億": "ik"}
# What is said before an amount, and after it.
_CURRENCIES = {"NT$": ("sin-tâi-phiò", "khoo"), "US$": ("bí-kim", "khoo"), "$": ("", "khoo")}
_UNITS = {
    **dict.fromkeys(("°C", "℃", "°"), ("", "tōo")),
    **dict.fromkeys(("°F", "℉"), ("huâ-sī", "tōo")),
    "km": ("", "kong-lí"),
    "cm": ("", "kong-hun"),
    "mm": ("", "kong-lî"),
    "kg": ("", "kong-kin"),
    "m": ("", "kong-tshioh"),
    "g": ("", "kong-khik"),
}
# Each part of the day, by the hour before which it ends.
_DAY_PARTS = {5: "puànn-mê", 12: "tsá-khí", 13: "tiong-tàu", 18: "ē-poo", 24: "àm-sî"}
_OTHER_WORDS = {
    "十百千萬億兆之到加": "tsa̍p pah tshing bān ik tiāu tsi kàu ka",
    "年月號點分秒": "nî gue̍h hō tiám hun bió",
    "新臺票美金箍度華氏下": "sin tâi phiò bí kim khoo tōo huâ sī hā",
    "公里釐斤尺克": "kong lí lî kin tshioh khik",
    "半暝早起中晝下晡暗時": "puànn mê tsá khí tiong tàu ē poo àm sî",
}
# The character of each syllable in a reading, by which an accent knows it.
CHARACTERS = {
    **dict(zip(" ".join(_OTHER_WORDS.values()).split(), "".join(_OTHER_WORDS), strict=True)),
    **dict(zip(_COUNTING, "零一兩三四五六七八九", strict=True)),
    **dict(zip(_NAMING, "空一二三四五六七八九", strict=True)),
}

_AMOUNT = r"(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
_TIME = r"(?:[01０１]?\d|[2２][0-4０-４])(?:[:：][0-5０-５]\d){1,2}"
_DASH = "[-~～–]"
_WORD_END = r"(?![A-Za-z\d²³À-ɏ\u0300-\u036f]|-[A-Za-z]|/(?!\d))"
_HALF = rf"(?i:[ap]m|[ap]\.m\.){_WORD_END}"
_HOUR = r"(?:1[0-2]|[1-9])"
_CLOCK = rf"{_TIME}(?:[ ]?{_HALF})?|{_HOUR}(?:{_HALF}|[ ](?![Aa]m){_HALF})"  # `am` is a word.
# A dash is a minus only before degrees, or before a range of them.
_MINUS = r"[-−](?=[\d.]{1,6}(?:[-~～–到至][-−]?[\d.]{1,6})?(?:[ ]?[°℃℉度]|\Z))"
NUMBER = re.compile(
    rf"""
      (?P<phone> (?: \+\d{{1,3}}[- ]?\d{{1,4}} | \(0\d{{1,3}}\) | 0\d{{1,3}} )
                 (?:[- ]?\d{{3,4}}){{2}} (?!\d) )
    | (?P<year>\d{{3,4}}) (?P<sign>[-/.]) (?P<month>0?[1-9]|1[0-2]) (?P=sign)
      (?P<day>[12]\d|3[01]|0?[1-9]) (?!\d|\.\d)
    | (?P<version> \d+ (?:\.\d+){{2,}} )
    | (?<![\d:：]) (?P<time>{_CLOCK} | {_HOUR}(?={_DASH}{_HOUR}{_HALF}))
      (?:{_DASH}(?P<until>{_CLOCK}))? (?![:：]?\d)
    | (?: (?<![A-Za-z]) (?P<currency>(?:NT|US)?[$＄]) [ ]?
        | (?<![-\dA-Za-zÀ-ɏ\u0300-\u036f℃℉°度第下]) (?P<minus>{_MINUS}) )?
      (?P<amount>{_AMOUNT}) (?: (?P<dash>{_DASH}) (?P<upper_minus>{_MINUS})? (?P<upper>{_AMOUNT}) )?
      (?(currency) (?P<scales>(?:[百千萬億]+(?:{_AMOUNT})?)*)
      | (?: (?P<percent>[ ]?[%％]) | (?P<unit> [ ]?(?:°[CF]?|[℃℉]|[kcm]m|kg) | [mg] )
            {_WORD_END} )? )
    """.replace(r"\.", "[.．]"),
    re.VERBOSE,
)
# A number may begin with one of these, a few characters before its first digit.
LEAD = re.compile(r"(?:(?:NT|US)?[$＄] ?|[-−(+])\Z")
_ORDER_BEFORE = re.compile(
    "(?:第|(?<![當最起])初|(?<![崇參祭拜])拜|星期|民國|西元|公元|編號|分之)$"
)
_ORDER_AFTER = re.compile("月(?!日)|號|樓|年級|年仔|分之")
# The last digit of 1萬2 or 3尺2 stands for the next place down, and counts nothing.
_SHORT_FORM = re.compile(rf"[\d{NUMERALS}](?:[十百千萬億空零]|(?P<measure>[丈尺米箍斤]))$")
_EVENT = re.compile(
    "事[件變]|公園|紀念|和平|大?地[動震]|[水風]災|[砲炮]戰|學運|運動(?![員會])|受難|連假"
)
_MONTH_AND_DAY = re.compile(r"(?:1[0-2]|[1-9])(?:[12]\d|3[01]|0?[1-9])")
_NO_TIME_BEFORE = re.compile("(?:比[數分例]|福音|[書記篇傳錄])[是:：]?$")
_DAY_PART_BEFORE = re.compile("(?:[早暗暝晡晝午晚晨夜]|早起|暗時|[暗晡早]仔) ?$")
_ADDRESS = re.compile("[路街道段巷][段巷弄]")
_PHONE_BEFORE = re.compile("(?:電話|號碼|手機仔?|專線|分機|敲|撥)[是:：]?$")
_YEAR = re.compile(r"(?!.[0０]{3})(?:[1１]\d|[2２][01０１])\d\d")  # 2000 is said as a count.
_FOUR_DIGITS = re.compile(r"\d{4}")
_PLAIN = str.maketrans("０１２３４５６７８９．", "0123456789.", ",")


def read_numbers(text: str, before: str = "", after: str = "") -> str:
    """Replace the numbers in a short stretch of text with their readings.

    Args:
        text: digits, with the signs between them.
        before: the characters that come before it, which may show an ordinal or a phone number.
        after: those that follow it, which may show an ordinal or a year.

    >>> read_numbers("2", after="个"), read_numbers("2", before="第"), read_numbers("2.5%")
    ('nn̄g', 'jī', 'pah-hun-tsi jī tiám ngóo')
    """
    return NUMBER.sub(lambda found: _read(found, before, after), text)


def _read(found: re.Match[str], before: str, after: str) -> str:
    if found["version"]:
        return " tiám ".join(_amount(part, True) for part in re.split("[.．]", found[0]))
    if found["year"]:
        month, day = (_count(int(found[name]), True) for name in ("month", "day"))
        return f"{_year(found['year'])} nî {month} gue̍h {day} hō"
    if found["phone"] or _is_local_phone(found[0], before, after):
        groups = " ".join(map(_name, re.findall(r"\d+", found[0])))
        return "ka " + groups if found[0].startswith("+") else groups
    if found["time"]:
        return _times([*filter(None, found.group("time", "until"))], before, after)
    return _measured(found, before, after)


def _measured(found: re.Match[str], before: str, after: str) -> str:
    """Read an amount with its currency or its unit, if it has one."""
    reading = _amounts(found, before, after)
    if found["currency"]:
        first, last = _CURRENCIES[found["currency"].replace("＄", "$")]
        parts = re.findall("[百千萬億]|[^百千萬億]+", found["scales"])
        for number, part in enumerate(parts, 1):  # A digit at the end is a short form: $1萬2.
            reading += " " + (_SCALES.get(part) or _amount(part, number == len(parts)))
        last = "" if after.startswith(("箍", "元", "圓", "塊")) else last
    else:
        first, last = _UNITS[found["unit"].strip()] if found["unit"] else ("", "")
    return " ".join(filter(None, [first, reading, last]))


def _times(clocks: list[str], before: str, after: str) -> str:
    """Read one time or a range. `am` and `pm` are said first, as a part of the day."""
    readings: list[str] = []
    said = ""
    for clock in clocks:
        time = clock.rstrip("AaPpMm.． ")
        half = clock[len(time) :].strip()[:1].lower()
        hour = int(re.split("[:：]", time)[0])
        hour = hour if hour > 12 else hour % 12 + 12 * (half == "p")
        part = next(name for end, name in _DAY_PARTS.items() if hour % 24 < end) if half else ""
        is_said = part == said if readings else _DAY_PART_BEFORE.search(before)
        readings.append(f"{'' if is_said else part} {_time(time, before, after)}".strip())
        said = part
    return " kàu ".join(readings)


def _time(written: str, before: str, after: str) -> str:
    """A score or a verse keeps its colon."""
    parts = re.split("([:：])", written)
    if _NO_TIME_BEFORE.search(before):
        return "".join(_count(int(part), True) if part.isdigit() else part for part in parts)
    hour, *rest = map(int, parts[::2])
    words = [_count(hour, hour == 0), "tiám"]
    for value, name in zip(rest, ("hun", "bió"), strict=False):
        words += [*["khòng"] * (value < 10), _count(value, True), name] if value else []
    return " ".join(words[:-1] if after.startswith(CHARACTERS[words[-1]]) else words)


def _amounts(found: re.Match[str], before: str, after: str) -> str:
    amounts = [*filter(None, found.group("amount", "upper"))]
    values = [float(one.translate(_PLAIN)) for one in amounts]
    link = " kàu " if values[0] < values[-1] else f" {found['dash']} "
    if any(signs := found.group("minus", "upper_minus")):
        signed = zip(signs, amounts, strict=False)
        return " kàu ".join("lîng-hā " * bool(sign) + _amount(one, False) for sign, one in signed)
    if found["currency"] or found["unit"]:
        return link.join(_amount(one, False) for one in amounts)
    if not found["percent"]:
        return link.join(_in_context(amounts, before, after))
    if values == [100]:
        return "pah-hun-tsi-pah"
    return "pah-hun-tsi " + link.join(_amount(one, True) for one in amounts)


def _in_context(amounts: list[str], before: str, after: str) -> list[str]:
    """Read one amount, or the two ends of a range."""
    is_span = len(amounts) > 1 and not after[:1].isalpha() and not amounts[0].endswith("00")
    years = after.startswith("年") or before.endswith(("西元", "公元")) or is_span
    if years and any(map(_YEAR.fullmatch, amounts)) and all(map(_FOUR_DIGITS.fullmatch, amounts)):
        return [*map(_year, amounts)]
    if _EVENT.match(after) and _MONTH_AND_DAY.fullmatch("-".join(amounts).translate(_PLAIN)):
        return [*map(_name, amounts)]
    day = before.endswith("月") and after.startswith("日")
    is_address = _ADDRESS.fullmatch(before[-1:] + after[:1])
    ordinal = bool(day or is_address or _ORDER_BEFORE.search(before) or _ORDER_AFTER.match(after))
    if (short := _SHORT_FORM.search(before)) and not after.startswith(tuple(_SCALES)):
        ordinal |= not (short["measure"] and after[:1].isalpha())
    ordinal |= after.startswith("十")
    if day or after.startswith(("月", "號")):  # 03月 is the third month, not a code.
        amounts = [str(int(one)) if len(one) == 2 else one for one in amounts]
    return [_amount(one, ordinal) for one in amounts]


def _is_local_phone(written: str, before: str, after: str) -> bool:
    """A number without an area code is known by the words before it, or by its shape."""
    if _PHONE_BEFORE.search(before) and re.fullmatch(r"\d{3,}(?:-\d+)?", written):
        return not after.startswith(("擺", "通", "个", "支", "箍", "元", "萬"))
    shaped = re.fullmatch(r"(\d{3,4})-(\d{4})", written)
    return bool(
        shaped and not any(_YEAR.fullmatch(one) or one.endswith("00") for one in shaped.groups())
    )


def _year(digits: str) -> str:
    return _name(digits) if _YEAR.fullmatch(digits) else _count(int(digits), True)


@lru_cache(maxsize=4096)
def _amount(written: str, ordinal: bool) -> str:
    whole, _, fraction = written.translate(_PLAIN).partition(".")
    if len(whole) > _LONGEST_COUNT or (len(whole) > 1 and int(whole[0]) == 0):
        reading = _name(whole)
    else:
        reading = _count(int(whole), ordinal or bool(fraction))
    return f"{reading} tiám {_name(fraction)}" if fraction else reading


def _name(digits: str) -> str:
    """Say digits one by one, in their literary readings."""
    return "-".join(_NAMING[int(digit)] for digit in digits)


def _count(value: int, ordinal: bool = False) -> str:
    """1 and 2 are `tsi̍t` and `nn̄g` when they count things or hundreds, and else `it` and `jī`."""
    if value < 10:
        return (_ORDERING if ordinal else _COUNTING)[value]
    for size, name in _MYRIADS + _PLACES:
        if value >= size:
            many, rest = divmod(value, size)
            words = [f"{_count(many)}-{name}"]
            words += ["khòng"] * (0 < rest < size // 10) + [_count(rest, True)] * (rest > 0)
            return " ".join(words)
    tens, ones = divmod(value, 10)
    return "-".join([_ORDERING[tens]] * (tens > 1) + ["tsa̍p"] + [_ORDERING[ones]] * (ones > 0))
