"""Sentences that people wrote, from the public corpora, with the labels that are bundled for them.

The labels are filed under checksums, so that the project holds none of the sentences.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from poj.corpus import read_corpus
from poj.corpus.public import read_rows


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
    distinct = dict.fromkeys(_sentences(archives))
    return [one for one in distinct if _letters(one.text) not in examples]


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text)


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
