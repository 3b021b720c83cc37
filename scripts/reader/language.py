"""Learn which runs of characters are Hokkien's and which are Mandarin's, and build the table."""

from __future__ import annotations

import random
import re
from collections.abc import Container, Iterable
from itertools import chain
from pathlib import Path

import numpy as np

from poj.corpus import read_corpus, read_table
from poj.corpus.catalogue import bundled_folder
from poj.corpus.public import read_rows
from poj.orthography.scan import HAN
from poj.reader import Stages, codes
from poj.reader import units as unit
from poj.reader.learned.hashing import Alphabet
from poj.reader.learned.language_ngrams import LONGEST_FOR_MANDARIN, fresh_hashes
from poj.reader.units import Array, points_of, text_of
from scripts.reader.data import Sources, mandarin_definitions
from scripts.reader.folk.texts import Weighted
from scripts.reader.lines import INVENTORY, Line, Text, coded_lines
from scripts.reader.ngram_classifier import NgramCounts, Ngrams, language_model, ngram_table
from scripts.reader.other_languages import (
    Corpora,
    build_letters,
    mandarin_words,
    texts_by_language,
    train_others,
    written_lines,
)
from scripts.reader.substitutions import FOLK, substituted
from scripts.reader.variants import simplified_forms

LONG_PARAGRAPH = 40
_MOST_NGRAMS = 480_000
_INVERSE_PENALTY = 0.2
_LIKELIHOOD_SHARE = 0.15  # The regression leaves rare n-grams little say. Language models add some.
# What is added to each column's log-odds, to make up for how unequal the languages' texts are:
# Hokkien, and then two each for Hakka, Cantonese, Japanese and the languages in Latin letters.
_LEANINGS = np.array([0, -0.5, 0.3, 0, 1, -0.5, -0.5, -0.5, -0.5])
_MISSPELT_LINES, _REVIEWS = 40_000, 50_000
_MOST_FOR_OTHERS = 20_000  # lines of each less trusted kind
_HEAVIEST_FOR_OTHERS = 6
# Visitors write some reviews in Cantonese or Japanese.
FROM_ABROAD = re.compile("原始評論|[嘅唔咗啲喺冇嘢係佢哋咁嚟]|[ぁ-ん].*[ぁ-ん]")
# Of the remarks typed by ear, those are Hokkien that have its words and none of Mandarin's own.
_HOKKIEN_BY_EAR = re.compile(
    "(?!.*[很沒了吃不超ㄉㄅ]).*([呷揪啾金嘸擱謀足袂歹厚賀尚夭郎]|[五午]告|有夠|母湯)"
)
_CLAUSE = re.compile(f"[{HAN}ㄅ-ㄩ]{{2,}}")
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
    unread = [text for text in sources.han_only if len(text) < LONG_PARAGRAPH]
    essays = [sentence for text in sources.essays for sentence in text.split("。")]
    remarks = _remarks("as-typed.csv", "kind", "everyday")
    remarks += _remarks("neutral.csv", "language", "hokkien")
    modern = [*chain(*sources.modern.values()), *coded_lines(essays + remarks, stages)]
    standard = _in_characters(modern, stages)
    by_ear = filter(_HOKKIEN_BY_EAR.match, _remarks("as-typed.csv", "kind", "by-ear"))
    headwords = (
        line.written for line in sources.dictionaries["ministry"] + sources.dictionaries["taigitv"]
    )
    return [
        (_in_characters(short, stages), 0.15),
        (_in_characters(list(coded_lines(unread, stages)), stages), 0.2),
        (news, 0.2),
        (list(substituted(rng.sample(standard, _MISSPELT_LINES), FOLK, rng, 0.3, 1)), 0.3),
        (sorted(set(headwords) - mandarin_words()), 1),
        ([*by_ear, *written_lines("folk")], 3),
        (standard, 1),
        (_in_characters(sources.modern["moe"], stages), 3),
    ]


def _mandarin(sources: Sources, corpora: Corpora, rng: random.Random) -> Weighted:
    archives, validation = corpora.archives, {han for han, _ in sources.validation["moe"]}

    def kept(lines: Iterable[str]) -> list[str]:
        return _coded(line for line in lines if line not in corpora.held)

    def corpus(name: str) -> list[str]:
        return kept(
            one.mandarin for one in read_corpus(name, archives) if one.han not in validation
        )

    glosses = mandarin_definitions(archives)
    from_hakka = (
        row["翻譯"]
        for file in ("siw.csv", "si3-1.csv")
        for row in read_rows("hakka", file, archives)
    )
    reviews = [text for text in sources.mandarin_reviews if not FROM_ABROAD.search(text)]
    remarks = _remarks("as-typed.csv", "kind", "mandarin")
    remarks += _remarks("neutral.csv", "language", "mandarin") + written_lines("mandarin")
    hokkien_words = {line.written for line in chain(*sources.dictionaries.values())}
    return [
        (sorted(word for word in mandarin_words() - hokkien_words if len(word) < 5), 0.2),
        (_coded(rng.sample(reviews, min(len(reviews), _REVIEWS))), 0.25),
        (corpus("icorpus"), 0.25),
        (_coded(sorted({sense for gloss in glosses for sense in gloss.split(";")})), 0.5),
        (corpus("cc0-mandarin"), 1.5),
        (_coded(remarks), 2),
        (kept(chain(*map(str.splitlines, from_hakka))), 8),
        (corpus("moe"), 12),
    ]


def _clauses(groups: Weighted) -> dict[str, float]:
    weights: dict[str, float] = {}
    for lines, weight in groups:
        copies = [line.translate(simplified_forms()) for line in lines[::10]]
        weights |= dict.fromkeys(chain(*map(_CLAUSE.findall, lines + copies)), weight)
    return weights


def _end_to_end(clauses: Iterable[str]) -> tuple[Array, Array]:
    """Return the characters, and the number of the clause that each is in or comes before."""
    points = points_of("".join(f"\n{clause}" for clause in clauses) + "\n")
    return points, (points == ord("\n")).cumsum() - 1


def _train_mandarin(hokkien: Weighted, mandarin: Weighted, alphabet: Alphabet) -> list[Ngrams]:
    """Return a regression's weights, and those of the two languages' log-likelihood ratio."""
    ours, theirs = _clauses(hokkien), _clauses(mandarin)
    points, owners = _end_to_end([*ours, *theirs])
    counts = NgramCounts(fresh_hashes(alphabet(points), points)[:LONGEST_FOR_MANDARIN], owners)
    signed = np.array([*ours.values(), *(-weight for weight in theirs.values())])
    weights, _ = counts.fit(signed, _INVERSE_PENALTY, bayes_share=0, has_bias=False)
    parts = [counts.weighing(weights[:, None])]
    for clauses, sign in (ours, 1), (theirs, -1):
        points, owners = _end_to_end(clauses)
        weights = np.sqrt([*clauses.values()])[owners[:-1]]
        model = language_model(alphabet(points[:-1]), weights, LONGEST_FOR_MANDARIN)
        parts.append(model._replace(weights=sign * _LIKELIHOOD_SHARE * model.weights))
    return parts


def _as_text(groups: Weighted, rng: random.Random) -> Weighted:
    """Take some coded lines of each kind, and make them text again."""

    def spelled(lines: list[str], most: int) -> list[str]:
        sample = (line[:30] for line in rng.sample(lines, min(len(lines), most)))
        texts = [
            _CODE.sub(lambda one: f" {INVENTORY.spelled(ord(one[0]))} ", line) for line in sample
        ]
        return texts + [text.translate(simplified_forms()) for text in texts[::10]]

    return [
        (spelled(lines, len(lines)), min(weight, _HEAVIEST_FOR_OTHERS))
        if weight >= 1
        else (spelled(lines, _MOST_FOR_OTHERS), 0.5)
        for lines, weight in groups
    ]


def _own_texts(
    sources: Sources, hokkien: Weighted, mandarin: Weighted, rng: random.Random
) -> tuple[Weighted, Weighted]:
    """Both languages as typed: with letters, Zhuyin and the odd kana among their characters."""
    mixed = [text[:40] for text in rng.sample(sources.han_only, _MOST_FOR_OTHERS // 2)]
    words = list(chain(*(sources.dictionaries[name] for name in ("ministry", "taigitv"))))
    reviews = [text[:30] for text in sources.mandarin_reviews[::10] if not FROM_ABROAD.search(text)]
    by_ear = _remarks("as-typed.csv", "kind", "by-ear"), 2.0
    hokkien = [([line.written for line in words], 0.5), *hokkien]
    return (
        [*_as_text(hokkien, rng), (mixed, 0.5), by_ear],
        [*_as_text(mandarin, rng), (reviews, 0.5), by_ear],
    )


def train_language(
    sources: Sources,
    folds: dict[str, str],
    stages: Stages,
    archives: Path | None,
    held: Container[str] = (),
) -> dict[str, Array]:
    """`held` has lines of Mandarin and of other languages that are not to be learned."""
    rng, corpora = random.Random(0), Corpora(archives, held)
    hokkien, mandarin = _hokkien(sources, stages, rng), _mandarin(sources, corpora, rng)
    texts = texts_by_language(sources, *_own_texts(sources, hokkien, mandarin, rng), corpora)
    letters = build_letters([*texts, hokkien, mandarin], sources, folds)
    others, biases = train_others(texts, alphabet := Alphabet(letters))
    table = ngram_table([*_train_mandarin(hokkien, mandarin, alphabet), others], _MOST_NGRAMS)
    return letters | table | {"biases": (biases + _LEANINGS).astype(np.float32)}
