"""A corpus tokenised once, and held as four bytes a word."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from poj._utils.arrays import Integers, Mask
from poj._utils.privacy import is_private
from poj.errors import InputError
from poj.tokenizer import Tokenizer
from poj.vectors.written_forms import WrittenForms

LONGEST_LINE = 1000
_BLOCK = 2**20


@dataclass(frozen=True)
class TokenizedCorpus:
    """`words` come commonest first. Line `n` is `rows[bounds[n] : bounds[n + 1]]`.

    A word too rare or private to be in `words` has the row `len(words)`.
    """

    words: list[str]
    counts: Integers
    rows: Integers
    bounds: Integers
    min_count: int
    characters: list[str] | None = None

    @classmethod
    def read(
        cls,
        texts: Iterable[str],
        tokenizer: Tokenizer,
        min_count: int | None = None,
        most_words: int | None = None,
    ) -> TokenizedCorpus:
        """Tokenise texts, and keep the characters that each word is most often written with."""
        forms = WrittenForms(tokenizer)
        corpus = cls.of(forms.tokenize_all(texts), min_count, most_words)
        return replace(
            corpus, characters=list(map(forms.han, corpus.words, corpus.counts.tolist()))
        )

    @classmethod
    def of(
        cls, lines: Iterable[list[str]], min_count: int | None = None, most_words: int | None = None
    ) -> TokenizedCorpus:
        """Number the tokens. The default `min_count` grows with the corpus."""
        seen, rows, bounds = _numbered(lines)
        if not seen:
            raise InputError("The text has no words to learn from.")
        blocks = np.array_split(rows, len(rows) // _BLOCK + 1)
        counts = np.zeros(len(seen), np.int64)
        for block in blocks:
            counts += np.bincount(block, minlength=len(seen))
        least = min_count or int(np.searchsorted([0, 20_000, 1e6, 2e7, 5e7], len(rows)))
        counts[[row for row in np.flatnonzero(counts >= least) if is_private(seen[row])]] = 0
        kept = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= least)][:most_words]
        if len(kept) < 2:
            remedy = "Add text, or lower the minimum count." if least > 1 else "Add text."
            raise InputError(
                f"Fewer than two different words occur {least} times or more. {remedy}"
            )
        renumbered = np.full(len(seen), len(kept), np.int32)
        renumbered[kept] = np.arange(len(kept))
        for block in blocks:
            block[:] = renumbered[block]
        return cls([seen[row] for row in kept], counts[kept], rows, bounds, least)

    @property
    def line_count(self) -> int:
        return len(self.bounds) - 1

    def take(self, lines: Integers) -> tuple[Integers, Integers]:
        """Return the rows of some lines end to end, and for each row its line's place in them."""
        lengths = self.bounds[lines + 1] - self.bounds[lines]
        owners = np.repeat(np.arange(len(lines), dtype=np.int32), lengths)
        # How far each line lies from its place in the result.
        shifts = self.bounds[lines] - (np.cumsum(lengths) - lengths)
        return self.rows[np.arange(len(owners)) + shifts[owners]], owners

    def blocks(self) -> Iterator[tuple[Integers, Integers]]:
        """Yield the whole corpus as `take` gives it, about a million words at a time."""
        cuts = np.searchsorted(self.bounds, np.arange(_BLOCK, len(self.rows), _BLOCK))
        return map(self.take, np.split(np.arange(self.line_count), cuts))

    def is_known(self, rows: Integers) -> Mask:
        return rows < len(self.words)


def _numbered(lines: Iterable[list[str]]) -> tuple[list[str], Integers, Integers]:
    numbers: dict[str, int] = defaultdict(count().__next__)
    rows, bounds = array("i"), array("q", [0])
    for tokens in filter(None, lines):
        rows.extend(map(numbers.__getitem__, tokens))
        if len(tokens) > LONGEST_LINE:
            bounds.extend(range(bounds[-1] + LONGEST_LINE, len(rows), LONGEST_LINE))
        bounds.append(len(rows))
    return list(numbers), np.frombuffer(rows, np.int32), np.frombuffer(bounds, np.int64)
