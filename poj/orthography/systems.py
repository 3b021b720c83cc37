"""The systems that poj writes, one record each. Keys are Tâi-lô, as in `tables`."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, get_args

from poj.errors import InputError
from poj.orthography import tables

System = Literal["tailo", "poj", "tailo-number", "poj-number", "zhuyin", "tlpa", "ipa"]
Readable = Literal["tailo", "poj", "tailo-number", "poj-number", "zhuyin", "tlpa"]
SYSTEMS: tuple[System, ...] = get_args(System)
READABLE: tuple[Readable, ...] = get_args(Readable)
# These four never give one spelling to two syllables, so they are read without being named.
ROMANISATIONS = SYSTEMS[:4]


@dataclass(frozen=True)
class Scheme:
    """How one system spells a syllable.

    Attributes:
        initials: those that differ from Tâi-lô's.
        final: gives a final's letters before the tone sign, and those after it.
        tones: the sign of each tone that has one.
        palatals: the initials that are spelt otherwise before `i`.
        has_case: capitals are the same letters.
        is_phonetic: it shows what is heard, so a vowel after `m`, `n` or `ng` is nasal, and a
            syllable in the neutral tone has no tone sign.
    """

    initials: Mapping[str, str]
    final: Callable[[str], tuple[str, str]]
    tones: Mapping[int, str]
    palatals: Mapping[str, str] = field(default_factory=dict)
    has_case: bool = True
    is_phonetic: bool = False

    def letters(self, initial: str, final: str) -> tuple[str, str]:
        """Return a syllable's letters before the tone sign, and those after it."""
        vowel, ending = tables.FINALS[final]
        if self.is_phonetic and initial in tables.NASAL_INITIALS and ending in ("", "h"):
            nasal = vowel.replace("oo", "o") + "nn" + ending
            final = nasal if nasal in tables.FINALS else final
        onset = self.initials.get(initial, initial)
        if vowel.startswith("i") and not vowel.startswith("ir"):
            onset = self.palatals.get(initial, onset)
        before, after = self.final(final)
        return onset + before, after


def mark_position(final: str) -> int:
    """Return the index of the letter that carries the tone mark by the Tâi-lô rule."""
    if final.startswith("ere"):
        return 2
    if final.startswith(("iu", "ui")):
        return 1
    if final.startswith("o" + tables.DOTS_BELOW):
        return 0
    return next((final.index(vowel) for vowel in "aeo" if vowel in final), 0)


@cache
def _tailo_final(final: str) -> tuple[str, str]:
    cut = mark_position(final) + 1
    return final[:cut], final[cut:]


def _poj_final(final: str) -> tuple[str, str]:
    vowel, ending = tables.FINALS[final]
    letters = tables.POJ_VOWELS.get(vowel, vowel) + tables.POJ_ENDINGS.get(ending, ending)
    letters = tables.POJ_FINALS.get(final, letters)
    return (letters[0], letters[1:]) if letters in tables.POJ_MARK_FIRST else _tailo_final(letters)


def _tailo_number_final(final: str) -> tuple[str, str]:
    return final, ""


def _poj_number_final(final: str) -> tuple[str, str]:
    vowel, ending = tables.FINALS[final]
    return tables.POJ_FINALS.get(final, tables.POJ_NUMBER_VOWELS.get(vowel, vowel) + ending), ""


_VOWEL = re.compile("a[iu]|[eio]r|oo|ee|.")


def _final_in_symbols(vowels: str, codas: str, rimes: str) -> Callable[[str], tuple[str, str]]:
    """Spell finals vowel by vowel. `rimes` are the ends of finals that are spelt as a whole."""
    vowel_signs, coda_signs, rime_signs = map(_pairs, (vowels, codas, rimes))

    def spell_final(final: str) -> tuple[str, str]:
        vowel, ending = tables.FINALS[final]
        coda, parts = ending.removesuffix("h"), _VOWEL.findall(vowel)
        signs = [*map(vowel_signs.__getitem__, parts), coda_signs.get(coda, "")]
        # Only a final with no vowel may match by its coda alone.
        for cut in range(len(parts) or 1):
            if rime := rime_signs.get("".join(parts[cut:]) + coda):
                signs[cut:] = [rime]
                break
        return "".join(signs) + (coda_signs["h"] if coda != ending else ""), ""

    return spell_final


def _pairs(table: str) -> dict[str, str]:
    words = table.split()
    return dict(zip(words[::2], words[1::2], strict=True))


_DIGITS = {tone: str(tone) for tone in range(1, 10)}

# The signs for `er`, `or` and tones 6 and 9 are poj's choice, to keep every syllable apart.
_ZHUYIN = Scheme(
    initials=_pairs(
        "p ㄅ ph ㄆ b ㆠ m ㄇ  t ㄉ th ㄊ l ㄌ n ㄋ  k ㄍ kh ㄎ g ㆣ ng ㄫ "
        "ts ㄗ tsh ㄘ j ㆡ s ㄙ  h ㄏ"
    ),
    palatals=_pairs("ts ㄐ tsh ㄑ j ㆢ s ㄒ"),
    final=_final_in_symbols(
        vowels="a ㄚ e ㆤ i ㄧ o ㄜ oo ㆦ u ㄨ ai ㄞ au ㄠ  ee ㄝ ir ㆨ er ㄮ or ㄜ\u0323",
        codas="m ㆬ n ㄣ ng ㄥ p ㆴ t ㆵ k ㆶ h ㆷ",
        rimes="ann ㆩ enn ㆥ inn ㆪ onn ㆧ unn ㆫ ainn ㆮ aunn ㆯ "
        "am ㆰ an ㄢ ang ㄤ om ㆱ ong ㆲ op ㆦㆴ ok ㆦㆶ ng ㆭ",
    ),
    tones={2: "ˋ", 3: "˪", 5: "ˊ", 6: "ˇ", 7: "˫", 8: "˙", 9: "ˆ"},
    has_case=False,
)
_IPA = Scheme(
    initials=_pairs("ph pʰ th tʰ kh kʰ g ɡ ng ŋ tsh tsʰ j dz"),
    palatals=_pairs("ts tɕ tsh tɕʰ j dʑ s ɕ"),
    final=_final_in_symbols(
        vowels="a a e e i i o o oo ɔ u u ai ai au au  ee ɛ ir ɨ er ə or ə",
        codas="nn \u0303 m m n n ng ŋ p p̚ t t̚ k k̚ h ʔ",
        rimes="onn ɔ̃ om ɔm ong ɔŋ op ɔp̚ ok ɔk̚ ainn ãĩ aunn ãũ "
        "ian iɛn iat iɛt̚ ing iəŋ ik iək̚ m m̩ ng ŋ̍",
    ),
    tones={1: "⁴⁴", 2: "⁵³", 3: "²¹", 4: "³²", 5: "²⁴", 6: "²²", 7: "³³", 8: "⁴", 9: "³⁵"},
    has_case=False,
    is_phonetic=True,
)
SCHEMES: dict[System, Scheme] = {
    "tailo": Scheme({}, _tailo_final, tables.TAILO_MARKS),
    "poj": Scheme(tables.POJ_INITIALS, _poj_final, tables.POJ_MARKS),
    "tailo-number": Scheme({}, _tailo_number_final, _DIGITS),
    "poj-number": Scheme(tables.POJ_INITIALS, _poj_number_final, _DIGITS),
    "zhuyin": _ZHUYIN,
    "tlpa": Scheme({"ts": "c", "tsh": "ch"}, _tailo_number_final, _DIGITS),
    "ipa": _IPA,
}


def require_system(name: str) -> None:
    if name not in SYSTEMS:
        raise InputError(f"Unknown system {name!r}. Choose one of: {', '.join(SYSTEMS)}.")


def require_readable(name: str | None) -> None:
    if name is not None and name not in READABLE:
        raise InputError(f"poj cannot read {name!r}. Choose one of: {', '.join(READABLE)}.")
