"""Make each of the Ministry's words come out as it is listed, when it stands alone."""

from __future__ import annotations

from collections import Counter, defaultdict

import numpy as np

from poj.reader.learned.hashing import LONGEST_NGRAM, Alphabet, HashTable, ngram_hashes
from poj.reader.learned.segmenter import STEPS_PER_NAT, Segmenter
from poj.reader.learned.tagger import Tagger
from poj.reader.units import Array
from scripts.reader.lines import Line, Text

_MARGIN = STEPS_PER_NAT // 2
_ROUNDS = 8


def _written_apart(modern: list[Line]) -> set[tuple[str, str]]:
    """The short runs of words that modern text mostly does not join."""
    balance = Counter[tuple[str, str]]()
    for words in map(Line.words, modern):
        for start, (written, read) in enumerate(words):
            balance[written, read] -= 2
            for more_written, more_read in words[start + 1 : start + LONGEST_NGRAM]:
                written, read = written + more_written, read + more_read
                balance[written, read] += len(written) <= LONGEST_NGRAM
    return {run for run, excess in balance.items() if excess > 2}


def join_headwords(arrays: dict[str, Array], listed: list[Line], modern: list[Line]) -> None:
    """Raise the weights of each word's own n-gram, in place, until its gaps are joined.

    A word that modern text mostly writes apart is left so.
    """
    apart = _written_apart(modern)
    words = [
        line
        for line in listed
        if 1 < len(line.written) <= LONGEST_NGRAM
        and len(line.words()) == 1
        and line[:2] not in apart
    ]
    text, lengths = Text.of([words], LONGEST_NGRAM), np.array([len(line.written) for line in words])
    starts = LONGEST_NGRAM + (lengths + 1).cumsum() - lengths - 1
    hashes = ngram_hashes(Segmenter(arrays).alphabet(text.written))[lengths - 1, starts]
    (gaps,) = text.links.nonzero()
    owners = starts.searchsorted(gaps) - 1
    slots, offsets = HashTable(arrays).slots(hashes)[owners], gaps - starts[owners] + 1
    for _ in range(_ROUNDS):
        lack = (_MARGIN - Segmenter(arrays).scores(text.written)[gaps]).clip(0) * (slots > 0)
        raised = arrays["weights"][slots, offsets] + lack
        arrays["weights"][slots, offsets] = raised.clip(max=126)


def read_lone_words(arrays: dict[str, Array], words: list[Line]) -> None:
    """Raise the prior of a character's likeliest listed reading, in place, until it wins."""
    listed = defaultdict[int, list[int]](list)
    for word in words:
        listed[ord(word.written)].append(ord(word.read))
    text = Text.of([words])
    _, batches = Tagger(arrays).score(text.written, text.links, text.written != ord("\n"))
    symbols, lacks = Alphabet(arrays)(text.written), {}
    for batch in batches:
        for place, candidates, scores in zip(*batch, strict=True):
            is_listed = np.isin(candidates, listed[text.written[place]])
            if is_listed.any() and not is_listed[scores.argmax()]:
                best = np.where(is_listed, scores, -np.inf).argmax()
                lacks[symbols[place], 0, best] = scores.max() - scores[best] + 1
    for cell, lack in lacks.items():
        arrays["priors"][cell] += lack
