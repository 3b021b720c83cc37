"""Count words, and the English words that could be taken for them."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from itertools import chain
from pathlib import Path

import numpy as np

from poj.corpus import read_entries
from poj.orthography.syllable import split_syllables
from poj.reader import codes
from poj.reader.codes import LONGEST_WORD
from poj.reader.learned.archive import text_array
from poj.reader.units import Array
from scripts.reader.data import Sources
from scripts.reader.lines import Line, coded_lines
from scripts.reader.variants import mandarin_entries

_IS_WORD = re.compile(f"[{codes.ANY_SYLLABLE}]{{1,{LONGEST_WORD}}}").fullmatch
_IS_UNMARKED = re.compile(f"[{codes.code_range(1, 4)}]{{2,}}").fullmatch
_MARKED = re.compile(f"[{codes.code_range(*codes.MARKED_TONES)}]")
# How much a use counts in each kind of running text.
WEIGHTS = {"modern": 6.0, "recent": 1.5, "older": 1.0, "read": 0.7}
_RECENT = ("icorpus", "ungian-2009")
_DICTIONARY_COUNTS = {"ministry": 4.0, "taigitv": 2.0, "taihoa": 1.5, "chhoetaigi": 1.0}
_LEAST_COUNT = 1.5


def running_text(sources: Sources, read: list[Line]) -> dict[str, list[Line]]:
    """Code the romanised lines, leaving out repeats and those with too few tones to trust."""
    older = [name for name in sources.romanised if name not in (*sources.modern, *_RECENT)]
    running, seen = {}, set[str]()
    for kind, names in {"modern": sources.modern, "recent": _RECENT, "older": older}.items():
        coded = coded_lines([*chain(*(sources.romanised[name] for name in names))])
        lines = {line.read: line for line in coded if line.read not in seen}
        running[kind] = [
            line for key, line in lines.items() if len(_MARKED.findall(key)) >= 0.3 * len(key) > 0
        ]
        seen.update(lines)
    return running | {"read": read}


def _listed(lines: list[Line]) -> set[str]:
    return {word for line in lines for _, word in line.words()}


def _word_counts(sources: Sources, running: dict[str, list[Line]]) -> dict[str, float]:
    """Weigh each word's uses and listings, and leave out the rarest."""
    counts: dict[str, float] = defaultdict(float)
    for name, lines in running.items():
        for word, count in Counter(word for line in lines for _, word in line.words()).items():
            counts[word] += count * WEIGHTS[name]
    for name, worth in _DICTIONARY_COUNTS.items():
        for word in _listed(sources.dictionaries[name]):
            counts[word] += worth
    return {
        word: count for word, count in counts.items() if count >= _LEAST_COUNT and _IS_WORD(word)
    }


def build_lexicon(
    sources: Sources, running: dict[str, list[Line]], archives: Path | None
) -> dict[str, Array]:
    counts, headwords = _word_counts(sources, running), _listed(sources.dictionaries["ministry"])
    words = sorted(counts, key=lambda word: (codes.without_tones(word), -counts[word], word))
    english = _english_shares(archives)
    return {
        "words": text_array(words),
        "counts": np.array([round(counts[word]) for word in words], np.uint32),
        "unmarked": text_array(sorted(filter(_IS_UNMARKED, headwords))),
        "english": text_array(english),
        "english_shares": np.array(list(english.values()), np.float32),
    }


def _english_shares(archives: Path | None) -> dict[str, float]:
    """The English words that could be taken for syllables, with their share of English text."""
    names = ("chhoetaigi", "taihoa")
    texts = {entry.english for name in names for entry in read_entries(name, archives)}
    counts = Counter(re.findall("[a-z]+", " ".join(sorted(texts)).lower()))
    # Definitions add the rarer words. Their capitals and brackets hold Chinese names.
    senses = (re.sub(r"\[.*?]", "", " ".join(one["definitions"])) for one in mandarin_entries())
    rarer = Counter(re.findall(r"\b[a-z]{3,}\b", " ".join(senses)))
    counts.update({word: count / 20 for word, count in rarer.items() if count >= 4})
    total = counts.total()
    return {
        word: count / total
        for word, count in counts.most_common()
        if len(word) < 16 and next(split_syllables(word), None)
    }
