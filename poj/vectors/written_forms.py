"""Note how writers spelled each word in Han, so that it is shown as they wrote it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise

from poj.reader import units as unit
from poj.reader.analysis import Analysis, Words
from poj.tokenizer import Tokenizer
from poj.vectors.syllables import characters_of


class WrittenForms:
    """Tokenises texts, and once they have all been read gives each word's characters."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._uses = Counter[tuple[str, str]]()

    def batches(self, texts: Iterable[str]) -> Iterator[tuple[Analysis, Words]]:
        for analysis in self._tokenizer.analyze_all(texts):
            words = self._tokenizer.words_of(analysis)
            self._note(analysis, words)
            yield analysis, words

    def tokenize_all(self, texts: Iterable[str]) -> Iterator[list[str]]:
        for _, words in self.batches(texts):
            yield from (words.norms[start:end] for start, end in pairwise(words.bounds.tolist()))

    def _note(self, analysis: Analysis, words: Words) -> None:
        # A word is all Han if the running count of other units does not rise within it.
        others = (analysis.units.kinds != unit.HAN).cumsum()
        (in_han,) = (others[words.lasts] == others[words.firsts - 1]).nonzero()
        spans = map(slice, words.firsts[in_han].tolist(), (words.lasts[in_han] + 1).tolist())
        forms = map(unit.text_of(analysis.units.written).__getitem__, spans)
        self._uses.update(zip(map(words.norms.__getitem__, in_han.tolist()), forms, strict=True))

    @cached_property
    def _by_word(self) -> dict[str, dict[str, int]]:
        by_word: dict[str, dict[str, int]] = defaultdict(dict)
        for (word, form), count in self._uses.items():
            by_word[word][form] = count
        return by_word

    def han(self, word: str, count: int) -> str:
        """Return the commonest form of a word used `count` times.

        Its romanised uses count for its usual characters.
        """
        usual = characters_of(word, self._tokenizer.joiner)
        forms = self._by_word.get(word, {})
        if not forms or word in forms:
            return usual
        votes = Counter({usual: count - sum(forms.values())} if usual else {})
        votes.update(forms)
        return max(votes, key=votes.__getitem__)
