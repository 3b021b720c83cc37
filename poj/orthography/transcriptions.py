"""Read Zhuyin and TLPA, by rewriting them as Tâi-lô with digits.

Neither is safe to read everywhere: Mandarin is written in Zhuyin too, and TLPA's `ch` is POJ's
`chh`. So a line is read when the user names its system, or when it can be nothing else.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache

from poj._utils.cache import Memo
from poj.orthography import tables
from poj.orthography.case import match_case
from poj.orthography.scan import HAN, Part
from poj.orthography.syllable import PARSED, Syllable, spell
from poj.orthography.systems import SCHEMES, Readable, require_readable

_ZHUYIN = SCHEMES["zhuyin"]
_LETTER, _SIGN = "ㄅ-ㄯㆠ-ㆿ", "".join(_ZHUYIN.tones.values()) + "\u0323\u0307\u030d\u0358"
_INITIAL = "".join([*_ZHUYIN.initials.values(), *_ZHUYIN.palatals.values()])
# The character 一 is typed for ㄧ. It is the letter inside a syllable, or alone among syllables.
_YI = (
    f"[一丨](?:(?<=[{_INITIAL}ㄨ˙].)(?<![ㆴ-ㆷㆻ]˙.)|(?=[{_LETTER}{_SIGN}])(?![{_INITIAL}ㆤ˙])"
    f"|(?<![{HAN}].)(?:(?=[ -][{_LETTER}])|(?<=[{_LETTER}{_SIGN}][ -].)(?![{HAN}])))"
)
# Left for `re` to compile when it is needed, as a class of all characters takes milliseconds.
_ZHUYIN_RUN = f"(˙?(?:[{_LETTER}]|{_YI})(?:[{_LETTER}{_SIGN}]|{_YI})*+)"
# A dot before a syllable is the neutral tone, or else tone 8 written in the same place.
_DOT = "˙"
_CHECKED_PARTICLES = {"ah", "eh", "ooh", "lah", "leh", "looh", "neh", "nih", "mah", "honnh", "tit"}
_NOT_MANDARIN = re.compile("[ㆠ-ㆷㆻ˪˫ㄫ]")
_ZHUYIN_VARIANTS = str.maketrans("ㆻ\u0307\u030d\u0358ㄛㆳ一丨", "ㆶ˙˙˙ㄜㆪㄧㄧ")
_TONE_OF_SIGN = {sign: tone for tone, sign in _ZHUYIN.tones.items()}
_ALPHANUMERIC = re.compile("[0-9０-９A-Za-z\u00c0-\u036f]")
_LONGEST_ZHUYIN = 5
_TLPA_MAJORITY = 2  # In TLPA, lines with `c` far outnumber those with only `ch`.

# A syllable that may begin with an affricate, or else an address, which is to stay whole.
_AFFRICATE = re.compile(
    "((?:https?://|www\\.|@)[!-~]*+|(?<![^\\W\\d_\u2e80-\U0003ffff])"
    "[CcZz][A-Za-z]*+[1-9]?+(?![\u00c0-\u036f]|[\\w.]{0,64}@))"
)
_BARE_AFFRICATE = re.compile("[CcZz](?:[aeiou][a-z]{0,5}+|ngh?)[1-9]")
MAY_BE_TRANSCRIBED = re.compile(f"[{_LETTER}]|{_BARE_AFFRICATE.pattern}")
_LETTERS = re.compile("[A-Za-z]++[0-9]*+")
_NOT_TLPA = re.compile("(?i:chh|ts|o[aeu]|eng|ek)|[a-z]N")
# A later revision writes `z` and `c` for `c` and `ch`.
_TLPA_INITIALS, _REVISED_INITIALS = {"ch": "tsh", "c": "ts"}, {"c": "tsh", "z": "ts"}


def as_tailo(text: str, written_in: Readable | None = None) -> str:
    """Rewrite the Zhuyin or TLPA in a text, leaving everything else as it is.

    >>> as_tailo("ㄐㄧㄚㆷ˙-ㄅㄚˋ"), as_tailo("ciah8-chai3"), as_tailo("ㄉㄞˊ chai3")
    ('tsiah8-pa2', 'tsiah8-tshai3', 'ㄉㄞˊ chai3')
    """
    require_readable(written_in)
    if written_in:
        return _READERS[written_in](text) if written_in in _READERS else text
    if not ((not text.isascii() and _NOT_MANDARIN.search(text)) or _BARE_AFFRICATE.search(text)):
        return text
    lines = text.split("\n")
    names = [*map(system_of, lines)]
    # Lines that are sure speak for those that are like them.
    if "zhuyin" in names:
        names = [
            name or ("zhuyin" if _is_all_zhuyin(one) else None)
            for name, one in zip(names, lines, strict=True)
        ]
    if "tlpa" in names and _is_mostly_tlpa(lines, names):
        names = [
            name or ("tlpa" if _could_be_tlpa(one) else None)
            for name, one in zip(names, lines, strict=True)
        ]
    return "\n".join(
        _READERS[name](one) if name else one for name, one in zip(names, lines, strict=True)
    )


def system_of(line: str) -> Readable | None:
    """Name the line's system if it is unmistakably Zhuyin or TLPA."""
    if _NOT_MANDARIN.search(line) and any(
        _NOT_MANDARIN.search(run) and _READ_RUNS[run] != run
        for run in re.findall(_ZHUYIN_RUN, line)
    ):
        return "zhuyin"
    return "tlpa" if _BARE_AFFRICATE.search(line) and _is_tlpa(line) else None


def _is_all_zhuyin(line: str) -> bool:
    pieces = re.split(_ZHUYIN_RUN, line)
    return not any(map(str.isalpha, "".join(pieces[::2]))) and all(
        _READ_RUNS[run] != run for run in pieces[1::2]
    )


def _is_tlpa(line: str) -> bool:
    """A bare `c` may also be a slip in POJ, or `cat5` and `co2`."""
    pieces = _LETTERS.findall(line)
    bare = [one for one in pieces if _BARE_AFFRICATE.fullmatch(one) and PARSED["ts" + one[1:]]]
    has_company = any(map(PARSED.__getitem__, pieces)) or any(one[1] == "i" for one in bare)
    return bool(bare) and has_company and _could_be_tlpa(line)


def _could_be_tlpa(line: str) -> bool:
    """TLPA numbers every syllable."""
    syllables = filter(PARSED.__getitem__, _LETTERS.findall(line))
    return all(one[-1].isdigit() and not _NOT_TLPA.search(one) for one in syllables)


def _is_mostly_tlpa(lines: list[str], names: list[Readable | None]) -> bool:
    """The other lines with `ch` may be POJ, so the sure ones must outnumber them."""
    others = [line for line, name in zip(lines, names, strict=True) if not name]
    in_doubt = sum(_could_be_tlpa(line) and _read_tlpa(line) != line for line in others)
    return names.count("tlpa") > _TLPA_MAJORITY * in_doubt and not any(
        map(_is_numbered_otherwise, set(_LETTERS.findall("\n".join(others))))
    )


def _is_numbered_otherwise(piece: str) -> bool:
    return bool(piece[-1].isdigit() and _NOT_TLPA.search(piece) and PARSED[piece])


def syllables_in(line: str) -> Iterator[list[Part]]:
    """Yield each unbroken stretch that `as_tailo` would rewrite in the line, with its offsets."""
    system = system_of(line)
    if system == "zhuyin":
        for run in re.finditer(_ZHUYIN_RUN, line):
            at = run.start()
            if parts := _split_run(run[0]):
                yield [Part(at + start, at + end, one) for start, end, one in parts]
    elif system == "tlpa":
        respelled = _tlpa_spellings(_AFFRICATE.findall(line))
        for found in _AFFRICATE.finditer(line):
            if respelled[found[0]] != found[0]:
                yield [Part(*found.span(), PARSED[respelled[found[0]]])]


def _read_tlpa(text: str) -> str:
    if "\n" in text:
        return "\n".join(map(_read_tlpa, text.split("\n")))
    pieces = _AFFRICATE.split(text)
    pieces[1::2] = map(_tlpa_spellings(pieces[1::2]).__getitem__, pieces[1::2])
    return "".join(pieces)


def _tlpa_spellings(pieces: list[str]) -> Memo[str]:
    """Choose between TLPA and its revision, by one line's syllables."""
    numbered = (one for one in pieces if one[0] in "Zz" and one[-1].isdigit())
    return _READ_REVISED if any(PARSED["ts" + one[1:]] for one in numbered) else _READ_TLPA


def _respell_initial(text: str, initials: dict[str, str]) -> str:
    for written, initial in initials.items():
        respelled = initial + text[len(written) :].lower()
        if text.lower().startswith(written) and PARSED[respelled]:
            return match_case(respelled, text)
    return text


def _read_zhuyin(text: str) -> str:
    pieces = re.split(_ZHUYIN_RUN, text)
    for index in range(1, len(pieces), 2):
        run, read = pieces[index], _READ_RUNS[pieces[index]]
        if read.startswith("--"):
            pieces[index - 1] = pieces[index - 1].rstrip(" -")
        elif read != run and _ALPHANUMERIC.match(pieces[index - 1][-1:]):
            read = " " + read  # Zhuyin needed no space beside letters and digits.
        pieces[index] = read + " " * bool(read != run and _ALPHANUMERIC.match(pieces[index + 1]))
    return "".join(pieces)


def _read_run(run: str) -> str:
    """Read unbroken Zhuyin as one word, or leave it if any of it is no syllable."""
    word, position = "", 0
    for start, end, syllable in _split_run(run):
        link = "--" if start > position else "-" if word else ""
        word, position = word + link + (spell(syllable, "tailo-number") if syllable else ""), end
    return word or run


def _split_run(run: str) -> list[Part]:
    """The dot of a neutral tone is left between the parts."""
    known, plain = _zhuyin_syllables(), run.translate(_ZHUYIN_VARIANTS)
    parts, start = [], 0
    while start < len(plain):
        has_dot = plain[start] == _DOT
        start += has_dot
        ends = range(min(start + _LONGEST_ZHUYIN, len(plain)), start, -1)
        end = next((end for end in ends if plain[start:end] in known), None)
        if end is None:
            return []
        syllable, tone = known[plain[start:end]], _TONE_OF_SIGN.get(plain[end : end + 1], 0)
        if tone in syllable.possible_tones:
            parts.append(Part(start, end + 1, syllable._replace(written_tone=tone)))
        elif has_dot and syllable.tone == 4 and spell(syllable) not in _CHECKED_PARTICLES:
            parts.append(Part(start - 1, end, syllable._replace(written_tone=8)))
        else:
            parts.append(Part(start, end, syllable))
        start = parts[-1].end
    return parts


@cache
def _zhuyin_syllables() -> dict[str, Syllable]:
    """Each syllable's letters. Some write ㄗㄧ for ㄐㄧ."""
    toneless = [Syllable(initial, final) for initial in tables.INITIALS for final in tables.FINALS]
    legal = [one for one in toneless if PARSED["".join(one[:2])] == one]
    plain = {
        _ZHUYIN.initials.get(one.initial, "") + _ZHUYIN.final(one.final)[0]: one for one in legal
    }
    return plain | {spell(one, "zhuyin"): one for one in legal}


_READ_RUNS = Memo(_read_run)
_READ_TLPA = Memo(lambda text: _respell_initial(text, _TLPA_INITIALS))
_READ_REVISED = Memo(lambda text: _respell_initial(text, _REVISED_INITIALS))
_READERS: dict[Readable, Callable[[str], str]] = {"zhuyin": _read_zhuyin, "tlpa": _read_tlpa}
