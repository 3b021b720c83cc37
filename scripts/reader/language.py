"""Learn which runs of characters are Hokkien's and which are Mandarin's."""

from __future__ import annotations

import random
import re
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import numpy as np

from poj.corpus import read_corpus, read_table
from poj.corpus.catalogue import bundled_folder
from poj.corpus.public import read_rows
from poj.reader import Stages, codes
from poj.reader import units as unit
from poj.reader.learned.hashing import Alphabet
from poj.reader.learned.language_ngrams import LONGEST_FOR_MANDARIN, run_hashes
from poj.reader.units import Array, points_of, text_of
from scripts.reader.alphabets import build_alphabet
from scripts.reader.data import Sources, mandarin_definitions
from scripts.reader.folk.texts import Weighted
from scripts.reader.lines import CLAUSE_END, INVENTORY, Line, Text, coded_lines
from scripts.reader.ngram_classifier import NgramCounts
from scripts.reader.other_languages import train_others
from scripts.reader.substitutions import FOLK, substituted
from scripts.reader.variants import simplified_forms

_MOST_NGRAMS = 200_000
_INVERSE_PENALTY = 0.2
_OLDER_LINES, _MISSPELT_LINES, _REVIEWS = 25_000, 40_000, 50_000
_MOST_FOR_OTHERS = 20_000  # lines of each less trusted kind
# Visitors write some reviews in Cantonese or Japanese.
_FROM_ABROAD = re.compile("原始評論|[嘅唔咗啲喺冇嘢係佢哋咁嚟]|[ぁ-ん].*[ぁ-ん]")
# Of the remarks typed by ear, those are Hokkien that have its words and none of Mandarin's own.
_HOKKIEN_BY_EAR = re.compile(
    "(?!.*[很沒了吃不超ㄉㄅ]).*([呷揪啾金嘸擱謀足袂歹厚賀尚夭郎]|[五午]告|有夠|母湯)"
)
_FOLK_LINES = Path(__file__).with_name("folk_lines.txt")  # Model-written lyrics and chat.
_CODE = re.compile(f"[{codes.ANY_SYLLABLE}{codes.FOREIGN}{codes.NUMBER}]")


def _in_characters(lines: list[Line], stages: Stages) -> list[str]:
    """Write the romanised part of each line in characters, so that the script teaches nothing."""
    text = Text.of([lines])
    is_romanised = unit.KINDS[text.written] == unit.SYLLABLE
    chosen = stages.characters.choose(text.read, text.links, is_romanised, text.neutral)
    return text_of(np.where(chosen > 0, chosen, text.written)).split("\n")[1:-2]


def _coded(texts: Iterable[str]) -> list[str]:
    return [line.written for line in coded_lines(list(texts))]


def _remarks(file: str, column: str, value: str) -> list[str]:
    table = read_table(bundled_folder() / "sentiment" / file)
    index = table.columns.index(column)
    return [row[table.text_index] for row in table.rows if row[index] == value]


def _hokkien(sources: Sources, stages: Stages, rng: random.Random) -> Weighted:
    older = dict(sources.older)
    news = [line.written for line in older.pop("icorpus")]
    short = [line for line in chain(*older.values()) if len(line.written) < 60]
    unread = rng.sample([text for text in sources.han_only if len(text) < 40], _OLDER_LINES)
    essays = [sentence for text in sources.essays for sentence in text.split("。")]
    remarks = _remarks("as-typed.csv", "kind", "everyday")
    remarks += _remarks("neutral.csv", "language", "hokkien")
    modern = [*chain(*sources.modern.values()), *coded_lines(essays + remarks, stages)]
    standard = _in_characters(modern, stages)
    by_ear = filter(_HOKKIEN_BY_EAR.match, _remarks("as-typed.csv", "kind", "by-ear"))
    return [
        (_in_characters(rng.sample(short, _OLDER_LINES), stages), 0.2),
        (_in_characters(list(coded_lines(unread, stages)), stages), 0.2),
        (news, 0.2),
        (list(substituted(rng.sample(standard, _MISSPELT_LINES), FOLK, rng, 0.3, 1)), 0.3),
        (_coded([*by_ear, *_FOLK_LINES.read_text("utf-8").splitlines()]), 2),
        (standard, 1),
    ]


def _mandarin(sources: Sources, archives: Path | None, rng: random.Random) -> Weighted:
    held = {han for han, _ in sources.validation["moe"]}

    def corpus(name: str) -> list[str]:
        return _coded(one.mandarin for one in read_corpus(name, archives) if one.han not in held)

    glosses = mandarin_definitions(archives)
    from_hakka = (
        row["翻譯"]
        for file in ("siw.csv", "si3-1.csv")
        for row in read_rows("hakka", file, archives)
    )
    reviews = [text for text in sources.mandarin_reviews if not _FROM_ABROAD.search(text)]
    remarks = _remarks("as-typed.csv", "kind", "mandarin")
    remarks += _remarks("neutral.csv", "language", "mandarin")
    return [
        (_coded(rng.sample(reviews, min(len(reviews), _REVIEWS))), 0.25),
        (corpus("icorpus"), 0.25),
        (_coded(sorted({sense for gloss in glosses for sense in gloss.split(";")})), 0.5),
        (corpus("cc0-mandarin"), 1.5),
        (_coded([*remarks, *chain(*map(str.splitlines, from_hakka))]), 2),
        (corpus("moe"), 6),
    ]


def _train_mandarin(
    hokkien: Weighted, mandarin: Weighted, folds: dict[str, str]
) -> dict[str, Array]:
    examples: dict[tuple[str, int], float] = {}
    for side, groups in (1, hokkien), (-1, mandarin):
        for lines, weight in groups:
            copies = [line.translate(simplified_forms()) for line in lines[::10]]
            clauses = (clause for line in lines + copies for clause in CLAUSE_END.split(line))
            examples |= {(clause, side): side * weight for clause in clauses if len(clause) > 1}
    points = points_of("".join(f"\n{clause}" for clause, _ in examples) + "\n")
    alphabet = build_alphabet(points[unit.KINDS[points] == unit.HAN], folds)
    hashes = run_hashes(Alphabet(alphabet)(points), LONGEST_FOR_MANDARIN)
    counts = NgramCounts(hashes, (points == ord("\n")).cumsum() - 1)
    weights, _ = counts.fit(
        np.array(list(examples.values())), _INVERSE_PENALTY, bayes_share=0, has_bias=False
    )
    return alphabet | counts.table(weights, _MOST_NGRAMS)


def _as_text(groups: Weighted, rng: random.Random) -> Weighted:
    """Take some coded lines of each kind, and make them text again."""

    def spelled(lines: list[str], most: int) -> list[str]:
        sample = (line[:30] for line in rng.sample(lines, min(len(lines), most)))
        texts = [
            _CODE.sub(lambda one: f" {INVENTORY.spelled(ord(one[0]))} ", line) for line in sample
        ]
        return texts + [text.translate(simplified_forms()) for text in texts[::10]]

    return [
        (spelled(lines, len(lines)), 1) if weight >= 1 else (spelled(lines, _MOST_FOR_OTHERS), 0.5)
        for lines, weight in groups
    ]


def _own_texts(
    sources: Sources, hokkien: Weighted, mandarin: Weighted, rng: random.Random
) -> tuple[Weighted, Weighted]:
    """Both languages as typed: with letters, Zhuyin and the odd kana among their characters."""
    mixed = [text[:40] for text in rng.sample(sources.han_only, _MOST_FOR_OTHERS // 2)]
    words = list(chain(*(sources.dictionaries[name] for name in ("ministry", "taigitv"))))
    reviews = [
        text[:30] for text in sources.mandarin_reviews[::10] if not _FROM_ABROAD.search(text)
    ]
    by_ear = _remarks("as-typed.csv", "kind", "by-ear"), 2.0
    hokkien = [*hokkien, ([line.written for line in words], 0.5)]
    return (
        [*_as_text(hokkien, rng), (mixed, 0.5), by_ear],
        [*_as_text(mandarin, rng), (reviews, 0.5), by_ear],
    )


def train_language(
    sources: Sources, folds: dict[str, str], stages: Stages, archives: Path | None
) -> dict[str, Array]:
    rng = random.Random(0)
    hokkien, mandarin = _hokkien(sources, stages, rng), _mandarin(sources, archives, rng)
    others = train_others(sources, *_own_texts(sources, hokkien, mandarin, rng), archives)
    return _train_mandarin(hokkien, mandarin, folds) | others
