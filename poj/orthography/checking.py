"""Find impossible syllables and misplaced tone marks."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple

from poj.cache import Memo
from poj.orthography import tables
from poj.orthography.conversion import match_case
from poj.orthography.scan import require_text, scan
from poj.orthography.syllable import (
    LONGEST_SPELLING,
    Syllable,
    has_needless_nasal,
    legal_syllables,
    mark_position,
    parse_letters,
    separate_tones,
    spell,
    split_syllables,
)
from poj.orthography.tables import System
from poj.unicode import normalize

Kind = Literal["impossible-syllable", "impossible-tone", "misplaced-mark", "missing-hyphen"]

_CHUNK = re.compile(r"\S+")
_MARK = re.compile(f"[{''.join(tables.TONE_OF_MARK)}]")
_INITIAL = re.compile("(?:ng|[mn])(?=[aeiou]|ng)|chh?|tsh?|[ptk]h?|[blgjsh]|")
_POJ_LETTERS = re.compile("ch|o[aeu]|ek|eng|[ⁿ\u0358\u0324]|[a-z]N")
# No European word has these, so a word that does was meant as Hokkien.
_HOKKIEN_SIGNS = re.compile("[ⁿ\u0358\u030d]|^(?:tsh|chh|tsi|kh)")
_TONE_AFTER_LETTERS = re.compile("(?=.*[aeiou])[A-Za-z][a-zN]+[1-9]{1,2}")
_NASAL = re.compile("nn|NN|(?<=[a-z])N")


class Problem(NamedTuple):
    """One misspelt syllable. Lines and columns count from 1, in characters."""

    line: int
    column: int
    text: str
    kind: Kind
    suggestion: str

    def __str__(self) -> str:
        what = self.kind.replace("-", " ")
        return f"{self.line}:{self.column}: {what}: {self.text} (try {self.suggestion})"


def check(text: str) -> list[Problem]:
    """List what cannot be right in any system. Foreign words are not problems.

    >>> print(*check("Guá bat khì kîu-tiûnn tsiàh pn̄g."), sep="\\n")
    1:13: misplaced mark: kîu (try kiû)
    1:23: impossible tone: tsiàh (try tsia̍h)
    """
    require_text(text)
    return [
        Problem(number, chunk.start() + offset + 1, source, kind, suggestion)
        for number, line in enumerate(text.split("\n"), 1)
        if any(map(_FINDINGS.__getitem__, line.split()))
        for chunk in _CHUNK.finditer(line)
        for offset, source, kind, suggestion in _FINDINGS[chunk[0]]
    ]


def _check_chunk(chunk: str) -> tuple[tuple[int, str, Kind, str], ...]:
    findings = []
    for word in scan(chunk):
        in_hokkien_word = word.has_tone
        for start, end, syllable in word.parts:
            text = chunk[start:end]
            if finding := _slip(text, syllable) if syllable else _fault(text, in_hokkien_word):
                findings.append((start, text, finding[0], match_case(finding[1], text)))
    return tuple(findings)


_FINDINGS = Memo(_check_chunk)


def _respell(syllable: Syllable, source: str) -> str:
    """Spell a suggestion in the system that the writer seems to use."""
    letters = separate_tones(source)[0]
    is_poj = _POJ_LETTERS.search(letters[:1].lower() + letters[1:])
    has_digit = any(map(str.isdigit, source))
    system: System = tables.SYSTEMS[bool(is_poj) + 2 * has_digit]
    return spell(syllable, system)


def _slip(text: str, syllable: Syllable) -> tuple[Kind, str] | None:
    """Check a syllable that can be read."""
    letters = separate_tones(text)[0]
    if has_needless_nasal(parse_letters(letters) or syllable):
        return "impossible-syllable", _respell(syllable, text)
    decomposed = normalize("NFD", text.translate(tables.PLAIN_FORMS))
    mark = _MARK.search(decomposed)
    if not mark:
        return None
    final = _INITIAL.sub("", letters.lower(), count=1)
    marked = len(decomposed[: mark.start()].rstrip(tables.DOTS_BELOW)) - 1
    position = marked - (len(letters) - len(final))
    may_be_first = _NASAL.sub("ⁿ", letters[-len(final) :]).lower() in tables.POJ_MARK_FIRST
    if position == mark_position(final) or (position == 0 and may_be_first):
        return None
    return "misplaced-mark", _respell(syllable, text)


def _fault(text: str, in_hokkien_word: bool) -> tuple[Kind, str] | None:
    """Explain something that is not a syllable, if it was meant as one."""
    if len(text) > 2 * LONGEST_SPELLING or not text[0].isalpha():
        return None
    letters, tones = separate_tones(text)
    decomposed = normalize("NFD", text)
    certain = bool(_HOKKIEN_SIGNS.search(decomposed))
    toned = _TONE_AFTER_LETTERS.fullmatch(text) or _MARK.search(decomposed)
    if not (certain or toned or (in_hokkien_word and text.islower())):
        return None
    if syllable := parse_letters(letters):
        possible = [tone for tone in tones if tone in syllable.possible_tones]
        kind: Kind = "impossible-tone" if tones else "impossible-syllable"
        return kind, _respell(_with_likely_tone(syllable, possible or tones), text)
    if tones and not text.istitle() and (pieces := next(split_syllables(text), None)):
        return "missing-hyphen", "-".join(pieces)
    if not (certain or in_hokkien_word or text.islower()):
        return None  # José
    for near in closest(letters.lower(), _spellings().keys(), 1, any_distance=certain):
        return "impossible-syllable", _respell(_with_likely_tone(_spellings()[near], tones), text)
    return None


def closest(
    letters: str, choices: Iterable[str], most: int, any_distance: bool = False
) -> list[str]:
    """Return the spellings most like a mistyped one, best first."""
    from rapidfuzz import fuzz, process

    cutoff = 0 if any_distance else 75
    found = process.extract(letters, choices, scorer=fuzz.ratio, limit=most, score_cutoff=cutoff)
    return [choice for choice, *_ in found]


def _with_likely_tone(syllable: Syllable, tones: list[int]) -> Syllable:
    """Keep a possible tone. Any other mark on a stop was meant as 8, and 4 or 8 lacks its `h`."""
    tone = tones[0] if tones else 0
    if not tone or tone in syllable.possible_tones:
        return syllable._replace(written_tone=tone)
    if 8 in syllable.possible_tones:
        return syllable._replace(written_tone=4 if tone == 1 else 8)
    stops = {"m": "p", "n": "t", "ng": "k"}
    vowel, ending = tables.FINALS[syllable.final]
    checked = vowel + stops.get(ending, ending + "h")
    if checked in tables.FINALS:
        return Syllable(syllable.initial, checked, tone)
    return syllable._replace(written_tone=0)


@cache
def _spellings() -> dict[str, Syllable]:
    """The letters of every syllable that is not regional, in both alphabets."""
    return {
        spell(syllable, system)[:-1]: syllable
        for syllable in legal_syllables()
        for system in ("tailo-number", "poj-number")
        if syllable.tone in (1, 4) and not re.search("r|ee|ie|oi|ioo", syllable.final)
    }
