"""Set lines of each language aside, and build a reader whose test of language has not seen them."""

from __future__ import annotations

import csv
import random
import re
import shutil
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate, chain
from pathlib import Path

from poj.corpus import load_reviews, read_corpus
from poj.corpus.public import read_rows, read_sentences
from poj.orthography.scan import HAN
from poj.reader import SHIPPED_READER, Stages
from poj.reader.language import LanguageName
from poj.reader.learned.archive import write_arrays
from scripts.overlap import evaluation_rows, find_copies
from scripts.reader.data import Sources
from scripts.reader.folk.texts import clauses_of
from scripts.reader.language import FROM_ABROAD, LONG_PARAGRAPH, train_language
from scripts.reader.other_languages import Corpora, build_hakka_lm, written_lines
from scripts.reader.variants import character_folds

# The lines of each kind of text, under its name and its right answer.
Validation = dict[tuple[str, LanguageName], list[str]]

_WRITTEN = Path(__file__).parents[2] / "tests" / "data"
_CHARACTERS_ALONE = re.compile(f"[{HAN}，、]+")
_ONE_IN, _SHORT = 10, 6
_LETTERS, _MOST_LINES = range(2, 61), 500  # in a line, and from a source


def _sample(lines: Iterable[str], most: int = _MOST_LINES) -> list[str]:
    fitting = sorted({line for line in lines if sum(map(str.isalpha, line)) in _LETTERS})
    return random.Random(0).sample(fitting, min(len(fitting), most))


def _written(file: str, column: str, **wanted: str) -> list[str]:
    with (_WRITTEN / file).open(encoding="utf-8", newline="") as lines:
        return [row[column] for row in csv.DictReader(lines) if wanted.items() <= row.items()]


def _hakka(archives: Path | None) -> tuple[set[str], list[str]]:
    """Return some entries' examples in both accents, and their headwords and translations."""
    sentences, held = list(read_sentences("hakka", archives)), []
    for accent in "sixian", "hailu":
        own = [one for one in sentences if one.accent == accent]
        entries = accumulate(bool(one.roman) for one in own)
        held += [one for one, entry in zip(own, entries, strict=True) if entry % _ONE_IN == 1]
    examples = {one.text for one in held if not one.roman}
    translations = (
        row["翻譯"].splitlines()
        for file in ("siw.csv", "si3-1.csv")
        for row in read_rows("hakka", file, archives)
        if examples.intersection(row["例句"].splitlines())
    )
    return examples, [*chain(*translations), *(one.text for one in held if one.roman)]


def _unlearned(sources: Sources) -> list[str]:
    """Return sentences in characters alone, from the paragraphs that are too long to be learned."""
    paragraphs = (text for text in sources.han_only if len(text) >= LONG_PARAGRAPH)
    sentences = (one for text in paragraphs for one in re.split("[。！？]", text))
    return [one for one in sentences if _CHARACTERS_ALONE.fullmatch(one)]


def hold_out(sources: Sources, archives: Path | None) -> tuple[Validation, set[str]]:
    """Return the validation lines, and all that must not be learned. No stage learns Hokkien's."""
    moe, hanlo = ({han for han, _ in sources.validation[name]} for name in ("moe", "hanlo"))
    # Those sentences are all long. Without short clauses, the priors would deny short Hokkien.
    longer = [*moe, *hanlo, *(review.han for review in load_reviews("validation"))]
    clauses = [one for one in clauses_of(longer) if len(one) <= _SHORT]
    translations = {one.mandarin for one in read_corpus("moe", archives) if one.han in moe} - moe
    # The folk decoder has learned the reviews at even places.
    reviews = _sample(one for one in sources.mandarin_reviews[1::2] if not FROM_ABROAD.search(one))
    chat = [one.mandarin for one in read_corpus("cc0-mandarin", archives)][::_ONE_IN]
    hakka, beside_hakka = _hakka(archives)
    # The shorter examples are phrases such as 立法院, which are no more Hakka than anything else.
    sentences = [one for one in hakka if sum(map(str.isalpha, one)) > _SHORT]
    cantonese = [one.text for one in read_sentences("hkcancor", archives)][::_ONE_IN]
    sib_200 = read_sentences("sib-200", archives)
    japanese = [one.text for one in sib_200 if one.language == "jpn"][::_ONE_IN]
    folk = _written("folk.csv", "typed") + _written("languages.csv", "text", language="hokkien")
    validation: Validation = {
        ("standard Hokkien", "hokkien"): _sample(moe)
        + _sample(hanlo)
        + _sample(clauses, 2 * _MOST_LINES),
        ("other writers' Hokkien", "hokkien"): _sample(_unlearned(sources), 2 * _MOST_LINES),
        ("folk-spelt Hokkien", "hokkien"): folk,
        ("Mandarin sentences", "mandarin"): _sample(translations) + reviews,
        ("Mandarin chat", "mandarin"): _sample(chat, 2 * _MOST_LINES)
        + _written("languages.csv", "text", language="mandarin"),
        ("Hakka", "other"): _sample(sentences) + _written("languages.csv", "text", set="hakka"),
        ("Cantonese", "other"): _sample(cantonese)
        + _written("languages.csv", "text", set="cantonese"),
        ("Japanese", "other"): _sample(japanese),
    }
    return validation, set(chain(reviews, chat, hakka, beside_hakka, cantonese, japanese))


def without_copies(validation: Validation, corpora: Corpora, evaluation: Path | None) -> Validation:
    """Drop near copies of evaluation rows, of model-written lines and of the Hakka that is kept."""
    seen = [*chain(*map(written_lines, ("folk", "hakka", "mandarin")))]
    seen += [one.text for one in corpora.sentences("hakka")]
    seen += evaluation_rows(evaluation, corpora.archives) if evaluation else ()
    found = find_copies(dict.fromkeys(seen, ""), dict.fromkeys(chain(*validation.values()), ""))
    copies = {one.text for one in found}
    return {kind: [one for one in lines if one not in copies] for kind, lines in validation.items()}


def build_reader(folder: Path, sources: Sources, archives: Path | None, held: set[str]) -> None:
    """Copy the shipped reader, and train its test of language again without the `held` lines.

    The folk decoder stays as it is, so it has seen the chat, the Hakka and the Cantonese.
    """
    shutil.copytree(SHIPPED_READER, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    reviews = [text for text in sources.mandarin_reviews if text not in held]
    sources, folds = replace(sources, mandarin_reviews=reviews), character_folds(sources)
    language = train_language(sources, folds, Stages(SHIPPED_READER), archives, held)
    write_arrays(folder / "language.npz", language)
    write_arrays(folder / "hakka_lm.npz", build_hakka_lm(folds, archives, held))
