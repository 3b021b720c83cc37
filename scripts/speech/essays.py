"""Texts with a label for each character: 駱嘉鵬's marked essays, and the Ministry's examples."""

from __future__ import annotations

import io
import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

from poj.corpus.public import read_corpus, read_files, read_rows, without_notes
from scripts.reader.lines import aligned, is_han

CHANGES, KEPT, NEUTRAL = "sbn"

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_UNDERLINES = {"double": KEPT, "thick": KEPT, "single": NEUTRAL, "dotted": NEUTRAL}
_LEAST_KEPT = 0.1  # Titles, names and notes are not marked.
# These keep their tone in the grammars and in the last year's essays, but seldom in earlier ones.
_DEMONSTRATIVE = re.compile("[這彼](?=[就嘛才攏]?是)")
_BARE_SHARE = 0.3


class Marked(NamedTuple):
    text: str
    labels: str


def read_essays(archives: Path | None) -> list[list[Marked]]:
    """Return each year's paragraphs, the earliest first."""
    return [list(paragraphs(data)) for data in read_files("loh", archives).values()]


def paragraphs(document: bytes) -> Iterator[Marked]:
    """Read the underlines of a Word file."""
    root = ElementTree.fromstring(ZipFile(io.BytesIO(document)).read("word/document.xml"))
    for paragraph in root.iter(f"{_W}p"):
        text = labels = ""
        for run in paragraph.iter(f"{_W}r"):
            if run.find(f"{_W}rPr/{_W}strike") is None:
                underline = run.find(f"{_W}rPr/{_W}u")
                style = "" if underline is None else underline.get(f"{_W}val", "")
                text += (written := "".join(one.text or "" for one in run.iter(f"{_W}t")))
                labels += _UNDERLINES.get(style, CHANGES) * len(written)
        if labels.count(KEPT) > _LEAST_KEPT * len(text) and re.search("[，。！？]", text):
            for found in _DEMONSTRATIVE.finditer(text):
                labels = labels[: found.start()] + KEPT + labels[found.end() :]
            yield Marked(text, labels)


def read_ministry(archives: Path | None) -> list[Marked]:
    """Return the examples and headwords, of whose labels only NEUTRAL means anything."""
    examples = [(one.han, one.roman) for one in read_corpus("moe", archives)]
    headwords = (
        (without_notes(row["漢字"]), without_notes(row["羅馬字"]).partition("/")[0])
        for row in read_rows("sutian", "/詞目.csv", archives)
    )
    return list(_by_dashes([*examples, *headwords]))


def alternative_questions() -> list[Marked]:
    """After 抑, "or", a negative keeps its tone. The sources lack such questions."""
    frames = "你欲{}抑無？", "伊有{}抑是無？", "恁會{}抑袂？", "阿兄{}好抑未？", "到底欲{}抑毋？"
    texts = (frame.format(verb) for frame in frames for verb in ("買", "寫", "煮", "洗", "準備"))
    return [Marked(text, CHANGES * len(text)) for text in texts]


def partly_bare(marked: list[Marked]) -> list[Marked]:
    """End some sentences with a line break instead of a stop, as people do in chat."""
    rng = random.Random(0)

    def stop(found: re.Match[str]) -> str:
        return "\n" if rng.random() < _BARE_SHARE else found[0]

    return [Marked(re.sub("[。！？]", stop, text), labels) for text, labels in marked]


def _by_dashes(pairs: Iterable[tuple[str, str]]) -> Iterator[Marked]:
    for written, _, joins in aligned(dict.fromkeys(pairs)):
        if all(is_han(one) or one.isprintable() for one in written):
            labels = re.sub("21*", lambda word: NEUTRAL * len(word[0]), joins)
            yield Marked(written, re.sub("[01]", CHANGES, labels))
