"""Sentences that people wrote, from the public corpora, with the labels that are bundled for them.

The labels are filed under checksums, so that the project holds none of the sentences.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from poj.corpus import read_corpus
from poj.corpus.public import Passage, read_rows
from scripts.reviews.row import bundled

_RUN = 5


class Sentence(NamedTuple):
    """`translation` is Mandarin, where the source has it."""

    source: str
    text: str
    translation: str = ""

    @property
    def checksum(self) -> str:
        return f"{zlib.crc32(self.text.encode()):08x}"


def public_sentences(archives: Path | None) -> list[Sentence]:
    """None is an example from the Ministry's dictionary, as those are kept for measuring."""
    examples = {_letters(passage.han) for passage in read_corpus("moe", archives)}
    distinct = dict.fromkeys([*_sentences(archives), *_modern_lines(examples, archives)])
    return [one for one in distinct if _letters(one.text) not in examples]


def plain_test_sentences(archives: Path | None) -> list[Passage]:
    """The plain sentences that are kept for measuring, without spaces in their characters."""
    wanted = {(one["source"], one["checksum"]) for one in bundled("plain")}
    found = {
        sentence: passage._replace(han=sentence.text)
        for source in ("moe", "hanlo")
        for passage in read_corpus(source, archives)
        if (source, (sentence := Sentence(source, passage.han.replace(" ", ""))).checksum) in wanted
    }
    return list(found.values())


def review_clauses(reviews: Iterable[str]) -> list[Sentence]:
    """The reviews' distinct clauses of 4 to 14 characters, cut by rule so that checksums last."""
    clauses = (one for text in reviews for one in re.findall(r"[^\s,.!?;~，。！？；～…]+", text))
    return [Sentence("rated", one) for one in dict.fromkeys(clauses) if 4 <= len(one) <= 14]


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text)


def _runs(letters: str) -> Iterator[str]:
    return (letters[at : at + _RUN] for at in range(len(letters) - _RUN + 1))


def _modern_lines(examples: set[str], archives: Path | None) -> Iterator[Sentence]:
    """Only clauses that end in a comma, and share no run with an example of the Ministry's.

    This corpus cuts its other texts into clauses, but has those examples whole, respelt, and with
    newer ones among them.
    """
    barred = {run for example in examples for run in _runs(example)}
    for passage in read_corpus("hanlo", archives):
        letters = _letters(passage.han)
        is_clause = passage.han.endswith("，") and len(letters) > _RUN + 1
        if is_clause and barred.isdisjoint(_runs(letters)):
            yield Sentence("hanlo", passage.han.replace(" ", ""))


def _sentences(archives: Path | None) -> Iterator[Sentence]:
    for row in read_rows("chhoetaigi", "KichhooGiku.csv", archives):
        examples, translations = row["LekuPoj"].split("/"), row["LekuHoabun"].split("/")
        if len(examples) == len(translations):
            for text, translation in zip(examples, translations, strict=True):
                yield Sentence("chhoetaigi", text.strip(), translation.strip())
    for passage in read_corpus("icorpus", archives):
        yield Sentence("icorpus", passage.han.replace(" ", ""), passage.mandarin.replace(" ", ""))
    for passage in read_corpus("ungian-2009", archives):
        for text in re.findall("[^。！？「」]+[。！？]", passage.han):
            yield Sentence("ungian-2009", text.strip())
    for passage in read_corpus("cc0-mandarin", archives):
        yield Sentence("cc0-mandarin", passage.mandarin or passage.han)
