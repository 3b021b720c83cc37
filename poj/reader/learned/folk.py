"""Decode clauses that are spelt by ear or with Mandarin's characters."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

import numpy as np

from poj.reader.learned.archive import Archive
from poj.reader.learned.character_lm import CharacterLM, context_hashes, histories_of
from poj.reader.learned.folk_gate import FolkGate, pair_hashes
from poj.reader.learned.folk_screen import FolkScreen
from poj.reader.learned.hashing import BOUNDARY, Alphabet, HashTable
from poj.reader.learned.noisy_channel import Lattice, best_paths, ranges
from poj.reader.units import Array

CHANNEL_STEPS_PER_NAT = 8
# How a writer spells. Each habit has its own candidates for a typed character.
STANDARD, BORROWED, BY_EAR = HABITS = range(3)

_CHANGE = 0.5  # The cost of any change, in nats, which keeps a doubtful character as it is typed.
# What a character of a listed spelling scores, and one of a word that is never anything else.
_LISTED = np.array([-0.5, 5.5])


class FolkModel:
    """Each part is read on first use, since most texts need only the screen."""

    def __init__(self, arrays: Callable[[str], Archive]) -> None:
        self._arrays, self._gate = arrays, arrays("folk_gate")
        self.alphabet = Alphabet(self._gate)

    @cached_property
    def screen(self) -> FolkScreen:
        return FolkScreen(self._arrays("folk_screen"), self.alphabet)

    @cached_property
    def gate(self) -> FolkGate:
        return FolkGate(self._gate)

    @cached_property
    def stand_ins(self) -> dict[str, str]:
        """For each Mandarin syllable in Zhuyin, the character that is typed for the same sound."""
        return {line[1:]: line[0] for line in self._gate.lines("zhuyin")}

    @cached_property
    def hokkien(self) -> CharacterLM:
        return CharacterLM(self._arrays("hokkien_lm"))

    @cached_property
    def mandarin(self) -> CharacterLM:
        return CharacterLM(self._arrays("mandarin_lm"))

    @cached_property
    def _channel(self) -> Archive:
        return self._arrays("folk_channel")

    @cached_property
    def listed(self) -> HashTable:
        """The pairs of characters in listed spellings."""
        return HashTable(self._channel)

    def characters(self, symbols: Array) -> Array:
        points: Array = self._channel["characters"].take(symbols)
        return points

    def decode(self, symbols: Array, lengths: Array, habits: Array) -> tuple[Array, Array]:
        """Return each clause's log-probability under its habit, and its likeliest standard symbols.

        The clauses lie end to end, each with a boundary after it.
        """
        lattice = self._lattice(symbols, habits.repeat(lengths))
        scores, path = best_paths(lattice, lengths, self.hokkien)
        return scores, lattice.symbols[path]

    def single_gains(self, symbols: Array) -> Array:
        """Return the most that each symbol gains if it alone is taken for a borrowed character.

        Only it and the next symbol are scored, so this needs no search.
        """
        found, owners = self._candidates(symbols, BORROWED)
        meant, before = self._channel["candidates"][found], histories_of(symbols).take(owners, 1)
        histories = np.concatenate((before, np.concatenate(([meant], before[:-1]))), 1)
        scored = np.concatenate((meant, symbols.take(owners + 1, mode="wrap")))
        nats = np.add(*self.hokkien.extend(context_hashes(histories), scored)).reshape(2, -1)
        scores = nats[0] + nats[1] + self._channel["chances"][found] / CHANNEL_STEPS_PER_NAT
        as_typed, gains = np.full(len(symbols), -np.inf), np.zeros(len(symbols))
        is_typed = meant == symbols[owners]
        as_typed[owners[is_typed]] = scores[is_typed]
        np.maximum.at(gains, owners, scores - as_typed[owners])
        return gains

    def _candidates(self, symbols: Array, habits: Array | int) -> tuple[Array, Array]:
        """Index the channel's candidates for the symbols, and the symbol that each is for."""
        rows = habits * len(self._channel["characters"]) + symbols.astype(np.intp)
        firsts = self._channel["bounds"][rows]
        return ranges(firsts, self._channel["bounds"][rows + 1] - firsts)

    def _lattice(self, symbols: Array, habits: Array) -> Lattice:
        """A position may be Mandarin, any of the channel's candidates, or part of a listed word."""
        channel, places = self._channel, np.arange(len(symbols))
        found, owners = self._candidates(symbols, habits)
        slots = self.listed.slots(pair_hashes(np.append(symbols, np.uint16(BOUNDARY))))
        (pairs,) = (slots * (habits != STANDARD)).nonzero()
        listed = channel["listed"][slots[pairs]].T.ravel()
        mandarin = self.mandarin.log_probabilities(symbols)
        positions = np.concatenate([places, owners, pairs, pairs + 1])
        candidates = np.concatenate([symbols, channel["candidates"][found], listed])
        chances = channel["chances"][found] / CHANNEL_STEPS_PER_NAT
        bonuses = _LISTED[channel["is_sure"][slots[pairs]]]
        scores = np.concatenate([mandarin, chances, bonuses, bonuses])
        scores -= _CHANGE * (candidates != symbols[positions])
        order = positions.argsort(kind="stable")
        bounds = np.append(0, np.bincount(positions).cumsum())
        return Lattice(bounds, candidates[order], scores[order], order < len(symbols))
