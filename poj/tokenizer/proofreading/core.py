"""Run the chosen checks over a text, and apply the answers that are clear."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, chain, groupby
from operator import attrgetter
from typing import TYPE_CHECKING

from poj._utils.batches import batched
from poj.orthography.checking import syllable_findings
from poj.orthography.problems import (
    KINDS,
    SYLLABLE_KINDS,
    Finding,
    Kind,
    Kinds,
    Problem,
    chosen_kinds,
)
from poj.orthography.scan import require_text
from poj.tokenizer.core import Tokenizer
from poj.tokenizer.markup import markup_spans

if TYPE_CHECKING:
    from poj.reader.user_words import WordList

_BATCH_CHARACTERS = 200_000  # A writer's system and habits are judged over this much.
_MOST_ROUNDS = 3
_CHARACTER_KINDS: frozenset[Kind] = frozenset({"mandarin-word", "nonstandard-character"})


class Proofreader:
    """Checks the lines of one text. See `check` for the settings."""

    def __init__(self, only: Kinds = None, skip: Kinds = None, words: WordList = ()) -> None:
        self._kinds, self._tokenizer = chosen_kinds(only, skip), Tokenizer(words=words)

    def problems(self, texts: Iterable[str]) -> Iterator[Problem]:
        """Stream the problems in `texts`, in order.

        A table's cell is judged line by line, as `fix` does, but is numbered as one line.
        """
        first = 1
        for batch in batched(texts, _BATCH_CHARACTERS):
            starts = [
                (number, start)
                for number, text in enumerate(batch)
                for start in accumulate((len(one) + 1 for one in text.split("\n")[:-1]), initial=0)
            ]
            for one in self._findings("\n".join(batch).split("\n"), self._kinds):
                number, start = starts[one.line]
                yield one._replace(line=number, column=start + one.column).problem(first)
            first += len(batch)

    def fix(self, text: str) -> str:
        """Return `text` with each problem mended that has one clear answer."""
        batches = batched(text.split("\n"), _BATCH_CHARACTERS)
        return "\n".join(chain.from_iterable(map(self._mended, batches)))

    def _mended(self, lines: list[str]) -> list[str]:
        """A word with two faults has one mended at a time. Characters are decided only once.

        Mending may put other words in doubt, but only what was first reported may change.
        """
        found, kinds = self._findings(lines, self._kinds), self._kinds - _CHARACTER_KINDS
        is_reported = [[False] * len(line) for line in lines]
        for one in found:
            is_reported[one.line][one.column : one.end] = [True] * len(one.text)
        for _ in range(_MOST_ROUNDS - 1):
            _apply(clear := _vetted(found, lines), lines, is_reported)
            if not any(one.kind in kinds for one in clear):
                return lines
            found = self._findings(lines, kinds)
            found = [one for one in found if all(is_reported[one.line][one.column : one.end])]
        _apply(_vetted(found, lines), lines, is_reported)
        return lines

    def _findings(self, lines: list[str], kinds: frozenset[Kind]) -> list[Finding]:
        found = [*syllable_findings(lines)] if kinds.intersection(SYLLABLE_KINDS) else []
        if kinds.difference(SYLLABLE_KINDS):
            found += self._by_reader(lines, kinds)
        closed = cache(lambda line: _closed_columns(lines[line]))
        chosen = (one for one in found if one.kind in kinds and one.column not in closed(one.line))
        return sorted(chosen, key=lambda one: (one.line, one.column, KINDS.index(one.kind)))

    def _by_reader(self, lines: list[str], kinds: frozenset[Kind]) -> Iterator[Finding]:
        from poj.tokenizer.proofreading import characters, hyphens, systems, tones
        from poj.tokenizer.proofreading.draft import Draft

        draft = Draft(lines, self._tokenizer)
        if kinds & _CHARACTER_KINDS:
            yield from characters.findings(draft)
        checks = {"wrong-tone": tones, "hyphenation": hyphens, "mixed-systems": systems}
        for kind, module in checks.items():
            if kind in kinds and draft.analysis.has_romanised:
                yield from module.findings(draft)


def _closed_columns(line: str) -> set[int]:
    """Tags, links and e-mail addresses are no prose."""
    return {column for span in markup_spans(line) for column in range(*span)}


def _vetted(found: list[Finding], lines: list[str]) -> list[Finding]:
    """Keep the clear answers. One that the rules only guessed must make a word that is known."""
    from poj.tokenizer.proofreading.guesses import makes_known_word

    return [
        one
        for one in found
        if one.is_clear or (one.kind in SYLLABLE_KINDS and makes_known_word(one, lines[one.line]))
    ]


def _apply(found: list[Finding], lines: list[str], is_reported: list[list[bool]]) -> None:
    """Mend the lines in place, passing over a finding that overlaps the one before it."""
    for line, on_line in groupby(found, attrgetter("line")):
        pieces, flags, done = [], [], 0
        for one in on_line:
            if one.column >= done:
                (meant,) = one.suggestions
                pieces += [lines[line][done : one.column], meant]
                flags += is_reported[line][done : one.column] + [True] * len(meant)
                done = one.end
        lines[line] = "".join(pieces) + lines[line][done:]
        is_reported[line] = flags + is_reported[line][done:]


def check(text: str, only: Kinds = None, skip: Kinds = None, words: WordList = ()) -> list[Problem]:
    """Proofread `text`. Accents, names, foreign words and lines in other languages are right.

    Args:
        text: text in any spelling. Its system and its writer's habits are judged as a whole.
        only: the kinds of problem to look for, or "syllables" for the four that need no model.
        skip: the kinds to leave out.
        words: your own words, which are right as they stand. See `Tokenizer`.

    >>> print(*check("Guá bat khì Tái-uân tsiàh-pn̄g.\\n母湯按呢做。"), sep="\\n")
    1:13: wrong tone: Tái-uân (try Tâi-uân)
    1:21: impossible tone: tsiàh (try tsia̍h)
    2:1: nonstandard character: 母湯 (try 毋通)
    """
    require_text(text)
    return list(Proofreader(only, skip, words).problems(text.split("\n")))


def fix(text: str, only: Kinds = None, skip: Kinds = None, words: WordList = ()) -> str:
    """Return `text` with each problem mended that has one clear answer. Nothing else changes.

    `only`, `skip` and `words` are as for `check`.

    >>> fix("Guá tī ha̍k hāu tha̍k-tsheh, tsin hó-khòaⁿ.")
    'Guá tī ha̍k-hāu tha̍k-tsheh, tsin hó-khuànn.'
    """
    require_text(text)
    return Proofreader(only, skip, words).fix(text)
