"""Align the parallel corpora and dictionaries unit by unit, and hold some lines out."""

from __future__ import annotations

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from taibun import taibun

from poj.corpus import read_corpus, read_entries
from poj.tokenizer import units as unit
from poj.tokenizer.coder import Coder
from poj.tokenizer.han import HanModel
from poj.tokenizer.lexicon import Lexicon
from poj.tokenizer.units import Array, Units, points_of, text_of

_CODER = Coder()
_CODER.lexicon = Lexicon("", [0.0], {})  # The lexicon is what is being built.
_WORD = re.compile("01*")
_BREAKS = re.compile("[，。！？；：,!?;:]|\\.(?= |$)")


class Line(NamedTuple):
    """Three strings with one character a unit: as written, as read, and "1" where it is joined."""

    written: str
    read: str
    joins: str

    def words(self) -> list[tuple[str, str]]:
        """Each word as written and as read."""
        spans = (word.span() for word in _WORD.finditer(self.joins))
        return [(self.written[start:end], self.read[start:end]) for start, end in spans]


@dataclass
class Sources:
    """`modern` follows the Ministry's spelling and hyphens; `validation` is held out of it."""

    modern: dict[str, list[Line]]
    older: dict[str, list[Line]]
    validation: list[tuple[str, str]]
    dictionaries: dict[str, list[Line]]
    romanised: dict[str, list[str]]
    han_only: list[str]


def coded_lines(texts: list[str], model: HanModel | None = None) -> Iterator[Line]:
    """Code each text as it is written and, given a model, read its characters."""
    for start in range(0, len(texts), 5000):
        units = Units.of(_CODER.code("\n".join(["", *texts[start : start + 5000], ""])))
        if model:
            model.read(units)
        joins = np.where(units.kinds == unit.NEWLINE, ord("\n"), (units.links == unit.JOIN) + 48)
        columns = (units.written, units.read, joins)
        yield from map(Line, *(text_of(column).split("\n")[1:-1] for column in columns))


def end_to_end(lines: list[Line]) -> tuple[Array, Array]:
    """Return the readings and joins of all lines, with a line break after each."""
    read = points_of("".join(line.read + "\n" for line in lines))
    return read, points_of("".join(line.joins + "0" for line in lines)) == ord("1")


def align(pairs: list[tuple[str, str]]) -> list[Line | None]:
    """Pair up the words' units of each Han and romanised text, where they are equally many."""
    kinds = unit.KINDS.tolist()
    sides = (coded_lines([pair[side] for pair in pairs]) for side in (0, 1))
    lines: list[Line | None] = []
    for (written, _, _), (_, read, joins) in zip(*sides, strict=True):
        here = [index for index, code in enumerate(written) if kinds[ord(code)] >= unit.NUMBER]
        there = [index for index, code in enumerate(read) if kinds[ord(code)] >= unit.NUMBER]
        if not here or len(here) != len(there):
            lines.append(None)
            continue
        readings, links = list(written), ["0"] * len(written)
        for index, other in zip(here, there, strict=True):
            if kinds[ord(written[index])] >= unit.HAN and kinds[ord(read[other])] == unit.SYLLABLE:
                readings[index], links[index] = read[other], joins[other]
        lines.append(Line(written, "".join(readings), "".join(links)))
    return lines


def _align_by_line_or_clause(pairs: list[tuple[str, str]]) -> list[Line]:
    lines = align(pairs)
    clauses = []
    for pair, line in zip(pairs, lines, strict=True):
        han, roman = map(_BREAKS.split, pair)
        if line is None and len(han) == len(roman) > 1:
            clauses.extend(zip(han, roman, strict=True))
    return [line for line in lines + align(clauses) if line]


def _plausible(lines: Iterable[Line], readings: dict[str, set[str]]) -> list[Line]:
    """Drop repeats, and lines whose two sides have slipped against each other."""
    kept = {}
    for line in lines:
        odd = sum(a != b and b not in readings[a] for a, b in zip(*line[:2], strict=True))
        if odd <= 0.25 * len(line.written):
            kept.setdefault(line.written, line)
    return list(kept.values())


def _dictionaries(archives: Path | None) -> dict[str, list[Line]]:
    entries = {
        name: [(entry.han, entry.roman) for entry in read_entries(name, archives) if entry.han]
        for name in ("moe", "taihoa", "chhoetaigi")
    }
    entries["taibun"] = [(han, roman.split("/")[0]) for han, roman in taibun.word_dict.items()]
    entries["characters"] = [
        (han, one) for han, all_of in taibun.prons_dict.items() for both in all_of
        for one in both.split("/")
    ]  # fmt: skip
    return {name: [line for line in align(pairs) if line] for name, pairs in entries.items()}


def load_sources(archives: Path | None) -> Sources:
    dictionaries = _dictionaries(archives)
    readings = defaultdict(set)
    for lines in dictionaries.values():
        for line in lines:
            for written, read in zip(line.written, line.read, strict=True):
                readings[written].add(read)
    names = ("moe", "hanlo", "icorpus", "ungian-2009", "nmtl", "ungian-2005", "tgb")
    passages = {name: list(dict.fromkeys(read_corpus(name, archives))) for name in names}
    pairs = {
        name: [(han, roman) for roman, han, _ in found if han and roman]
        for name, found in passages.items()
    }
    validation = _hold_out(pairs, {entry.han for entry in read_entries("moe", archives)})
    aligned = {name: _plausible(_align_by_line_or_clause(pairs[name]), readings) for name in pairs}
    romanised = {name: [roman for _, roman in found] for name, found in pairs.items()}
    han_only = []
    for name in ("nmtl", "ungian-2005", "tgb"):
        romanised[name] += [roman for roman, han, _ in passages[name] if not han]
        han_only += [han for roman, han, _ in passages[name] if not roman]
    return Sources(
        modern={name: aligned[name] for name in ("moe", "hanlo")},
        older={name: aligned[name] for name in ("icorpus", "ungian-2009", "nmtl")},
        validation=validation,
        dictionaries=dictionaries,
        romanised=romanised,
        han_only=list(dict.fromkeys(han_only)),
    )


def _hold_out(
    pairs: dict[str, list[tuple[str, str]]], headwords: set[str]
) -> list[tuple[str, str]]:
    """Clear `hanlo` of its copies of the Ministry's dictionary, and take 4% of its sentences."""

    def letters(text: str) -> str:
        return "".join(filter(str.isalpha, text))

    seen = {letters(han) for han in headwords}
    for han, _ in pairs["moe"]:
        seen.update(map(letters, [han, *_BREAKS.split(han)]))
    uses = Counter(letters(han) for han, _ in pairs["hanlo"])
    train, validation = [], []
    for han, roman in pairs["hanlo"]:
        key = letters(han)
        if key not in seen:
            held = uses[key] == 1 and len(key) >= 7 and zlib.crc32(key.encode()) % 25 == 0
            (validation if held else train).append((han.replace(" ", ""), roman))
    pairs["hanlo"] = train
    return validation
