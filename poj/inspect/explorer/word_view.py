"""What the explorer says about a word, in plain values."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any

from poj.errors import InputError, UnknownWordError
from poj.inspect.explorer.kwic import Kwic
from poj.inspect.maps import WordMap
from poj.inspect.spellings import spellings_of
from poj.orthography.scan import has_han
from poj.orthography.syllable import separate_tones
from poj.orthography.transcriptions import as_tailo
from poj.tokenizer.query import LONGEST_QUERY, Query, split_lemma
from poj.vectors import Vectors
from poj.vectors.glosses import GlossLanguage, gloss_labels
from poj.vectors.queries.accents import OtherAccents
from poj.vectors.queries.lookup import Match
from poj.vectors.queries.readings import without_label
from poj.vectors.queries.translation import without_signs
from poj.vectors.syllables import is_han, reading_of

_LISTED_NEIGHBORS = 12
_MAPPED_NEIGHBORS = 30
_MOST_CHOICES = 14
_TRANSLATIONS = 6
_WORDS_WITH_ACCENTS = 5000
_FAR_COMMONER = 60  # A word in another accent is opened first if it has so many times the uses.
_EVERYDAY = 1e-3  # A word's share of the corpus.


class WordView:
    def __init__(self, vectors: Vectors, texts: Sequence[str], places: Sequence[str]) -> None:
        self._vectors = vectors
        self._kwic = Kwic(texts, vectors.tokenizer, places)
        self._suggester = vectors.vocabulary.suggester
        self._accents = OtherAccents(vectors.vocabulary, _WORDS_WITH_ACCENTS)

    def describe(self, typed: str) -> dict[str, Any]:
        vectors, asked = self._vectors, typed.strip()
        if not any(map(str.isalnum, asked)):
            raise InputError("Type a word first.")
        if len(asked) > LONGEST_QUERY:
            raise InputError("That is too long for a word. Try it under Text.")
        typed = self._plain(asked)
        is_exact = typed != asked and has_han(asked) and not has_han(split_lemma(typed)[0])
        try:
            word, vector, composed = self._find(typed, is_exact)
        except UnknownWordError as error:
            return {
                "error": f"The model does not know “{asked.replace('|', ' ')}”.",
                "suggestions": self._entries(self._suggestions(typed, error.suggestions)),
                "lines": self._kwic.lines_with(self._phrases(typed)),
            }
        is_foreign = vectors.is_foreign(typed)
        near = vectors.nearest(vector, _MAPPED_NEIGHBORS, [word, *word.split()])
        mapped = WordMap(vectors, [word], [word, *(one.word for one in near)], "pca", 0)
        (stored,) = self._entries([word])
        shown = stored if is_foreign or is_exact else self._as_typed(typed, stored)
        return shown | {
            "usual": None if shown == stored else stored,
            "composed": composed,
            "translates": typed if is_foreign else None,
            "choices": self._translations(typed)
            if is_foreign
            else self._choices(typed, reading_of(shown["word"]), word, is_exact),
            "spellings": spellings_of(shown["word"], vectors.tokenizer),
            "english": self._gloss(word, "english"),
            "mandarin": self._gloss(word, "mandarin"),
            "neighbors": [
                one._asdict() | {"english": self._gloss(one.word, "english", 2)}
                for one in near[:_LISTED_NEIGHBORS]
            ],
            "marks": mapped.marks(),
            "lines": self._kwic.lines_with([word.split(), *self._phrases(typed) * composed]),
        }

    def _gloss(self, word: str, to: GlossLanguage, k: int = 3) -> str:
        vectors = self._vectors
        return gloss_labels([(word, vectors.han(word))], to, vectors.tokenizer.joiner, k)[0]

    def _plain(self, asked: str) -> str:
        """The page's buttons send a reading and characters, as its headings show them."""
        rows = self._vectors.vocabulary.rows
        typed = without_label(asked, self._vectors.vocabulary)
        if typed not in rows and (characters := split_lemma(typed)[1]):
            return characters
        return typed if typed in rows else without_signs(as_tailo(typed))

    def _find(self, typed: str, is_exact: bool) -> Match:
        """Romanised syllables that make no known word are likelier a slip than a new word."""
        vectors = self._vectors
        if is_exact and typed in vectors.vocabulary.rows:
            return Match(typed, vectors.lookup([typed])[0][0], False)
        match = vectors.find(typed)
        if commoner := self._accents.commoner(typed, match.word, _FAR_COMMONER):
            return self._find(commoner[0], is_exact=True)
        if match.composed and not has_han(typed):
            for word in match.word.split():
                is_new = word not in self._vectors.vocabulary.rows
                if is_new and (near := self._suggester.suggest(word)):
                    raise UnknownWordError(typed, near)
        return match

    def _suggestions(self, typed: str, near: Iterable[str]) -> list[str]:
        """Rank by edit distance, tones counted, after any everyday phrase such as lí hó."""
        from rapidfuzz.distance import OSA

        vocabulary, query = self._vectors.vocabulary, Query(typed, self._vectors.tokenizer)
        if not any(map(str.isalpha, typed)):
            return []
        numbered = reading_of(" ".join(query.tokens), "tailo-number")
        ranked = sorted(
            near, key=lambda one: OSA.distance(numbered, reading_of(one, "tailo-number"))
        )
        rows = [vocabulary.rows.get(word) for word in query.words]
        is_phrase = all(row is not None and vocabulary.shares[row] > _EVERYDAY for row in rows)
        return [" ".join(query.words)] * (is_phrase and len(rows) > 1) + ranked

    def _phrases(self, typed: str) -> list[list[str]]:
        written, read = Query.readings(typed, self._vectors.tokenizer)
        return [written.words, read.words]

    def _entries(self, words: Iterable[str]) -> list[dict[str, Any]]:
        return [{"word": word, "han": self._vectors.han(word)} for word in words]

    def _as_typed(self, typed: str, stored: dict[str, Any]) -> dict[str, Any]:
        """Keep the user's own characters or accent, where the model stores another."""
        if is_han(typed):
            return stored | {"han": typed}
        if has_han(typed):
            return stored
        reading = " ".join(Query.of(typed, self._vectors.tokenizer).tokens)
        own, usual = (separate_tones(_joined(one)) for one in (reading, reading_of(stored["word"])))
        is_same = own == usual if separate_tones(typed)[1] else own[0] == usual[0]
        return stored if is_same else stored | {"word": reading}

    def _translations(self, typed: str) -> dict[str, Any]:
        found = self._vectors.translations(typed, _TRANSLATIONS)
        return {"translations": self._entries(one.word for one in found[1:])}

    def _sounding(self, reading: str) -> list[str]:
        """The words that some accent says so."""
        vocabulary = self._vectors.vocabulary
        return [*vocabulary.homophones(reading, reading), *self._accents.said_as[reading]]

    def _choices(self, typed: str, reading: str, word: str, is_exact: bool) -> dict[str, Any]:
        """Group the other words that a Hokkien query, taken for `word`, may mean."""
        vectors, offered = self._vectors, {word}

        def new(words: Iterable[str]) -> list[str]:
            fresh = vectors.vocabulary.by_count(one for one in words if one not in offered)
            offered.update(fresh)
            return fresh

        is_toneless = not (is_exact or separate_tones(typed)[1] or has_han(typed))
        may_be_foreign = is_han(typed) or (is_toneless and typed.isascii() and typed.isalpha())
        found = vectors.translations(typed, _TRANSLATIONS) if may_be_foreign else []
        alike = new([reading, *self._sounding(reading)])
        tones = new(self._suggester.other_tones(reading) if is_toneless else [])
        readings = new(vectors.vocabulary.written_as(vectors.han(word)) if is_han(typed) else [])
        # `sun` and 東西 are Hokkien words, and mean something else in English and Mandarin.
        own = set(typed).union(*(vectors.han(one) for one in (word, *alike, *tones)))
        meanings = [one.word for one in takewhile(lambda one: own.isdisjoint(one.han), found)]
        groups = {"readings": readings, "homophones": alike, "tones": tones, "meanings": meanings}
        return {name: self._entries(words[:_MOST_CHOICES]) for name, words in groups.items()}


def _joined(reading: str) -> str:
    return "".join(letter for letter in reading if letter not in "-_ ")
