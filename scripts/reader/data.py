"""Align the parallel corpora and dictionaries unit by unit, and hold some lines out."""

from __future__ import annotations

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from poj.corpus import load_reviews, read_corpus, read_entries, read_table
from poj.corpus.catalogue import bundled_folder
from scripts.reader.lines import CLAUSE_END, Line, aligned, is_han
from scripts.reader.ministry import Ministry, read_ministry
from scripts.reader.numerals import numeral_phrases

Pairs = list[tuple[str, str]]

_TONE_DIGIT = re.compile(r"[a-z]\d")


@dataclass
class Sources:
    """`modern` follows the Ministry's spelling and hyphens; `validation` is held out of it."""

    ministry: Ministry
    modern: dict[str, list[Line]]
    older: dict[str, list[Line]]
    validation: dict[str, Pairs]
    dictionaries: dict[str, list[Line]]
    romanised: dict[str, list[str]]
    han_only: list[str]
    essays: list[str]
    mandarin_reviews: list[str]


def _plausible(lines: Iterable[Line], readings: dict[str, set[str]]) -> list[Line]:
    """Drop repeats, and lines whose two sides have slipped against each other."""
    kept: dict[str, Line] = {}
    for line in lines:
        odd = sum(a != b and b not in readings[a] for a, b in line.pairs())
        if odd <= 0.25 * len(line.written):
            kept.setdefault(line.written, line)
    return list(kept.values())


def _dictionaries(archives: Path | None, ministry: Ministry) -> dict[str, list[Line]]:
    def entries(*names: str) -> list[Line]:
        found = chain.from_iterable(read_entries(name, archives) for name in names)
        return aligned(dict.fromkeys((entry.han, entry.roman) for entry in found if entry.han))

    current = entries("sutian")
    listed = {line.written for line in current}
    words = current + [line for line in entries("moe") if line.written not in listed]
    # A headword of two characters is one word even with a space, as `pha bāng` (cast a net) has.
    spaced = (line for line in words if line.joins == "00" and all(map(is_han, line.written)))
    return {
        "ministry": words + [line._replace(joins="01") for line in spaced],
        "taigitv": entries("taigitv") + ministry.regional_words,
        "taihoa": entries("taihoa"),
        "chhoetaigi": entries("chhoetaigi"),
    }


def _bundled_pairs() -> Pairs:
    remarks = read_table(bundled_folder() / "sentiment" / "remarks.csv", text_column="han")
    column = remarks.columns.index("tailo")
    pairs = [(row[remarks.text_index], row[column]) for row in remarks.rows]
    return [(review.han, review.tailo) for review in load_reviews("train")] + pairs


def load_sources(archives: Path | None, reviews: Path | None = None) -> Sources:
    """`reviews` is a table of Mandarin reviews, with the column `text`."""
    ministry = read_ministry(archives)
    dictionaries = _dictionaries(archives, ministry)
    readings = defaultdict(set)
    for line in chain(*dictionaries.values(), ministry.characters):
        for written, read in line.pairs():
            readings[written].add(read)
    names = ("moe", "hanlo", "icorpus", "ungian-2009", "nmtl", "ungian-2005", "tgb")
    passages = {name: list(dict.fromkeys(read_corpus(name, archives))) for name in names}
    pairs = {
        name: [(han, roman) for roman, han, _ in found if han and roman]
        for name, found in passages.items()
    }
    validation = _hold_out(pairs, {line.written for line in dictionaries["ministry"]})
    pairs |= {"bundled": _bundled_pairs(), "numerals": list(numeral_phrases())}
    lines = {name: _plausible(aligned(found), readings) for name, found in pairs.items()}
    romanised = {name: [roman for _, roman in found] for name, found in pairs.items()}
    han_only = []
    for name in ("nmtl", "ungian-2005", "tgb"):
        romanised[name] += [roman for roman, han, _ in passages[name] if not han]
        han_only += [han for roman, han, _ in passages[name] if not roman]
    return Sources(
        ministry,
        modern={name: lines[name] for name in ("moe", "hanlo", "numerals", "bundled", "unmarked")},
        older={name: lines[name] for name in ("icorpus", "ungian-2009", "nmtl")},
        validation=validation,
        dictionaries=dictionaries,
        romanised=romanised,
        han_only=list(dict.fromkeys(han_only)),
        essays=[passage.han for passage in read_corpus("loh", archives)],
        mandarin_reviews=read_table(reviews).texts if reviews else [],
    )


def mandarin_definitions(archives: Path | None) -> list[str]:
    """Return the Ministry's definitions without quotations, which may hold the word defined."""
    return [re.sub("「.*?」", "，", entry.gloss) for entry in read_entries("sutian", archives)]


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))


def _hold_out(pairs: dict[str, Pairs], headwords: set[str]) -> dict[str, Pairs]:
    """Clear `hanlo` of its copies of the Ministry's dictionary, and take 4% of both's sentences.

    Its lines in digits write `--` as a plain hyphen, so they are set apart as `unmarked`.
    """
    seen = set(map(_letters, headwords))
    for han, _ in pairs["moe"]:
        seen.update(map(_letters, [han, *CLAUSE_END.split(han)]))
    own = [
        (han.replace(" ", ""), roman) for han, roman in pairs["hanlo"] if _letters(han) not in seen
    ]
    pairs["hanlo"] = [pair for pair in own if not _TONE_DIGIT.search(pair[1])]
    pairs["unmarked"] = [pair for pair in own if _TONE_DIGIT.search(pair[1])]
    uses = Counter(_letters(han) for han, _ in own + pairs["moe"])

    def is_held(pair: tuple[str, str]) -> bool:
        key = _letters(pair[0])
        return uses[key] == 1 and len(key) >= 7 and zlib.crc32(key.encode()) % 25 == 0

    validation = {name: list(filter(is_held, pairs[name])) for name in ("hanlo", "moe")}
    pairs |= {name: [pair for pair in pairs[name] if not is_held(pair)] for name in validation}
    return validation
