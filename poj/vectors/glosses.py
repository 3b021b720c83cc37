"""Guess English or Mandarin words for a Hokkien one, by the shipped sentence model."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, get_args

import numpy as np

from poj._utils.arguments import require_count
from poj._utils.arrays import Floats, Integers, highest, unit_rows
from poj._utils.storage import SHIPPED_MODELS, read_settings
from poj.errors import InputError
from poj.features.terms import FOREIGN_WORD, Terms, kinds_of, terms_in_batches, terms_of_lemmas
from poj.orthography.scan import has_han, require_text
from poj.tokenizer.query import LONGEST_QUERY
from poj.vectors.core import Vectors
from poj.vectors.loading import load_vectors
from poj.vectors.queries.accents import OtherAccents
from poj.vectors.sentences.embedder import Embedder, load_embedder
from poj.vectors.syllables import is_han, is_hokkien, reading_of, syllables_of

GlossLanguage = Literal["english", "mandarin"]

SHIPPED_GLOSSES = SHIPPED_MODELS / "glosses"
KIND = "glosses"
PROJECTION_FILE = "projection.npy"
NOTICE = "Glosses are a model's guesses, and are left out where it is unsure."

# The sentence model knows a word's characters, and its vector also knows how it is used.
_USAGE_WEIGHT = 1.2
# The cosine that a gloss needs: for a common word, a rare one, and one known only by its parts.
# Mandarin's are higher, since shared characters alone bring two words close.
_SURE = {"english": (0.45, 0.55, 0.7), "mandarin": (0.6, 0.7, 0.85)}
_COMMON_COUNT = 30
# What the rarer half of the listed words need besides: some of so many lie near any word.
_IF_UNUSUAL = 0.12
# A rare sound is taken for a word that another accent says so, if that is many times as common.
_WORDS_WITH_ACCENTS, _FAR_COMMONER = 15_000, 20
# A gloss loses this share of its cosine with an earlier one, so that other senses get a place.
_REDUNDANCY, _CONSIDERED = 0.15, 30
_SHORTEST_PART, _SAME_START = 3, 5
_NUMBER = re.compile("[一二兩三四五六七八九十百]+")  # Not 千萬 or 萬一, which are adverbs too.


class Candidates(NamedTuple):
    """One language's words. Common ones have high `priors`, and inflections share a family."""

    words: list[str]
    priors: Floats
    families: Integers

    def write(self, folder: Path, language: GlossLanguage) -> None:
        lines = (
            f"{word}\t{prior:.3f}\t{family}\n" for word, prior, family in zip(*self, strict=True)
        )
        (folder / f"{language}.tsv").write_bytes("".join(lines).encode())

    @classmethod
    def read(cls, folder: Path, language: GlossLanguage) -> Candidates:
        cells = (folder / f"{language}.tsv").read_bytes().decode().split()
        return cls(cells[::3], np.array(cells[1::3], np.float32), np.array(cells[2::3], np.int32))


def meanings_of(words: list[str], language: GlossLanguage, embedder: Embedder) -> Floats:
    """Embed candidates. English such as `in` and `sun` must not count as Hokkien too."""
    if language == "mandarin":
        return embedder.encode_quietly(words)
    parts = []
    for terms in terms_in_batches(words):
        kept = kinds_of(terms.keys) >= FOREIGN_WORD
        foreign = Terms(terms.keys[kept], terms.owners[kept], terms.counts[kept], terms.text_count)
        parts.append(embedder.encode_terms(foreign))
    return np.concatenate(parts)


class Glosser:
    """Glosses in one language. The projection maps a word vector into the sentence model."""

    def __init__(self, language: GlossLanguage) -> None:
        read_settings(SHIPPED_GLOSSES, KIND)
        self._vectors, self._embedder = _shipped_vectors(), load_embedder()
        self._projection = np.load(SHIPPED_GLOSSES / PROJECTION_FILE).astype(np.float32)
        self._candidates = Candidates.read(SHIPPED_GLOSSES, language)
        self._meanings = meanings_of(self._candidates.words, language, self._embedder)
        priors = self._candidates.priors
        self._margins = np.where(priors <= np.median(priors), _IF_UNUSUAL, 0).astype(np.float32)
        self._sure = _SURE[language]
        self._accents = OtherAccents(self._vectors.vocabulary, _WORDS_WITH_ACCENTS)

    def gloss(self, typed: str, k: int) -> list[str]:
        word = self._word(typed)
        if not (has_han(typed) or (word and all(map(is_hokkien, word.split())))):
            return []
        meaning, least = self._meaning(typed, word)
        cosines = self._meanings @ meaning
        (sure,) = (cosines >= least + self._margins).nonzero()
        scores = cosines[sure] + self._candidates.priors[sure]
        best = highest(scores, _CONSIDERED + 3 * k)
        # A number has one meaning, and the words that lie next nearest are other numbers.
        is_number = _NUMBER.fullmatch(self._vectors.han(word))
        return self._varied(sure[best], scores[best], 1 if is_number else k)

    def _word(self, typed: str) -> str:
        word = self._vectors.canonical(typed)
        if self._vectors.vocabulary.uses(word) >= _COMMON_COUNT:
            return word
        return next(iter(self._accents.commoner(typed, word, _FAR_COMMONER)), word)

    def _meaning(self, typed: str, word: str) -> tuple[Floats, float]:
        """Return a word's direction, and the cosine that a gloss needs."""
        vectors, (if_common, if_rare, if_unstored) = self._vectors, self._sure
        if (row := vectors.vocabulary.rows.get(word)) is None:
            return self._embedder.encode_quietly([typed.rpartition("|")[2]])[0], if_unstored
        own = self._embedder.encode_terms(terms_of_lemmas([word], [vectors.han(word)]))[0]
        usage = unit_rows(unit_rows(vectors.matrix[row]) @ self._projection)
        least = if_common if vectors.counts[row] >= _COMMON_COUNT else if_rare
        return unit_rows(own + _USAGE_WEIGHT * usage), least

    def _varied(self, rows: Integers, scores: Floats, k: int) -> list[str]:
        """Choose by maximal marginal relevance, and one word at most from each family."""
        words, _, families = self._candidates
        meanings, likeness = self._meanings[rows], np.zeros(len(rows), np.float32)
        chosen: list[str] = []
        is_open = np.ones(len(rows), bool)
        while len(chosen) < k and is_open.any():
            best = np.where(is_open, scores - _REDUNDANCY * likeness, -np.inf).argmax()
            chosen.append(words[rows[best]])
            likeness = np.maximum(likeness, meanings @ meanings[best])
            is_open &= families[rows] != families[rows[best]]
            is_open &= [not _repeats(words[row], chosen[-1]) for row in rows.tolist()]
            if _is_name(chosen[-1]):  # A second would name something else: Sunday after Monday.
                is_open &= [not _is_name(words[row]) for row in rows.tolist()]
        return chosen


def _is_name(word: str) -> bool:
    return word.istitle() and word != "I"


def _repeats(word: str, earlier: str) -> bool:
    """Whether a gloss only lengthens or bends an earlier one, as `teacup` does `tea`."""
    word, earlier = word.lower(), earlier.lower()
    is_long = len(earlier) >= _SHORTEST_PART or not earlier.isascii()
    return (is_long and earlier in word) or word[:_SAME_START] == earlier[:_SAME_START]


@cache
def _shipped_vectors() -> Vectors:
    return load_vectors()


@cache
def _shipped(language: GlossLanguage) -> Glosser:
    return Glosser(language)


def require_language(to: object) -> None:
    if to not in get_args(GlossLanguage):
        raise InputError(f'Glosses are in "english" or "mandarin", not {to!r}.')


def gloss(word: str, to: GlossLanguage = "english", k: int = 3) -> list[str]:
    """Guess what a Hokkien word means. The list is empty where the model is unsure.

    These are a model's guesses, and no dictionary's entries. Names, numbers and foreign words
    mostly get none.

    Args:
        word: in any spelling. A sound that several words share is taken for the commonest.
        to: "english" or "mandarin".
        k: the most words to give, the likeliest first.

    >>> gloss("tiān-iánn", k=1)[0] in ("film", "movie"), gloss("落雨", "mandarin", k=1)
    (True, ['下雨'])
    """
    require_text(word)
    require_language(to)
    require_count("k", k)
    if not word.strip() or len(word) > LONGEST_QUERY:
        raise InputError(f"Expected a word or a short phrase, but got {word[:40]!r}.")
    return _shipped(to).gloss(word, k)


def gloss_labels(
    words: Iterable[tuple[str, str]], to: GlossLanguage, joiner: str = "-", k: int = 3
) -> list[str]:
    """Return the glosses as one text for each of any model's words, given with its characters."""
    require_language(to)
    glosser, comma = _shipped(to), "、" if to == "mandarin" else ", "
    label = cache(lambda word, han: comma.join(glosser.gloss(_query(word, han, joiner), k)))
    return [label(word, han) for word, han in words]


def _query(word: str, han: str, joiner: str) -> str:
    """Name a word by both its sound and its characters, since either alone may be another's."""
    syllables = syllables_of(word, joiner)
    if " " in word or is_han(reading_of(word)):
        return han or reading_of(word)
    reading = "-".join(syllables)
    is_named = is_han(han) and len(han) == len(syllables) and is_hokkien(reading)
    return f"{reading}|{han}" if is_named else reading
