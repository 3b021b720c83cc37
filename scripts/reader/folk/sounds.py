"""Guess which Mandarin characters someone would pick for the sound of a Hokkien syllable."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from poj.orthography import Syllable
from scripts.reader.variants import mandarin_entries

Pinyin = tuple[str, str, int]  # initial, final with its glide as a vowel, tone

# What Mandarin has nearest to each Hokkien sound, the nearest first. A dash is no initial.
_INITIALS = (
    "-:- p:b ph:p b:m,b,-  m:m t:d th:t l:l,n,r,d n:n,l k:g,j kh:k,q g:-,g,n,l ng:-,n,g "
    "ts:z,j,zh tsh:c,q,ch j:l,r,j,z s:s,x,sh h:h,f,x"
)
_FINALS = """
    a:a am:an,ang an:an,ang ang:ang,an ai:ai au:ao e:ei,ie,e,ai i:i,in,ü im:in,ing,en in:in,ing,en
    ing:ing,in,ian,eng o:ou,e,uo,o oo:ou,uo,o,u om:ong,eng ong:ong,eng,ueng u:u,ü,ir
    un:un,en,ong,eng ia:ia,a,ian iam:ian,iang ian:ian,in,an iang:iang,ian,ang io:iu,ou,iao,üe
    ioo:iu,ou,iao,üe iong:iong,ong,iang iu:iu,ou iau:iao,ao ua:ua,a,uan uan:uan,an,uang uang:uang
    uai:uai,ai ue:ui,ei,uo,üe ui:ui,ei m:u,en,eng ng:eng,en,un,ong,ing ik:i,ie,e iat:ie,ian,i
    ut:u,un it:i ip:i
"""
# Pinyin tones by a Hokkien one, which is usually heard after sandhi.
_TONES = {1: "1342", 2: "1432", 3: "4312", 4: "4132", 5: "2314", 7: "3412", 8: "3412"}
_DECAY, _TONE_DECAY = 0.4, 0.65
_PRIOR_COUNT = 6
_PINYIN = re.compile("([zcs]h|[bpmfdtnlgkhjqxrzcs]?)([a-zü]+)([1-5])")
_IN_ZHUYIN = """
    -: b:ㄅ p:ㄆ m:ㄇ f:ㄈ d:ㄉ t:ㄊ n:ㄋ l:ㄌ g:ㄍ k:ㄎ h:ㄏ j:ㄐ q:ㄑ x:ㄒ zh:ㄓ ch:ㄔ sh:ㄕ
    r:ㄖ z:ㄗ c:ㄘ s:ㄙ ir: a:ㄚ o:ㄛ e:ㄜ ai:ㄞ ei:ㄟ ao:ㄠ ou:ㄡ an:ㄢ en:ㄣ ang:ㄤ eng:ㄥ
    i:ㄧ ia:ㄧㄚ ie:ㄧㄝ iao:ㄧㄠ iu:ㄧㄡ ian:ㄧㄢ in:ㄧㄣ iang:ㄧㄤ ing:ㄧㄥ iong:ㄩㄥ
    u:ㄨ ua:ㄨㄚ uo:ㄨㄛ uai:ㄨㄞ ui:ㄨㄟ uan:ㄨㄢ un:ㄨㄣ uang:ㄨㄤ ong:ㄨㄥ
"""
_ZHUYIN = dict(pair.split(":") for pair in _IN_ZHUYIN.split())
_GLIDES = [("^yi?", "i"), ("^wu?", "u"), ("^iu(?=.)|^iu$", "ü"), ("^iou", "iu"), ("^uei", "ui")]
_GLIDES += [("^uen$", "un")]


@cache
def _pinyin(text: str) -> Pinyin | None:
    if not (found := _PINYIN.fullmatch(text.replace("u:", "ü"))):
        return None
    initial, final, tone = found.groups()
    if not initial:
        for written, sound in _GLIDES:
            final = re.sub(written, sound, final)
    elif initial in "jqx":
        final = re.sub("^u", "ü", final)
    elif initial[0] in "zcsr" and final == "i":
        final = "ir"
    return initial or "-", final, min(int(tone), 4)


def mandarin_readings() -> dict[str, Pinyin]:
    """Give each character its reading in most words."""
    found: dict[str, Counter[Pinyin]] = defaultdict(Counter)
    for entry in mandarin_entries():
        for character, text in zip(entry["traditional"], entry["pinyin"].split(), strict=False):
            if reading := _pinyin(text.lower()):
                found[character][reading] += 1
    return {character: counts.most_common(1)[0][0] for character, counts in found.items()}


def zhuyin_of(reading: Pinyin) -> str:
    """Spell a Mandarin syllable in Zhuyin, without its tone."""
    return _ZHUYIN[reading[0]] + _ZHUYIN.get(reading[1], "?")


def _rhyme(syllable: Syllable) -> str:
    """Mandarin has neither nasal vowels nor final stops."""
    if syllable.final in ("ik", "iat", "ut", "it", "ip"):
        return syllable.final
    return re.sub("(nn)?[ptkh]?$", "", re.sub("^(i?)o(?=k|nn)", r"\1oo", syllable.final))


def _counts(table: str) -> dict[str, dict[str, float]]:
    rows = (row.split(":") for row in table.split())
    return defaultdict(
        dict,
        {
            sound: {near: _PRIOR_COUNT * _DECAY**rank for rank, near in enumerate(nears.split(","))}
            for sound, nears in rows
        },
    )


class Ear:
    """P(character | syllable): its initial, final and tone, and how common the character is."""

    def __init__(self, examples: Iterable[tuple[Syllable, str]], uses: Mapping[str, float]) -> None:
        readings = mandarin_readings()
        self._initials, self._finals = _counts(_INITIALS), _counts(_FINALS)
        for syllable, character in examples:
            initial, final, _ = readings.get(character, ("", "", 0))
            initials = self._initials[syllable.initial or "-"]
            finals = self._finals[_rhyme(syllable)]
            if initial in initials or final in finals:  # Or it was chosen for its meaning.
                initials[initial] = initials.get(initial, 0) + 1
                finals[final] = finals.get(final, 0) + 1
        self._characters: dict[tuple[str, str], list[tuple[str, int, float]]] = defaultdict(list)
        for character, (initial, final, tone) in readings.items():
            if uses.get(character, 0) >= 1:
                self._characters[initial, final].append((character, tone, uses[character] ** 0.4))

    def __call__(self, syllable: Syllable) -> dict[str, float]:
        tones, chances = _TONES.get(syllable.tone, "1234"), {}
        for initial, first in self._initials[syllable.initial or "-"].items():
            for final, second in self._finals[_rhyme(syllable)].items():
                alike = self._characters.get((initial, final), [])
                size = sum(weight for *_, weight in alike) ** 0.7
                for character, tone, weight in alike:
                    fit = _TONE_DECAY ** tones.index(str(tone))
                    chances[character] = first * second * fit * weight / size
        total = sum(chances.values())
        return {character: chance / total for character, chance in chances.items()}
