"""Gather standard Hokkien and Mandarin in characters, and how writers strayed from it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import chain, islice, starmap
from pathlib import Path

import numpy as np

from poj.corpus import read_corpus
from poj.orthography.scan import HAN
from poj.reader import Stages, codes
from poj.reader.units import text_of
from scripts.reader.data import Sources, mandarin_definitions
from scripts.reader.folk.spellings import listed_spellings, without_hokkien_words
from scripts.reader.lines import Line, Text, is_han

Weighted = list[tuple[list[str], float]]
Substitutions = Counter[tuple[str, str]]

_CLAUSE = re.compile(f"[{HAN}]+")
_REVIEWS = 70_000
_LITTLE_WORD = 400  # uses in modern text
_NEIGHBOURS = "hakka", "hkcancor", "sib-200"


@dataclass
class FolkTexts:
    """Clauses with their weights, and counts of (standard, typed) characters."""

    hokkien: Weighted
    mandarin: Weighted
    neighbours: list[str]
    as_typed: list[str]
    headwords: list[str]
    readings: Counter[tuple[str, str]]
    as_written: Substitutions
    by_meaning: Substitutions


def clauses_of(lines: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(clause for line in lines for clause in _CLAUSE.findall(line)))


def _respelled(lines: list[Line], stages: Stages, sources: Sources) -> list[str]:
    """Write each line in the Ministry's characters, by its readings.

    The writer's word stays if it is the Ministry's too, or a name whose characters have its sounds.
    Only the little words, which older writers confuse, are always chosen anew.
    """
    text = Text.of([lines])
    wanted, kept = codes.is_syllable(text.read), text.read != ord("-")
    chosen = np.zeros_like(text.read)
    columns = text.read, text.links, wanted, text.neutral
    chosen[kept] = stages.characters.choose(*(column[kept] for column in columns))
    guesses = text_of(np.where(chosen > 0, chosen, text.written)).split("\n")[1:-2]
    entries = sources.dictionaries["ministry"]
    sounds, words = {line.read for line in entries}, {line[:2] for line in entries}
    pairs = {pair for line in chain(entries, sources.ministry.characters) for pair in line.pairs()}
    uses = Counter(word for line in chain(*sources.modern.values()) for word in line.words())

    def chosen_word(written: str, read: str, guess: str) -> str:
        if len(read) > 1 and read not in sounds:
            return written if pairs.issuperset(zip(written, read, strict=True)) else guess
        is_standard = (written, read) in words and (len(read) > 1 or uses[written, read] > 1)
        return written if is_standard and uses[guess, read] < _LITTLE_WORD else guess

    def respell(line: Line, guess: str) -> str:
        pieces = iter(guess)
        both = ((*word, "".join(islice(pieces, len(word[1])))) for word in line.words())
        return guess if line.written == line.read else "".join(starmap(chosen_word, both))

    return list(map(respell, lines, guesses))


def _by_meaning(translated: Iterable[tuple[str, str]]) -> Substitutions:
    """Pair the characters of a sentence and its translation where both keep step."""
    pairs = Substitutions()
    for hokkien, mandarin in translated:
        for _, a, b, c, d in SequenceMatcher(None, hokkien, mandarin, False).get_opcodes():
            if b - a == d - c and (b - a <= 2 or hokkien[a:b] == mandarin[c:d]):
                pairs.update(zip(hokkien[a:b], mandarin[c:d], strict=True))
    return pairs


def _mandarin(sources: Sources, translations: list[str], archives: Path | None) -> Weighted:
    names = "cc0-mandarin", "icorpus"
    chat, news = ([one.mandarin for one in read_corpus(name, archives)] for name in names)
    glosses = mandarin_definitions(archives)
    reviews = sources.mandarin_reviews[:: max(1, len(sources.mandarin_reviews) // _REVIEWS)]
    texts = [(translations, 6.0), (chat, 3.0), (news, 1.0), (glosses, 1.5), (reviews, 0.7)]
    return [
        ([*without_hokkien_words(clauses_of(line.replace(" ", "") for line in lines))], weight)
        for lines, weight in texts
    ]


def gather(
    sources: Sources, running: dict[str, list[Line]], stages: Stages, archives: Path | None
) -> FolkTexts:
    held = {han for han, _ in sources.validation["moe"]}
    examples = [one for one in read_corpus("moe", archives) if one.han not in held and one.mandarin]
    modern = [*chain(*(lines for name, lines in sources.modern.items() if name != "numerals"))]
    older = [*chain(*sources.older.values())]
    respelled = _respelled(older, stages, sources)
    aligned = {line.read for line in older}
    romanised = [line for line in running["older"] + running["recent"] if line.read not in aligned]
    entries = sources.dictionaries["ministry"] + sources.dictionaries["taigitv"]
    pairs = Counter(zip("".join(respelled), "".join(line.written for line in older), strict=True))
    unaligned = _respelled(romanised, stages, sources)
    return FolkTexts(
        hokkien=[
            (clauses_of([*(line.written for line in modern), *sources.essays]), 5.0),
            (clauses_of(line.written for line in entries), 1.5),
            (clauses_of(one.standard for one in listed_spellings() if one.in_mandarin), 5.0),
            (clauses_of(one.replace("-", "") for one in respelled), 1.0),
            (clauses_of(one.replace("-", "") for one in unaligned), 0.5),
        ],
        mandarin=_mandarin(sources, [one.mandarin for one in examples], archives),
        neighbours=clauses_of(
            one.mandarin for name in _NEIGHBOURS for one in read_corpus(name, archives)
        ),
        as_typed=clauses_of([*(line.written for line in older), *sources.han_only]),
        headwords=clauses_of(line.written for line in sources.dictionaries["ministry"]),
        readings=Counter(pair for line in modern + entries for pair in line.pairs()),
        as_written=Counter({pair: n for pair, n in pairs.items() if all(map(is_han, pair))}),
        by_meaning=_by_meaning((one.han, one.mandarin) for one in examples),
    )
