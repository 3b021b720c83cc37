"""Learn the spelling of the languages that could be taken for Hokkien or Mandarin."""

from __future__ import annotations

import random
import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex

import poj
from poj.corpus import read_entries
from poj.corpus.other_languages import Sentence
from poj.corpus.public import read_sentences
from poj.reader.learned.hashing import Alphabet
from poj.reader.learned.language_ngrams import fresh_hashes, spelled_out
from poj.reader.units import Array, points_of, text_of
from scripts.reader.alphabets import build_alphabet
from scripts.reader.data import Sources
from scripts.reader.folk.language_models import build_character_lm
from scripts.reader.folk.texts import Weighted, clauses_of
from scripts.reader.ngram_classifier import NgramCounts, Ngrams
from scripts.reader.romanisations import romanised_cantonese, romanised_hakka
from scripts.reader.substitutions import CANTONESE, HAKKA, HAKKA_FOR_HOKKIEN, HOKKIEN, substituted
from scripts.reader.variants import mandarin_entries, simplified_forms

_INVERSE_PENALTY, _BAYES_SHARE = 0.3, 0.1
_HAKKA_NGRAMS = 240_000
_MOST_OVERUSE = 5
_SAMPLED_LINES = 40_000  # of each language, to quote in or to imitate others with
_ROMANISED_LINES = 9000  # of each source
_HOUSE_STYLE = {"台": "臺", "裏": "裡"}  # These tell only who edited a corpus.
_LETTER = regex.compile(r"[\p{L}\p{M}0-9+-]")
_WORD = regex.compile(r"[\p{Latin}\p{M}0-9ˊˇˋ+-]+\s*|(?s:.)")
_TONE = re.compile("[\u0300-\u030d]|(?<=[a-zA-Z])[1-9]")


class Corpora(NamedTuple):
    """Where the corpora are, and which of their lines are held out of training."""

    archives: Path | None
    held: Container[str] = ()

    def sentences(self, name: str) -> list[Sentence]:
        return [one for one in read_sentences(name, self.archives) if one.text not in self.held]


def written_lines(name: str) -> list[str]:
    """Return model-written lines, of kinds that the corpora lack."""
    return Path(__file__).with_name(f"{name}_lines.txt").read_text("utf-8").splitlines()


def mandarin_words() -> set[str]:
    return {entry["traditional"] for entry in mandarin_entries()}


def _stretches(lines: Iterable[str], rng: random.Random, shortest: int) -> list[str]:
    """Cut long lines into stretches of a few words or characters, which are the hard cases."""
    found = []
    for words in map(_WORD.findall, lines):
        start = 0
        while start < len(words):
            end = start + rng.randint(shortest, 4 * shortest)
            end = end if end + shortest <= len(words) else len(words)
            found.append("".join(words[start:end]))
            start = end
    return found


def _hakka_from_hokkien(lines: list[str], hakka: list[str], rng: random.Random) -> list[str]:
    """A line with a character far commoner here than in Hakka has kept a Hokkien word."""
    swapped = list(substituted(lines, HAKKA_FOR_HOKKIEN, rng, fewest=2))
    expected, uses = Counter("".join(hakka)), Counter("".join(swapped))
    most = _MOST_OVERUSE * uses.total() / expected.total()
    kept = {one for one in uses if uses[one] > most * (expected[one] + 0.5) and one.isalpha()}
    return list(filter(kept.isdisjoint, swapped))


def _hakka(sources: Sources, corpora: Corpora, mandarin: list[str], rng: random.Random) -> Weighted:
    """A sentence has many signs of Hakka. Its clauses and words teach that one is enough."""
    sentences = corpora.sentences("hakka")
    examples = [one.text for one in sentences if not one.roman] + written_lines("hakka")
    clauses = [clause for clause in clauses_of(examples) if len(clause) > 2]
    shared = {line.written for line in chain(*sources.dictionaries.values())} | mandarin_words()
    headwords = clauses_of(one.text for one in sentences if one.roman)
    words = [word for word in headwords if len(word) > 1 and word not in shared]
    imitated = list(substituted(mandarin, HAKKA, rng, fewest=3))
    standard = [line.written[:30] for line in chain(*sources.modern.values())]
    imitated += _hakka_from_hokkien(standard, examples + imitated, rng)
    romanised = [line for line in romanised_hakka(sentences) if line.count(" ") > 1]
    longer = [line for line in examples if len(line) > 5]
    return [(imitated, 0.25), (romanised, 1), (clauses, 2), (words, 3), (longer, 4)]


def build_hakka_lm(
    folds: dict[str, str], archives: Path | None, held: Container[str] = ()
) -> dict[str, Array]:
    texts = [one.text for one in Corpora(archives, held).sentences("hakka")]
    clauses = clauses_of(texts + written_lines("hakka"))
    arrays = build_alphabet(points_of("".join(clauses)), folds)
    return arrays | build_character_lm([(clauses, 1.0)], Alphabet(arrays), _HAKKA_NGRAMS)


def _cantonese(corpora: Corpora, mandarin: list[str], rng: random.Random) -> Weighted:
    sentences = corpora.sentences("hkcancor")
    spoken = _stretches((re.sub("[A-Za-z0-9_-]+", " ", one.text) for one in sentences), rng, 7)
    spoken = [line for line in spoken if len(_LETTER.findall(line)) > 4]
    imitated = list(substituted(mandarin, CANTONESE, rng, fewest=2))
    simplified = [line.translate(simplified_forms()) for line in (spoken + imitated)[::8]]
    romanised = (line for line in romanised_cantonese(sentences) if line.count(" ") > 2)
    return [(imitated + simplified, 0.5), (_stretches(romanised, rng, 4), 0.5), (spoken, 1)]


def _sib_200(corpora: Corpora, *languages: str) -> list[str]:
    return [one.text for one in corpora.sentences("sib-200") if one.language in languages]


def _romanised_hokkien(sources: Sources, rng: random.Random) -> Iterator[str]:
    """Each source as it is, and in the other spellings that people type."""
    for texts in sources.romanised.values():
        sample = rng.sample(texts, min(len(texts), _ROMANISED_LINES))
        for line in _stretches((text[:100].rpartition(" ")[0] or text for text in sample), rng, 3):
            if rng.random() < 0.5:
                line = poj.convert(line, rng.choice(["poj", "tailo"]))
            if rng.random() < 0.25:
                line = _TONE.sub("", unicodedata.normalize("NFD", line))
            if rng.random() < 0.05:
                line = re.sub("ts|ch", rng.choice(["c", "z"]), line)
            yield line.replace("-", rng.choice([" ", " ", ""])) if rng.random() < 0.25 else line


def _with_quotations(lines: list[str], foreign: list[str], rng: random.Random) -> Iterator[str]:
    """A line that quotes a name or a dish in another language is still in its own."""
    for line in lines:
        if len(words := _WORD.findall(line)) > 5:
            quoted = _WORD.findall(rng.choice(foreign))[: rng.randint(1, len(words) // 4)]
            place = rng.randrange(len(words))
            yield "".join([*words[:place], " ", *quoted, " ", *words[place:]])


def _japanese_folds(own: Iterable[str]) -> dict[str, str]:
    """Take as one character the common kanji that Chinese writes otherwise, such as 経 and 発."""
    cells = (bytes([row, cell]) for row in range(0xB0, 0xD0) for cell in range(0xA1, 0xFF))
    kanji = set("".join(cell.decode("euc_jp", "ignore") for cell in cells)) - set("".join(own))
    return {
        one: "経"
        for one in sorted(kanji)
        if not one.encode("cp950", "ignore") + one.encode("gb2312", "ignore")
    }


def texts_by_language(
    sources: Sources, hokkien: Weighted, mandarin: Weighted, corpora: Corpora
) -> list[Weighted]:
    """Return the texts of Hokkien, of Mandarin and of each other language."""
    rng = random.Random(0)
    japanese = _stretches(_sib_200(corpora, "jpn") * 4, rng, 6)
    vietnamese = _stretches(_sib_200(corpora, "vie") * 4, rng, 3)
    islands = _stretches(_sib_200(corpora, "ind", "tgl"), rng, 3)
    english = sorted({entry.english for entry in read_entries("chhoetaigi", corpora.archives)})
    quoted = japanese + vietnamese + islands + english * 2
    hokkien = [*hokkien, (list(_romanised_hokkien(sources, rng)), 1)]
    samples = [
        rng.sample([*chain(*(lines for lines, _ in own))], _SAMPLED_LINES)
        for own in (hokkien, mandarin)
    ]
    quoting = [list(_with_quotations(lines[::3], quoted, rng)) for lines in samples]
    imitated = list(substituted(samples[1], HOKKIEN, rng, fewest=2))
    # English is told by its words. Here it must only not be taken for another language.
    return [
        [(imitated, 0.5), *hokkien, (quoting[0], 0.5), (_stretches(english, rng, 3), 0.3)],
        [*mandarin, (quoting[1], 0.5)],
        _hakka(sources, corpora, samples[1], rng),
        _cantonese(corpora, samples[1], rng),
        [(japanese, 1)],
        [(vietnamese, 1), (islands, 0.5)],
    ]


def build_letters(
    texts: list[Weighted], sources: Sources, folds: dict[str, str]
) -> dict[str, Array]:
    """Most variants tell of a language, as 个 and 嘅 do, and so do forms that Japanese has."""
    points, _ = spelled_out([line for groups in texts for lines, _ in groups for line in lines])
    letters = "".join(_LETTER.findall(text_of(np.unique(points))))
    standard = chain(*sources.modern.values(), sources.dictionaries["ministry"])
    simplified = {
        one: form
        for one, form in folds.items()
        if one.encode("gb2312", "ignore")
        and not one.encode("cp950", "ignore") + one.encode("shift_jis", "ignore")
    }
    japanese = _japanese_folds(line.written for line in standard)
    return build_alphabet(points_of(letters), simplified | japanese | _HOUSE_STYLE)


def train_others(texts: list[Weighted], alphabet: Alphabet) -> tuple[Ngrams, Array]:
    """Weigh each other language against Hokkien, and again against Mandarin. Return biases too.

    The first column is left for Hokkien against Mandarin.
    """
    examples = {
        (line, number): weight
        for number, groups in enumerate(texts)
        for lines, weight in groups
        for line in lines
    }
    points, starts = spelled_out([line for line, _ in examples])
    owners = np.append(starts, len(points) - 1).searchsorted(np.arange(len(points)), "right") - 1
    counts = NgramCounts(fresh_hashes(alphabet(points), points), owners)
    languages = np.array([number for _, number in examples])
    weights = np.array([*examples.values()])
    signs = (
        1 * (languages == other) - (languages == own)
        for other in np.unique(languages)[2:]
        for own in (0, 1)
    )
    fits = (
        counts.fit(one * weights, _INVERSE_PENALTY, _BAYES_SHARE, has_bias=True) for one in signs
    )
    columns, biases = zip(*fits, strict=True)
    table = np.column_stack([np.zeros_like(columns[0]), *columns])
    return counts.weighing(table), np.array([0, *biases])
