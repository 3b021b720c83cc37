"""All that the reader found in a batch of texts. Tokens and rewritten texts are views of it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

import numpy as np

from poj._utils.cache import Memo, PointMemo
from poj.orthography.scan import ANY_HYPHEN, follows_neutral_sign, foreign_form
from poj.reader import units as unit
from poj.reader.characters import chosen_characters, han_pieces, without_private_use
from poj.reader.codes import Inventory
from poj.reader.lemmatizer import lemma_links, lemma_names, literal_lemma
from poj.reader.regional_finals import fold_regional
from poj.reader.stages import Stages
from poj.reader.surnames import with_steady_names
from poj.reader.units import Array, Units, points_of

Unit = Literal["word", "syllable", "lemma"]

# What lies between a word and the one before it. A text's first word follows a CLAUSE break.
NO_BREAK, PAUSE, CLAUSE = range(3)
_CLAUSE_ENDS = "\n,.;:!?，。；：！？…．"
_ENDS_CLAUSE = np.zeros(0x10000, bool)
_ENDS_CLAUSE[points_of(_CLAUSE_ENDS)] = True
_BETWEEN_TEXTS = "\n\n"  # No word is broken across an empty line.
_IS_LITERAL = np.isin(np.arange(unit.TONELESS + 1), (unit.NUMBER, unit.FOREIGN))
_HAS_HYPHEN = re.compile(ANY_HYPHEN).search
_FOREIGN_FORMS = Memo(foreign_form, 20_000)
_EVERY = slice(None)
# Flags above every code point. A unit follows the joiner, or nothing if it is kept beside Han.
_JOINED, _TIGHT = 1 << 21, 1 << 22
_FLAGS = np.array([0, _JOINED], np.uint32)


def framed(texts: Sequence[str]) -> str:
    return _BETWEEN_TEXTS.join(["", *texts, ""])


class Words(NamedTuple):
    """The tokens of all the texts, without punctuation.

    Token `n` is the units from `firsts[n]` to `lasts[n]`, both included. Text `t` has the tokens
    from `bounds[t]` up to `bounds[t + 1]`.
    """

    norms: list[str]
    firsts: Array
    lasts: Array
    bounds: Array


class Analysis:
    """`units` has an entry for each syllable, character, foreign word, sign and line break.

    Their offsets point into `text`, which is `texts` with line breaks around each. Text `t` starts
    at `offsets[t]` there, and has the units from `bounds[t]` up to `bounds[t + 1]`.
    """

    def __init__(self, texts: Sequence[str], text: str, units: Units, stages: Stages) -> None:
        self.texts, self.text, self.units, self.stages = texts, text, units, stages
        gap = len(_BETWEEN_TEXTS)
        self.offsets = [*accumulate([len(one) + gap for one in texts], initial=gap)]
        self.bounds = units.starts.searchsorted(self.offsets)
        self.has_romanised = units.has(unit.SYLLABLE, unit.TONELESS)
        self._words: dict[tuple[Unit, bool, str], Words] = {}

    @cached_property
    def ends(self) -> Array:
        """The offset after each unit."""
        return self.units.ends()

    @cached_property
    def breaks(self) -> Array:
        """For each unit of a word, the strongest break since the last such unit. A dash pauses."""
        units, signs = self.units, self.units.kinds < unit.NUMBER
        pauses = signs & ~self.neutral_signs
        ends = _ENDS_CLAUSE.take(units.written, mode="clip")
        (in_words,) = (~signs).nonzero()
        breaks = np.zeros(len(signs), np.uint8)
        if len(in_words):
            # Each word's stretch runs from the unit after the word before.
            afters = np.concatenate(([0], in_words[:-1] + 1))
            found = np.array((pauses, ends))[:, : in_words[-1] + 1]
            pause, end = np.logical_or.reduceat(found, afters, 1).view(np.uint8)
            breaks[in_words] = pause + end
        return breaks

    @cached_property
    def neutral_signs(self) -> Array:
        """Which units are the `--`, or the zero, of the word that follows them."""
        signs = np.zeros(len(self.units.kinds), bool)
        if self.marked_neutral:
            words = np.array(self.marked_neutral, np.intp)
            signs[words - 2] = self.units.written[words - 2] == ord("-")
            signs[words - 1] = True
        return signs

    @cached_property
    def neutral(self) -> Array:
        """Which units begin a word that is written as neutral. `speech.neutral` finds the rest."""
        neutral = np.zeros(len(self.units.kinds), bool)
        neutral[self.marked_neutral] = True
        return neutral

    @cached_property
    def marked_neutral(self) -> list[int]:
        """Index the units that follow `--`, a zero or Zhuyin's dot."""
        units, text = self.units, self.text
        if not (self.has_romanised or _HAS_HYPHEN(text)):
            return []
        after_dash = (units.written[:-1] == ord("-")) & (units.kinds[1:] >= unit.NUMBER)
        indices = after_dash.nonzero()[0] + 1
        places = zip(indices.tolist(), units.starts[indices].tolist(), strict=True)
        return [
            index
            for index, start in places
            if follows_neutral_sign(text, start)
            or (text[start - 1] in "0˙" and units.kinds[index] >= unit.SYLLABLE)
        ]

    @cached_property
    def sounds(self) -> Array:
        """Each unit as it is read, with the finals of single regions brought to the usual ones."""
        return fold_regional(self.units.read, self.stages.inventory)

    @cached_property
    def characters(self) -> Array:
        """Each unit's character: the writer's, or else the Ministry's for it in this context.

        A folk spelling has the characters that it stands for. A unit that has none keeps its code.
        """
        if not self.has_romanised:
            return self.units.standard
        chosen = chosen_characters(self.units, self.sounds, self.neutral_signs, self.stages)
        return with_steady_names(chosen, self.units, self.text, self.bounds)

    @cached_property
    def usual(self) -> Array:
        """A row for each unit: its character with variants folded, and its commonest accent."""
        characters = without_private_use(self.characters, self.units, self.sounds, self.stages)
        return self.stages.lemmas.usual(characters, self.sounds)

    @cached_property
    def lemma_links(self) -> Array:
        """How each unit is tied to the one before it in a lemma."""
        if not self.has_romanised:
            return self.units.links
        return lemma_links(
            self.units, self.sounds, self.characters, self.neutral_signs, self.stages
        )

    def _links(self, by: Unit) -> Array:
        if by == "syllable":
            return np.zeros_like(self.units.links)
        return self.lemma_links if by == "lemma" else self.units.links

    def words(self, by: Unit = "word", keep_han: bool = False, joiner: str = "-") -> Words:
        """Return every token with its units. The arguments are `Tokenizer`'s settings."""
        if (settings := (by, keep_han, joiner)) not in self._words:
            self._words[settings] = self._find_words(*settings)
        return self._words[settings]

    def _find_words(self, by: Unit, keep_han: bool, joiner: str) -> Words:
        links = self._links(by)
        in_word = self.units.kinds >= unit.NUMBER
        begins = links == unit.BREAK
        (firsts,), (lasts,) = (in_word & begins).nonzero(), (in_word[:-1] & begins[1:]).nonzero()
        if by == "lemma":
            norms = self._lemmas(firsts, lasts, keep_han, joiner)
        else:
            norms = "".join(self._pieces(links, keep_han, joiner)).split()
        return Words(norms, firsts, lasts, firsts.searchsorted(self.bounds))

    def normalized(self, by: Unit = "word", keep_han: bool = False, joiner: str = "-") -> list[str]:
        """Return each text's tokens as one string, with a space between them."""
        if by == "lemma":
            norms, *_, bounds = self.words(by, keep_han, joiner)
            return [" ".join(norms[start:end]) for start, end in pairwise(bounds.tolist())]
        pieces = self._pieces(self._links(by), keep_han, joiner)
        return ["".join(pieces[start:end])[1:] for start, end in pairwise(self.bounds.tolist())]

    def _lemmas(self, firsts: Array, lasts: Array, keep_han: bool, joiner: str) -> list[str]:
        """A word that has no lemma, or whose characters are to be kept, is its own token."""
        lemmas = lemma_names(self.units, self.usual, firsts, self.stages) if len(firsts) else []
        if joiner != "-":
            lemmas = [lemma.replace("-", joiner) for lemma in lemmas]
        if all(lemmas) and not keep_han:
            return lemmas
        is_literal = (unit.KINDS.take(self.units.read) < unit.SYLLABLE) & ~self.neutral_signs
        counts = (is_literal | ((self.units.kinds == unit.HAN) & keep_han)).cumsum()
        (numbers,) = (counts[lasts] > counts[firsts - 1]).nonzero()
        if len(numbers):
            # With +1 where such a word starts and -1 after it, a running sum marks its units.
            edges = np.zeros(len(counts) + 1, np.int8)
            edges[firsts[numbers]] += 1
            edges[lasts[numbers] + 1] -= 1
            pieces = self._pieces(self.lemma_links, keep_han, joiner, edges.cumsum().nonzero()[0])
            for number, token in zip(numbers.tolist(), "".join(pieces).split(), strict=True):
                lemmas[number] = token
                if self.units.kinds[first := firsts[number]] == unit.FOREIGN:
                    written = self.text[self.units.starts[first] : self.ends[first]]
                    lemmas[number] = literal_lemma(token, written)
        return lemmas

    def han(self) -> list[str]:
        """Return each text in characters."""
        if not self.has_romanised:
            return list(self.texts)
        return self.by_text(list(map(str.__add__, *self.han_pieces())))

    def han_pieces(self) -> tuple[list[str], list[str]]:
        """Return each unit as it is written in running Han text, and what follows it."""
        return han_pieces(self.text, self.units, self.ends, self.characters, self.neutral_signs)

    def sums(self, values: Array) -> Array:
        """Add up the units' values for each text."""
        sums: Array = np.add.reduceat(values, self.bounds[:-1], dtype=float)
        return sums

    def by_text(self, pieces: list[str]) -> list[str]:
        """Join one string a unit, each with what follows it, into the texts that they rewrite."""
        firsts, gap = self.bounds[:-1], len(_BETWEEN_TEXTS)
        places = self.offsets, self.units.starts[firsts].tolist(), pairwise(self.bounds.tolist())
        return [
            self.text[offset:start] + "".join(pieces[first : end - gap])
            for offset, start, (first, end) in zip(*places, strict=False)
        ]

    def _pieces(
        self, links: Array, keep_han: bool, joiner: str, only: Array | slice = _EVERY
    ) -> list[str]:
        """One string a unit, so that joining a stretch and splitting it at spaces gives tokens."""
        units = self.units
        points, flags = units.read, _FLAGS.take(links)
        if keep_han:
            is_han = units.kinds == unit.HAN
            points = np.where(is_han, units.written, points)
            flags[(is_han | unit.previous(is_han)) & (links == unit.JOIN)] = _TIGHT
        spelled = _piece_table(self.stages.inventory, joiner)
        pieces = list(map(spelled.__getitem__, (points | flags)[only].tolist()))
        if units.has(unit.NUMBER, unit.FOREIGN):
            (literal,) = _IS_LITERAL.take(units.kinds[only]).nonzero()
            spans = units.starts[only][literal].tolist(), self.ends[only][literal].tolist()
            for index, start, end in zip(literal.tolist(), *spans, strict=True):
                pieces[index] += _FOREIGN_FORMS[self.text[start:end]]
        return pieces


@cache
def _piece_table(inventory: Inventory, joiner: str) -> PointMemo[str]:
    """A unit's spelling with the space or joiner before it, by its flagged code."""

    def piece(flagged: int) -> str:
        point = flagged % _JOINED
        kind = unit.KINDS[point]
        link = "" if flagged & _TIGHT else joiner if flagged & _JOINED else " "
        spelled = chr(point) if kind == unit.HAN else inventory.spelled(point)
        return link + spelled if kind >= unit.NUMBER else ""

    return PointMemo(piece)
