"""Find impossible syllables and misplaced tone marks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from poj._utils.cache import Memo
from poj._utils.unicode import normalize
from poj.orthography import tables
from poj.orthography.case import match_case
from poj.orthography.leaning import TONE_MARK, leaning_to_poj
from poj.orthography.problems import Finding, Kind
from poj.orthography.scan import Word, has_han, scan
from poj.orthography.syllable import (
    LONGEST_SPELLING,
    PARSED,
    Syllable,
    has_needless_nasal,
    legal_syllables,
    parse_letters,
    separate_tones,
    spell,
    split_syllables,
)
from poj.orthography.systems import System, mark_position
from poj.orthography.transcriptions import system_of

_CHUNK = re.compile(r"\S+")
_INITIAL = re.compile("(?:ng|[mn])(?=[aeioum]|ng)|chh?|tsh?|[ptk]h?|[blgjsh]|")
_NASAL = re.compile("nn|NN|(?<=[a-z])N")
_REGIONAL_FINAL = re.compile("r|ee|ie|oi|ioo")
# No European word has these, so a word that does was meant as Hokkien.
_HOKKIEN_SIGNS = re.compile(
    f"[ⁿ\u0358\u030d]|^(?:tsh.|[Cc]hh.|tsi|[Kk]h.*{TONE_MARK.pattern})|{TONE_MARK.pattern}nn"
)
# These only make it likely.
_HOKKIEN_HINTS = re.compile("[1-9\u0304]|[kpt]h|ts|nn|ng|h$")
_FOREIGN_SIGNS = re.compile("[dfqvwxyz\u0303\u0308\u0327]|(?<![eiou])r", re.IGNORECASE)
_TONE_AFTER_LETTERS = re.compile("(?=.*[aeiou])[A-Za-z][a-zN]+[1-9]")
_SUFFIXES = {("", "a"), ("", "e")}  # Loanwords take them too: `line-á`.
_MOST_SPLITS = 64
_OTHER_DIGITS = tables.SUPERSCRIPT_DIGITS, "１２３４５６７８９"


class _Remedy(NamedTuple):
    """A syllable to spell in the writer's system, or the writer's own letters with hyphens.

    What could be foreign, as `page2` and `sumō` could, counts only among syllables like it.
    """

    kind: Kind
    meant: Syllable | str
    suggests_poj: bool = False
    could_be_foreign: bool = False
    is_clear: bool = False


def syllable_findings(lines: Iterable[str]) -> Iterator[Finding]:
    """Yield what cannot be right in Tâi-lô or POJ. Foreign words and TLPA are passed over."""
    for number, line in enumerate(lines):
        if not any(map(_FINDINGS.__getitem__, line.split())) or system_of(line) == "tlpa":
            continue
        leaning, notations = leaning_to_poj(line), _notations(line)
        for chunk in _CHUNK.finditer(line):
            for at, found, fix in _FINDINGS[chunk[0]]:
                meant = [_suggest(fix, found, leaning)]
                if meant != [found] and (not fix.could_be_foreign or found.isascii() in notations):
                    yield Finding(number, chunk.start() + at, found, fix.kind, meant, fix.is_clear)


def _notations(line: str) -> set[bool]:
    """Hold True if the line shows tones by digits, and False if it does by marks."""
    parts = (part for word in scan(line) for part in word.parts)
    return {line[start:end].isascii() for start, end, one in parts if one and one.written_tone}


def romanisation(is_poj: bool, in_digits: bool) -> System:
    """Name the system that a suggestion is to be spelt in."""
    if in_digits:
        return "poj-number" if is_poj else "tailo-number"
    return "poj" if is_poj else "tailo"


def in_writers_digits(spelled: str, written: str) -> str:
    """Raise or widen the tone digits, if those of `written` are so."""
    for digits in _OTHER_DIGITS:
        if not set(written).isdisjoint(digits):
            return spelled.translate(str.maketrans("123456789", digits))
    return spelled


def _suggest(remedy: _Remedy, text: str, line_leaning: int) -> str:
    """Spell a suggestion in the system that the syllable, or else its line, seems to be in."""
    if isinstance(remedy.meant, str):
        return remedy.meant
    is_poj = (leaning_to_poj(text) or line_leaning or remedy.suggests_poj) > 0
    system = romanisation(is_poj, in_digits=any(map(str.isdigit, text)))
    return in_writers_digits(match_case(spell(remedy.meant, system), text), text)


def _check_chunk(chunk: str) -> tuple[tuple[int, str, _Remedy], ...]:
    findings = []
    for word in scan(chunk):
        in_hokkien_word = _is_hokkien(word)
        for start, end, _ in word.parts:
            text = chunk[start:end]
            # One faulty syllable makes a whole word look foreign, so each is parsed again.
            if syllable := PARSED[text]:
                remedy = _slip(text, syllable)
            elif _ends_in_number(text, before_han=has_han(chunk[end : end + 1])):
                remedy = None
            else:
                remedy = _fault(text, in_hokkien_word)
            if remedy:
                findings.append((start, text, remedy))
    return tuple(findings)


_FINDINGS = Memo(_check_chunk)


def _is_hokkien(word: Word) -> bool:
    return any(one and one.written_tone and one[:2] not in _SUFFIXES for *_, one in word.parts)


def _ends_in_number(text: str, before_han: bool) -> bool:
    """The digits in `tī7點` and `koan51米` count what follows."""
    letters = text.rstrip("0123456789")
    return letters != text and (
        not letters.isascii() or (before_han and len(text) > len(letters) + 1)
    )


def _slip(text: str, syllable: Syllable) -> _Remedy | None:
    """Check a syllable that can be read."""
    letters = separate_tones(text)[0]
    if has_needless_nasal(parse_letters(letters) or syllable):
        return _Remedy("impossible-syllable", syllable, is_clear=True)
    decomposed = normalize("NFD", text.translate(tables.PLAIN_FORMS))
    mark = TONE_MARK.search(decomposed)
    if not mark:
        return None
    final = _INITIAL.sub("", letters.lower(), count=1)
    marked = len(decomposed[: mark.start()].rstrip(tables.DOTS_BELOW)) - 1
    position = marked - (len(letters) - len(final))
    may_be_first = _NASAL.sub("ⁿ", letters[-len(final) :]).lower() in tables.POJ_MARK_FIRST
    if position == mark_position(final) or (position == 0 and may_be_first):
        return None
    return _Remedy("misplaced-mark", syllable, is_clear=True)


def _fault(text: str, in_hokkien_word: bool) -> _Remedy | None:
    """Explain something that is not a syllable, if it was meant as one."""
    if len(text) > 2 * LONGEST_SPELLING or not text[0].isalpha():
        return None
    letters, tones = separate_tones(text)
    decomposed = normalize("NFD", text)
    numbered = bool(_TONE_AFTER_LETTERS.fullmatch(text))
    certain = bool(_HOKKIEN_SIGNS.search(decomposed))
    if not (
        certain or numbered or TONE_MARK.search(decomposed) or (in_hokkien_word and text.islower())
    ):
        return None
    if _FOREIGN_SIGNS.search(decomposed) and not (certain or (in_hokkien_word and tones)):
        return None
    if (syllable := parse_letters(letters)) and not has_needless_nasal(syllable):
        kind: Kind = "impossible-tone" if tones else "impossible-syllable"
        return _Remedy(kind, _with_likely_tone(syllable, tones))
    if text.istitle() and not (certain or in_hokkien_word):
        return None  # José, León
    if syllable := _with_nasal_sign(letters):
        return _Remedy("impossible-syllable", _with_likely_tone(syllable, tones), suggests_poj=True)
    likely = certain or in_hokkien_word
    if (likely or _HOKKIEN_HINTS.search(decomposed)) and (pieces := _best_split(text)):
        return _Remedy("missing-hyphen", "-".join(pieces), could_be_foreign=not likely)
    if (likely or numbered) and (syllable := _nearest(letters, certain)):
        meant = _with_likely_tone(syllable, tones)
        return _Remedy("impossible-syllable", meant, could_be_foreign=not likely)
    return None


def _with_nasal_sign(letters: str) -> Syllable | None:
    """`ⁿ` often comes out as `n`: by a slip, or after NFKC."""
    syllable = parse_letters(re.sub("n(?=h?$)", "ⁿ", letters.lower()))
    return syllable if syllable and not has_needless_nasal(syllable) else None


def _best_split(text: str) -> list[str]:
    """Prefer few syllables that begin with a consonant: `ka-ti7`, not `kat-i7`."""
    splits = islice(split_syllables(text), _MOST_SPLITS)
    plausible = [pieces for pieces in splits if _is_plausible(pieces)]
    return min(plausible, key=lambda one: (len(one), sum(map(_lacks_initial, one))), default=[])


def _is_plausible(pieces: list[str]) -> bool:
    """A lone vowel without a tone is rather a stray letter, as in `chiaa`."""
    syllables = filter(None, (parse_letters(separate_tones(piece)[0]) for piece in pieces))
    return {*"aeiou"}.isdisjoint(pieces[1:]) and not any(
        has_needless_nasal(one) or _REGIONAL_FINAL.search(one.final) for one in syllables
    )


def _lacks_initial(piece: str) -> bool:
    return not (PARSED[piece] or ("",))[0]


def _nearest(letters: str, any_distance: bool) -> Syllable | None:
    plain = letters.lower().replace("ⁿ", "nn").replace(tables.DOT_ABOVE_RIGHT, "o")
    near = closest(plain, _syllables_by_letters().keys(), 1, any_distance)
    return _syllables_by_letters()[near[0]] if near else None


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
    tone = next((one for one in tones if one in syllable.possible_tones), tones[0] if tones else 0)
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
def _syllables_by_letters() -> dict[str, Syllable]:
    """The letters of every syllable that is not regional, in both alphabets."""
    return {
        spell(syllable, system)[:-1]: syllable
        for syllable in legal_syllables()
        for system in ("tailo-number", "poj-number")
        if syllable.tone in (1, 4) and not _REGIONAL_FINAL.search(syllable.final)
    }
