"""What the corpora and word lists say about the gaps round each n-gram of one length."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from poj.reader.learned.hashing import BOUNDARY, LONGEST_NGRAM, ngram_hashes
from poj.reader.units import Array

# The kinds of running text. Copies are modern lines in other spellings.
MODERN, NEWS, SURVEY, OLDER, COPIES = range(5)
CLASSES = 128  # in each column

_TRUST = np.array([1, 0.3, 0.3, 0.3, 0.5])


class Symbols(NamedTuple):
    """Lines end to end. `is_gap` says where a link counts, and `groups` what kind a line is."""

    symbols: Array
    links: Array
    is_gap: Array
    groups: Array

    def hashes(self, length: int) -> Array:
        """No n-gram crosses a line break, so a line reads the same alone or in a batch."""
        hashes: Array = ngram_hashes(np.pad(self.symbols, (0, LONGEST_NGRAM - 1)))[length - 1]
        for offset in range(length if length > 1 else 0):
            hashes[np.roll(self.symbols <= BOUNDARY, -offset)] = 0
        return hashes

    def whole_lines(self, length: int) -> Array:
        is_break = self.symbols == BOUNDARY
        is_whole: Array = np.roll(is_break, 1) & np.roll(is_break, -length)
        return is_whole


def _count_classes(joins: Array, uses: Array) -> Array:
    """Class by how often, and how often joined. An n-gram that was never seen is class 0."""
    shares = np.digitize(joins / np.maximum(uses, 1), [0.001, 0.1, 0.3, 0.5, 0.7, 0.9, 0.999])
    classes: Array = (np.digitize(uses, [1, 2, 3, 6, 16, 64]) * 8 + shares) * (uses > 0)
    return classes.astype(np.int8)


class Evidence:
    """`entries` numbers the n-gram that starts at each unit. Entry 0 stands for all rare ones."""

    def __init__(self, text: Symbols, words: Symbols, length: int) -> None:
        self._text, self.length = text, length
        hashes, listed = text.hashes(length), words.hashes(length)
        found, numbers = np.unique(np.concatenate([[np.uint64(0)], hashes, listed]), False, True)
        entries, word_entries = np.split(numbers[1:], [len(hashes)])
        # Copies lend only the n-grams that the lines they copy lack.
        is_modern = np.bincount(entries, text.groups == MODERN, len(found)) > 0
        self._groups = np.where((text.groups == COPIES) & ~is_modern[entries], MODERN, text.groups)
        uses = np.bincount(entries, _TRUST[text.groups], len(found))
        uses += np.bincount(word_entries, 0.5 + 2 * words.whole_lines(length), len(found))
        kept = uses > (0 if length == 1 else 0.55 if length == 2 else 0.95)
        kept[0] = True
        renumbered = (kept.cumsum() - 1).astype(np.int32) * kept
        self.hashes, self.uses = found[kept], uses[kept]
        self.entries, self.word_entries = renumbered[entries], renumbered[word_entries]
        self._words = words
        self._listed = self._word_classes(words)
        self.is_headword = self._listed[0] > 0

    def _word_classes(self, words: Symbols) -> list[Array]:
        """How each word list hyphenates the n-gram, and then which lists have it."""
        inner = range(1, self.length)
        pattern = sum((np.roll(words.links, -k) << (k - 1) for k in inner), words.links * 0)
        whole, columns = words.whole_lines(self.length), []
        for group in range(words.groups.max() + 1):
            found = (whole & (words.groups == group)).nonzero()[0][::-1]
            columns.append(np.zeros(len(self.hashes), np.int8))
            columns[-1][self.word_entries[found]] = 1 + pattern[found]
        present = sum((one > 0).astype(np.int8) << n for n, one in enumerate(columns))
        return [*columns, np.asarray(present)]

    def _counts(self, symbols: Symbols, entries: Array, offset: int, counted: Array) -> Array:
        (gaps,) = (symbols.is_gap & counted).nonzero()
        cells = entries[gaps + 1 - offset] * 2 + symbols.links[gaps]
        breaks, joins = np.bincount(cells, minlength=2 * len(self.hashes)).reshape(-1, 2).T
        return np.stack([joins, breaks + joins])

    def classes(self, examples: Array, forgets: Array) -> Iterator[tuple[Array, Array, Array]]:
        """Yield for each offset the entries' classes, their modern uses, and the examples' classes.

        An example is left out of the counts that it sees. One that `forgets` sees no rare modern
        n-gram, as if it came from another writer.
        """
        text, words = self._text, self._words
        for offset in range(self.length + 3):
            modern, *others = (
                self._counts(text, self.entries, offset, self._groups == group)
                for group in (MODERN, NEWS, SURVEY, OLDER)
            )
            others.append(self._counts(words, self.word_entries, offset, words.groups < 2))
            lent = np.stack([*(_count_classes(*counts) for counts in others), *self._listed], 1)
            entries = self.entries[examples + 1 - offset]
            unseen = modern[:, entries] - [text.links[examples], np.ones(len(examples), int)]
            unseen *= ~(forgets & (unseen[1] < 4) & (self.length > 1))
            final = _with_modern(_count_classes(*modern), lent, np.arange(len(lent)))
            yield final, modern[1], _with_modern(_count_classes(*unseen), lent[entries], entries)


def _with_modern(modern: Array, lent: Array, entries: Array) -> Array:
    """Other sources weigh differently where modern text has a say."""
    classes = np.column_stack([modern, (lent * 2 + (modern[:, None] > 0)) * (lent > 0)])
    shown: Array = classes * (entries > 0)[:, None]
    return shown
