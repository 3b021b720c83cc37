"""Write Hakka and Cantonese in each of their usual romanisations."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator

from poj.corpus.other_languages import Sentence

_HAKKA_SYLLABLE = re.compile("([a-z]+)([ˊˇˋ+]?)")
_JYUTPING = re.compile("([a-z]+)([1-6])")
_LONGEST_WORD = 4
# From the Ministry's spelling of the Sixian accent to Pha̍k-fa-sṳ, in order.
_PHAK_FA_SU = (
    ("^([ptk])", r"\1h"),
    ("^[cq]", "chh"),
    ("^[zj]", "ch"),
    ("^x", "s"),
    ("b", "p"),
    ("d", "t"),
    ("(?<!n)g", "k"),
    ("ii", "u\u0324"),
    ("^i(?=[aeou])", "y"),
    ("^i", "yi"),
    ("u(?=[ae])", "o"),
)
_PITCHES = {"ˊ": "24", "ˇ": "11", "ˋ": "31", "": "55", "+": "33"}
_YALE = (("^jy?", "y"), ("^z", "j"), ("^c", "ch"), ("oe|eo", "eu"), ("aa$", "a"))

Spelling = Callable[[str, str], str]


def _rewritten(letters: str, rules: Iterable[tuple[str, str]]) -> str:
    for old, new in rules:
        letters = re.sub(old, new, letters)
    return letters


def _phak_fa_su(letters: str, tone: str) -> str:
    letters = _rewritten(letters, _PHAK_FA_SU)
    marks = (
        {"": "\u030d"} if letters[-1] in "ptk" else {"ˊ": "\u0302", "ˇ": "\u0300", "ˋ": "\u0301"}
    )
    vowel = "o(?=a$|e$)|[iou]?[aeo]|i?u\u0324?|i|^[mn](?=g?$)"
    return re.sub(vowel, lambda found: found[0] + marks.get(tone, ""), letters, count=1)


def _with_pitch(letters: str, tone: str) -> str:
    return letters + (
        ("2" if tone else "5") if re.search("[bd]$|[^n]g$", letters) else _PITCHES[tone]
    )


def _yale(letters: str, tone: str) -> str:
    mark, low = ("\u0304", "\u0301", "", "\u0300", "\u0301", "")[int(tone) - 1], "h" * (tone > "3")
    nucleus = "([aeiou]|^m$|^n(?=g$))([aeiou]*)"
    return re.sub(nucleus, rf"\1{mark}\2{low}", _rewritten(letters, _YALE), count=1)


def _hakka_readings(sentences: Iterable[Sentence]) -> dict[str, list[tuple[str, str]]]:
    """The syllables of each headword, and each character's commonest one."""
    words, uses = {}, defaultdict[str, Counter[tuple[str, str]]](Counter)
    for one in sentences:
        if len(syllables := _HAKKA_SYLLABLE.findall(one.roman)) == len(one.text):
            words[one.text] = syllables
            for character, syllable in zip(one.text, syllables, strict=True):
                uses[character][syllable] += 1
    return words | {character: [found.most_common(1)[0][0]] for character, found in uses.items()}


def _words(text: str, known: dict[str, list[tuple[str, str]]]) -> Iterator[list[tuple[str, str]]]:
    """Read by the longest match, passing over what no headword has."""
    while text:
        size = next((n for n in range(_LONGEST_WORD, 1, -1) if text[:n] in known), 1)
        if text[:size] in known:
            yield known[text[:size]]
        text = text[size:]


def romanised_hakka(sentences: list[Sentence]) -> Iterator[str]:
    """Only headwords come with readings, so the examples are read with those."""
    marked: list[tuple[Spelling, str]] = [(str.__add__, " "), (_with_pitch, " ")]
    church: list[tuple[Spelling, str]] = [
        (_phak_fa_su, "-"),
        (_phak_fa_su, "-"),
        (_phak_fa_su, " "),
    ]
    for accent, styles in ("hailu", marked), ("sixian", marked + church):
        own = [one for one in sentences if one.accent == accent]
        known = _hakka_readings(own)
        for number, one in enumerate(one for one in own if not one.roman):
            spell, joiner = styles[number % len(styles)]
            words = _words(one.text, known)
            yield " ".join(joiner.join(spell(*syllable) for syllable in word) for word in words)


def romanised_cantonese(sentences: list[Sentence]) -> Iterator[str]:
    """Jyutping by words, by syllables and with no tones, and Yale."""
    styles: list[tuple[Spelling, str]] = [
        (str.__add__, ""),
        (str.__add__, " "),
        (lambda letters, _: letters, " "),
        (_yale, ""),
        (_yale, " "),
        (_yale, "-"),
    ]
    for number, one in enumerate(sentences):
        spell, joiner = styles[number % len(styles)]
        words = filter(None, map(_JYUTPING.findall, one.roman.split()))
        yield " ".join(joiner.join(spell(*syllable) for syllable in word) for word in words)
