"""Reviews as clauses of words, which are the same words in every spelling."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from poj.features.clauses import clause_starts
from poj.features.forms import word_forms
from poj.features.spans import rows_of
from poj.features.terms import analyses, owners_of
from poj.reader.analysis import Analysis
from poj.reader.language import in_other_language

_SENTENCE_END = re.compile(r"[.!?。！？｡\n]")
_LETTER = re.compile(r"\w")
_PAUSE = re.compile("[、､/／&＆+＋]")
_AROUND_CLAUSE = " \t\r\n\u3000,.;:，。；：、…⋯．｡､|｜()（）【】「『“$</《〈[#*-—"
# The reader leaves these simplified characters alone, since each is a traditional one as well.
_AS_SIMPLIFIED = str.maketrans(
    "麵乾鬆檯闆後週兇佈髒薦儘確讚準裡製", "面干松臺板后周凶布臟荐盡确贊准里制"
)


class Clause(NamedTuple):
    """Word `n` starts at `starts[n]` in the review, and `starts[-1]` is where the clause ends."""

    index: int  # type: ignore[assignment]
    review: str
    words: list[str]
    starts: list[int]

    def text(self, first: int = 0, stop: int = -1) -> str:
        """The words from `first` up to `stop` as they were written, with any emoji after them."""
        return self.review[self.starts[first] : self.starts[stop]].rstrip(_AROUND_CLAUSE)

    def part(self, first: int, stop: int) -> Clause:
        return Clause(
            self.index, self.review, self.words[first:stop], self.starts[first : stop + 1]
        )

    def pauses_after(self, place: int) -> bool:
        return bool(_PAUSE.search(self.review, *self.starts[place : place + 2]))

    @property
    def ends_sentence(self) -> bool:
        return bool(_SENTENCE_END.search(self.review, *self.starts[-2:]))


def read_clauses(texts: Sequence[str]) -> tuple[list[Clause], list[int]]:
    """Return the texts' clauses, and the indices of those left out for their language."""
    clauses: list[Clause] = []
    foreign: list[int] = []
    done = 0
    for analysis in analyses(texts):
        is_foreign = in_other_language(analysis) & (np.diff(analysis.words("lemma").bounds) > 0)
        clauses += (one for one in _clauses(analysis, done) if not is_foreign[one.index - done])
        foreign += (done + np.flatnonzero(is_foreign)).tolist()
        done += len(analysis.texts)
    return clauses, foreign


def _clauses(analysis: Analysis, first_index: int) -> Iterator[Clause]:
    words, forms = analysis.words("lemma"), word_forms(analysis)
    owners = owners_of(words.bounds)
    offsets = np.array(analysis.offsets)[owners]
    starts = (analysis.units.starts[words.firsts] - offsets).tolist()
    ends = (analysis.ends[words.lasts] - offsets).tolist()
    edges = [*np.flatnonzero(clause_starts(analysis)[words.firsts]).tolist(), len(forms)]
    numbers = [*owners.tolist(), -1]
    for first, stop in pairwise(edges):
        review = analysis.texts[numbers[first]]
        end = starts[stop] if numbers[stop] == numbers[first] else len(review)
        if markup := _LETTER.search(review, ends[stop - 1], end):  # It is no word, nor opinion.
            end = markup.start()
        index = first_index + numbers[first]
        yield Clause(index, review, forms[first:stop], [*starts[first:stop], end])


def forms_of(phrases: Iterable[str]) -> list[str]:
    """Return each phrase in the form that it has among a clause's words."""
    found: list[str] = []
    for analysis in analyses(phrases):
        found += map(joined, rows_of(word_forms(analysis), analysis.words("lemma").bounds))
    return found


def with_simplified(forms: Iterable[str]) -> list[str]:
    """Add the form that each word has in simplified text, as 面條 for 麵條. 面 alone is a face."""
    forms = list(forms)
    others = (form.translate(_AS_SIMPLIFIED) for form in forms if len(form) > 1)
    return list(dict.fromkeys([*forms, *others]))


def joined(words: Iterable[str]) -> str:
    """Put words together, with a space only between two in Latin letters."""
    phrase = ""
    for word in words:
        phrase += " " + word if "" < phrase[-1:] < "⺀" and word[0] < "⺀" else word
    return phrase


def with_phrases(clauses: Iterable[Clause], phrases: Collection[str]) -> Iterator[Clause]:
    """Make one word of each of `phrases`, longest first. The reader cuts Mandarin too finely."""
    openings = {phrase[:end] for phrase in phrases for end in range(1, len(phrase))}
    for clause in clauses:
        words, starts, place, count = [], [], 0, len(clause.words)
        while place < count:
            word = longer = clause.words[place]
            stop = reach = place + 1
            while longer in openings and reach < count:
                longer, reach = joined((longer, clause.words[reach])), reach + 1
                if longer in phrases:
                    word, stop = longer, reach
            words.append(word)
            starts.append(clause.starts[place])
            place = stop
        if len(words) == count:
            yield clause
        else:
            yield Clause(clause.index, clause.review, words, [*starts, clause.starts[-1]])


def cut_before(clauses: Iterable[Clause], openers: frozenset[str]) -> Iterator[Clause]:
    """Start a new clause at each of `openers`, as at 但 in 好吃但很貴."""
    for clause in clauses:
        if openers.isdisjoint(clause.words[1:]):
            yield clause
            continue
        cuts = [place for place, word in enumerate(clause.words) if not place or word in openers]
        yield from (clause.part(*span) for span in pairwise([*cuts, len(clause.words)]))
