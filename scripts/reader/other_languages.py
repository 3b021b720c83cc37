"""Learn the spelling of the languages that could be taken for Hokkien or Mandarin."""

from __future__ import annotations

import random
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np
import regex

import poj
from poj.corpus import read_entries
from poj.corpus.public import read_sentences
from poj.reader.learned.hashing import Alphabet
from poj.reader.learned.language_ngrams import OTHERS, fresh_hashes, spelled_out
from poj.reader.units import Array, points_of, text_of
from scripts.reader.alphabets import build_alphabet
from scripts.reader.data import Sources
from scripts.reader.folk.language_models import build_character_lm
from scripts.reader.folk.texts import Weighted, clauses_of
from scripts.reader.ngram_classifier import NgramCounts
from scripts.reader.romanisations import romanised_cantonese, romanised_hakka
from scripts.reader.substitutions import CANTONESE, HAKKA, HOKKIEN, substituted
from scripts.reader.variants import simplified_forms

_MOST_NGRAMS = 240_000
_INVERSE_PENALTY, _BAYES_SHARE = 0.1, 0.06
_CAUTION = 0.5  # in nats: to drop a Hokkien line is worse than to keep a Hakka one.
_SAMPLED_LINES = 40_000  # of each language, to quote in or to imitate others with
_ROMANISED_LINES = 9000  # of each source
_LETTER = regex.compile(r"[\p{L}\p{M}0-9+-]")
_WORD = regex.compile(r"[\p{Latin}\p{M}0-9ˊˇˋ+-]+\s*|(?s:.)")
_TONE = re.compile("[\u0300-\u030d]|(?<=[a-zA-Z])[1-9]")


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


def _hakka(archives: Path | None, mandarin: list[str], rng: random.Random) -> Weighted:
    sentences = list(read_sentences("hakka", archives))
    examples = [one.text for one in sentences if not one.roman and len(one.text) > 5]
    imitated = list(substituted(mandarin, HAKKA, rng, fewest=3))
    romanised = [line for line in romanised_hakka(sentences) if line.count(" ") > 1]
    return [(imitated, 0.25), (romanised, 1), (examples, 4)]


def build_hakka_lm(folds: dict[str, str], archives: Path | None) -> dict[str, Array]:
    clauses = clauses_of(one.text for one in read_sentences("hakka", archives))
    arrays = build_alphabet(points_of("".join(clauses)), folds)
    return arrays | build_character_lm([(clauses, 1.0)], Alphabet(arrays), _MOST_NGRAMS)


def _cantonese(archives: Path | None, mandarin: list[str], rng: random.Random) -> Weighted:
    sentences = list(read_sentences("hkcancor", archives))
    spoken = _stretches((re.sub("[A-Za-z0-9_-]+", " ", one.text) for one in sentences), rng, 7)
    spoken = [line for line in spoken if len(_LETTER.findall(line)) > 4]
    imitated = list(substituted(mandarin, CANTONESE, rng, fewest=2))
    simplified = [line.translate(simplified_forms()) for line in (spoken + imitated)[::8]]
    romanised = (line for line in romanised_cantonese(sentences) if line.count(" ") > 2)
    return [(imitated + simplified, 0.5), (_stretches(romanised, rng, 4), 0.5), (spoken, 1)]


def _sib_200(archives: Path | None, *languages: str) -> list[str]:
    return [one.text for one in read_sentences("sib-200", archives) if one.language in languages]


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


def _examples(
    sources: Sources, hokkien: Weighted, mandarin: Weighted, archives: Path | None
) -> list[Weighted]:
    """Return the texts of Hokkien, of Mandarin and of each other language."""
    rng = random.Random(0)
    japanese = _stretches(_sib_200(archives, "jpn") * 4, rng, 6)
    vietnamese = _stretches(_sib_200(archives, "vie") * 4, rng, 3)
    islands = _stretches(_sib_200(archives, "ind", "tgl"), rng, 3)
    english = sorted({entry.english for entry in read_entries("chhoetaigi", archives)})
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
        _hakka(archives, samples[1], rng),
        _cantonese(archives, samples[1], rng),
        [(japanese, 1)],
        [(vietnamese, 1), (islands, 0.5)],
    ]


def _alphabet(points: Array, sources: Sources) -> dict[str, Array]:
    letters = "".join(_LETTER.findall(text_of(np.unique(points))))
    standard = chain(*sources.modern.values(), sources.dictionaries["ministry"])
    return build_alphabet(points_of(letters), _japanese_folds(line.written for line in standard))


def train_others(
    sources: Sources, hokkien: Weighted, mandarin: Weighted, archives: Path | None
) -> dict[str, Array]:
    """Weigh each other language against Hokkien, and again against Mandarin."""
    examples = {
        (line, number): weight
        for number, groups in enumerate(_examples(sources, hokkien, mandarin, archives))
        for lines, weight in groups
        for line in lines
    }
    points, starts = spelled_out([line for line, _ in examples])
    alphabet = _alphabet(points, sources)
    owners = np.append(starts, len(points) - 1).searchsorted(np.arange(len(points)), "right") - 1
    counts = NgramCounts(fresh_hashes(Alphabet(alphabet)(points), points), owners)
    languages, weights = (
        np.array([number for _, number in examples]),
        np.array([*examples.values()]),
    )
    signs = (
        1 * (languages == other) - (languages == own)
        for other in np.unique(languages)[2:]
        for own in (0, 1)
    )
    columns, biases = zip(
        *(
            counts.fit(one * weights, _INVERSE_PENALTY, _BAYES_SHARE, has_bias=True)
            for one in signs
        ),
        strict=True,
    )
    arrays = alphabet | counts.table(np.column_stack(columns), _MOST_NGRAMS)
    arrays["biases"] = np.array(biases, np.float32) - _CAUTION
    return {OTHERS + key: array for key, array in arrays.items()}
