"""Score vectors by how often a word's neighbours include one of its synonyms."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from poj._utils.storage import StrPath
from poj.corpus.files import File
from poj.corpus.word_lists import SYNONYM_NAMES, read_word_rows
from poj.errors import InputError
from poj.orthography.scan import has_han
from poj.tokenizer import Tokenizer
from poj.tokenizer.query import Query
from poj.vectors.core import Vectors
from poj.vectors.syllables import reading_of, syllables_of


class _Synonym(NamedTuple):
    """One that was typed in characters `is_exact`. Any word that sounds like another will do."""

    word: str
    is_exact: bool = False


class SynonymScore(NamedTuple):
    """`hit_rate` is over all `words`, those with no vector being misses.

    `unlike_hit_rate` counts only synonyms that share no syllable with their word, over the
    `unlike_words` that have one. It is None when there are none.
    """

    words: int
    stored: int
    composed: int
    hit_rate: float
    unlike_words: int
    unlike_hit_rate: float | None


def evaluate_synonyms(
    vectors: Vectors, synonyms: Mapping[str, Iterable[str]], k: int = 10, compose: bool = True
) -> SynonymScore:
    """Look for each word's synonyms among its `k` neighbours. Words take any spelling.

    A romanised synonym names no characters, so it counts in any accent and as any homophone.

    Args:
        vectors: the vectors to score.
        synonyms: each word with its synonyms.
        k: how many neighbours to look at.
        compose: without it, a word that is not stored is a miss.
    """
    joiner = vectors.tokenizer.joiner
    sound = cache(partial(_usual_sound, joiner=joiner))
    wanted = _wanted(vectors, synonyms, sound)
    matrix, found = vectors.lookup(list(wanted))
    stored = wanted.keys() & vectors.words
    found &= [compose or word in stored for word in wanted]
    hits, unlike_hits = [], []
    for (word, keys), vector, has_vector in zip(wanted.items(), matrix, found, strict=True):
        listed = [one.word for one in vectors.nearest(vector, k, [word])] if has_vector else []
        near = {_Synonym(sound(one)) for one in listed} | {_Synonym(one, True) for one in listed}
        hits.append(bool(near & keys))
        own = set(syllables_of(word, joiner))
        if unlike := {key for key in keys if own.isdisjoint(syllables_of(key.word, joiner))}:
            unlike_hits.append(bool(near & unlike))
    return SynonymScore(
        words=len(hits),
        stored=len(stored),
        composed=int(found.sum()) - len(stored),
        hit_rate=sum(hits) / len(hits),
        unlike_words=len(unlike_hits),
        unlike_hit_rate=sum(unlike_hits) / len(unlike_hits) if unlike_hits else None,
    )


def _wanted(
    vectors: Vectors, synonyms: Mapping[str, Iterable[str]], sound: Callable[[str], str]
) -> dict[str, set[_Synonym]]:
    wanted: dict[str, set[_Synonym]] = {}
    for typed, others in synonyms.items():
        word, several = vectors.canonical(typed), [others] if isinstance(others, str) else others
        meant = ((one, vectors.canonical(one)) for one in several)
        keys = {
            _Synonym(other, True) if has_han(one) else _Synonym(sound(other))
            for one, other in meant
            if other not in (word, "")
        }
        if keys := keys - {_Synonym(sound(word))}:
            wanted.setdefault(word, set()).update(keys)
    if not wanted:
        raise InputError("No word has a synonym. Give a word, then its synonyms, on each line.")
    return wanted


def _usual_sound(word: str, joiner: str) -> str:
    """Return the reading of the commonest word that is read so, in its commonest accent."""
    reading = "-".join(syllables_of(word, joiner))
    return reading_of(
        Query(reading, Tokenizer("lemma", tones="written", joiner=joiner)).whole or word
    )


def read_synonyms(
    path: StrPath, encoding: str | None = None, sheet: str | None = None
) -> dict[str, list[str]]:
    """Read rows of a word and then its synonyms, in one cell or several. A header is skipped.

    Args:
        path: a text file or a table.
        encoding: its encoding, which is otherwise detected.
        sheet: a workbook's sheet.
    """
    synonyms: dict[str, list[str]] = {}
    for word, cells in read_word_rows(
        File(Path(path).expanduser(), encoding, sheet), SYNONYM_NAMES
    ):
        synonyms.setdefault(word, []).extend(re.findall(r"[^\s/|、,;，；]+", " ".join(cells)))
    return synonyms
