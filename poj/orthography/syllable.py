"""One syllable: parse it from any spelling, and spell it in any system."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from poj._utils.cache import Memo
from poj._utils.unicode import normalize
from poj.orthography import tables
from poj.orthography.systems import SCHEMES, System

LONGEST_SPELLING = 16


class Syllable(NamedTuple):
    """An initial and a final in Tâi-lô letters, and the tone written on them: 0 if none was."""

    initial: str
    final: str
    written_tone: int = 0

    @property
    def possible_tones(self) -> tuple[int, ...]:
        return tables.CHECKED_TONES if self.final.endswith(tables.STOPS) else tables.OPEN_TONES

    @property
    def tone(self) -> int:
        """The written tone, or else the one that takes no mark: 4 after a stop, otherwise 1."""
        return self.written_tone or self.possible_tones[0]


@cache
def spell(syllable: Syllable, system: System = "tailo", neutral: bool = False) -> str:
    """Write a syllable in lower case and NFC.

    Args:
        syllable: the syllable.
        system: one of `SYSTEMS`.
        neutral: it is in the neutral tone, to which IPA gives no pitch.

    >>> [spell(Syllable("tsh", "uann", 7), system) for system in SCHEMES]
    ['tshuānn', 'chhōaⁿ', 'tshuann7', 'chhoann7', 'ㄘㄨㆩ˫', 'chuann7', 'tsʰuã³³']
    """
    scheme = SCHEMES[system]
    before, after = scheme.letters(syllable.initial, syllable.final)
    sign = "" if neutral and scheme.is_phonetic else scheme.tones.get(syllable.tone, "")
    return normalize("NFC", before + sign + after)


def _final_spellings(final: str) -> Iterator[str]:
    vowel, ending = tables.FINALS[final]
    # Some write `onn` with the letters of `oo`.
    kin = [vowel, vowel + "o"] if vowel in ("o", "io") and ending.startswith("nn") else [vowel]
    alphabets = tables.POJ_VOWELS, tables.POJ_NUMBER_VOWELS, tables.LEGACY_VOWELS
    vowels = {alphabet.get(letters, letters) for letters in kin for alphabet in alphabets} | {*kin}
    endings = {ending, tables.LEGACY_ENDINGS.get(ending, ending)}
    yield from map("".join, product(vowels, endings))
    yield tables.POJ_FINALS.get(final, final)


_FINALS = {spelling: final for final in tables.FINALS for spelling in _final_spellings(final)}
_INITIALS = {initial: initial for initial in tables.INITIALS} | {
    poj: tailo for tailo, poj in tables.POJ_INITIALS.items()
}
_LETTER_FORMS = tables.PLAIN_FORMS | {
    **{ord(one): str(tone) for tone, one in enumerate(tables.SUPERSCRIPT_DIGITS, 1)},
    ord("ı"): "i",
    ord("ᴺ"): "ⁿ",
    **dict.fromkeys(map(ord, tables.LEGACY_DOTS), tables.DOT_ABOVE_RIGHT),
}
_NOT_ASCII = r"[^\0-\x7f]"
# Letters and clusters that no run of syllables has: a quick way to rule out most foreign words.
FOREIGN_LETTERS = re.compile(
    f"[dfqvwxyz]|c(?!h|{_NOT_ASCII})|r(?<!(?:[eiou1-9]|{_NOT_ASCII})r)"
    f"|(?:[bjl]|g(?<!(?:[n1-9]|{_NOT_ASCII})g))(?:[b-df-hj-lp-t]|$)|s(?:[b-dfgj-lp-t]|$)",
    re.IGNORECASE | re.ASCII,
)
# A mark that is typed twice shows once.
_TONE_SIGN = re.compile(f"([1-9{''.join(tables.TONE_OF_MARK)}])(?:(?<![1-9])\\1)?")
_TONE_OF_SIGN = tables.TONE_OF_MARK | {str(tone): tone for tone in range(1, 10)}
_DIGIT_BEFORE_VOWEL = re.compile("[b-df-hj-np-tv-z]*[1-9].|[1-9]", re.IGNORECASE)  # H2O
_CAPITAL_NASAL = re.compile("(?<=.)N(?=[hH]?$)")


def separate_tones(text: str) -> tuple[str, list[int]]:
    """Split a spelling into its plain letters and the tones that its marks and digits give."""
    pieces = _TONE_SIGN.split(normalize("NFD", _in_plain_letters(text)))
    return "".join(pieces[::2]), [*map(_TONE_OF_SIGN.__getitem__, pieces[1::2])]


def _in_plain_letters(text: str) -> str:
    return text if text.isascii() and "." not in text else text.translate(_LETTER_FORMS)


def parse_letters(letters: str) -> Syllable | None:
    """Read letters that carry no tone, whether or not their initial and final go together."""
    as_coda = letters.lower()
    as_nasal = _CAPITAL_NASAL.sub("nn", letters).lower()
    for reading in (as_coda, as_nasal) if letters.isupper() else (as_nasal, as_coda):
        reading = reading.replace("ⁿ", "nn") if reading[:1] != "ⁿ" else ""
        for cut in range(4):
            if reading[:cut] in _INITIALS and reading[cut:] in _FINALS:
                return Syllable(_INITIALS[reading[:cut]], _FINALS[reading[cut:]])
    return None


def has_needless_nasal(syllable: Syllable) -> bool:
    """After m, n and ng the vowel is nasal already, so `nn` is a slip."""
    return syllable.initial in tables.NASAL_INITIALS and "nn" in syllable.final


def _is_unattested(syllable: Syllable) -> bool:
    return has_needless_nasal(syllable) or (
        syllable.final in ("m", "mh") and syllable.initial not in ("", "h")
    )


def _parse(text: str) -> Syllable | None:
    if len(text) > LONGEST_SPELLING or FOREIGN_LETTERS.search(text):
        return None
    if "A" <= text[:1] <= "Z" and text[1:].islower():
        return PARSED[text.lower()]
    if not text.isalpha() and _DIGIT_BEFORE_VOWEL.match(_in_plain_letters(text)):
        return None
    letters, tones = separate_tones(text)
    syllable = _BY_LETTERS[letters]
    if syllable is None or len(tones) > 1:
        return None
    if not tones and _is_unattested(syllable) and letters.lower().isascii():
        return None  # km, pm, Mann
    if tones and tones[0] not in syllable.possible_tones:
        return None
    final = syllable.final
    if has_needless_nasal(syllable):
        final = final.replace("onn", "oo").replace("nn", "")
    return Syllable(syllable.initial, final, sum(tones)) if final in tables.FINALS else None


_BY_LETTERS = Memo(parse_letters, capacity=100_000)
PARSED = Memo(_parse, capacity=100_000)


def parse_syllable(text: str) -> Syllable | None:
    """Read one syllable in any system, or return None if `text` is not one.

    >>> parse_syllable("ChhoaN7")
    Syllable(initial='tsh', final='uann', written_tone=7)
    """
    return PARSED[text]


def split_syllables(text: str, most: int = 6) -> Iterator[list[str]]:
    """Yield the ways to cut text into at most `most` syllables, longest syllables first."""
    if PARSED[text]:
        yield [text]
    for cut in range(min(len(text) - 1, LONGEST_SPELLING // 2 + 2), 0, -1) if most > 1 else ():
        if PARSED[text[:cut]] and not unicodedata.combining(text[cut]):
            yield from ([text[:cut], *rest] for rest in split_syllables(text[cut:], most - 1))


def legal_syllables() -> Iterator[Syllable]:
    """Yield every initial with every final and tone that can go with it."""
    for initial, final in product(tables.INITIALS, tables.FINALS):
        toneless = Syllable(initial, final)
        if not _is_unattested(toneless):
            yield from (Syllable(initial, final, tone) for tone in toneless.possible_tones)
