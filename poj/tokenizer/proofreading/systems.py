"""Find POJ in a Tâi-lô text, and the reverse."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator

from poj.orthography.english import ENGLISH_SYLLABLES
from poj.orthography.leaning import SIGNS
from poj.orthography.problems import Finding
from poj.orthography.syllable import PARSED
from poj.reader import units as unit
from poj.tokenizer.proofreading.draft import Draft, is_habit

_LEAST_LEAD = 3  # A line that leans this far to its own system is a quotation.
_EVERYDAY = 1000  # uses in the lexicon
_DOMINANT = 4  # times as many words as the other system has


def findings(draft: Draft) -> Iterator[Finding]:
    words = [
        (first, end, signs)
        for first, end, text in _written_words(draft)
        if (signs := SIGNS[text])
        and not (text.lower() in ENGLISH_SYLLABLES and _may_be_english(draft, first))
    ]
    uses = Counter(sign for *_, signs in words for sign in signs)
    if len({sign.is_poj for sign in uses}) < 2:
        return
    words = [word for word in words if not _is_personal(draft, *word[:2])]
    by_line: dict[int, list[int]] = defaultdict(lambda: [0, 0])
    for first, _, signs in words:
        for is_poj in {sign.is_poj for sign in signs}:
            by_line[draft.lines[first]][is_poj] += 1
    totals = [sum(counts[is_poj] for counts in by_line.values()) for is_poj in (0, 1)]
    spellings = Counter((draft.lines[one[0]], draft.source(*one[:2]).lower()) for one in words)
    for first, end, signs in words:
        is_poj, is_clear = _system_for(by_line[draft.lines[first]], totals)
        # Older POJ has `ts` before some vowels, and many write it with `nn` and `oo`.
        slips = (one for one in signs if one.is_poj != is_poj)
        if any(not is_habit(uses[one], uses[one._replace(is_poj=is_poj)]) for one in slips):
            meant = _respelled(draft, first, end, is_poj)
            if meant != draft.source(first, end):
                # A line that spells one word both ways may be comparing them.
                is_compared = spellings[draft.lines[first], meant.lower()] > 0
                is_clear &= not (is_compared and len(set(by_line[draft.lines[first]])) == 1)
                yield draft.finding(first, end, "mixed-systems", [meant], is_clear)


def _written_words(draft: Draft) -> Iterator[tuple[int, int, str]]:
    starts, ends = draft.units.starts.tolist(), draft.analysis.ends.tolist()
    for first, end in draft.romanised_words:
        yield first, end, draft.text[starts[first] : ends[end - 1]]


def _may_be_english(draft: Draft, place: int) -> bool:
    return not draft.shows_tones[place] or unit.FOREIGN in draft.units.kinds[place - 1 : place + 2]


def _is_personal(draft: Draft, first: int, end: int) -> bool:
    """A name is spelt as its owner likes, unless it is an everyday word such as Tâi-uân."""
    is_common = draft.stages.lexicon.count(draft.spoken[first:end]) >= _EVERYDAY
    return draft.is_name(first) and not (is_common and end - first > 1)


def _system_for(line: list[int], text: list[int]) -> tuple[bool, bool]:
    """Take counts of words in Tâi-lô and POJ. Say if a line should be POJ, and if clearly."""
    if abs(line[1] - line[0]) < _LEAST_LEAD and max(text) >= _DOMINANT * min(text):
        return text[1] > text[0], True
    if line[0] == line[1]:  # Either system will do, unless the text keeps up both.
        return text[1] > text[0], not is_habit(min(text), 0)
    return line[1] > line[0], True


def _respelled(draft: Draft, first: int, end: int, is_poj: bool) -> str:
    pieces = ((place, draft.source(place, place + 1)) for place in range(first, end))
    slips = {
        place: syllable
        for place, piece in pieces
        if (syllable := PARSED[piece]) and any(one.is_poj != is_poj for one in SIGNS[piece])
    }
    return draft.respelled(first, end, slips, is_poj)
