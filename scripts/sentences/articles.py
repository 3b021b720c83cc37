"""Whole texts with their titles, from the three literary corpora."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from poj.corpus.public import read_files
from poj.tokenizer import Tokenizer

MOST_SHARED_RUNS = 10  # Two texts may quote one verse.
_RUN = 12
_SYLLABLES = Tokenizer(unit="syllable", tones="written")
_SHORTEST, _LONGEST = 400, 6000
_LONGEST_TITLE = 60


class Article(NamedTuple):
    """An old one is known to be from before 1970, which makes it church writing."""

    title: str
    text: str
    is_old: bool = False

    @property
    def passage_length(self) -> int:
        """How many characters of this text make some 300 syllables."""
        return 1500 if len(self.text.encode()) < 1.5 * len(self.text) else 500


def read_articles(archives: Path | None) -> list[Article]:
    """A text often opens with its title, which would give the pair away, so that much is cut."""
    every = [*_nmtl(archives), *_ungian_2009(archives)]
    in_han = list(_ungian_2005(archives))
    old = ([one for one in group if one.is_old] for group in (every, in_han))
    found = [*_retitled(*old), *(one for one in every + in_han if not one.is_old)]
    cut = (
        one._replace(text=" ".join(one.text.split())[len(one.title) :][:_LONGEST]) for one in found
    )
    return [one for one in cut if len(one.text) > _SHORTEST and 1 < len(one.title) < _LONGEST_TITLE]


def _files(name: str, archives: Path | None) -> Iterator[tuple[PurePosixPath, bytes]]:
    return ((PurePosixPath(member), data) for member, data in read_files(name, archives).items())


def _nmtl(archives: Path | None) -> Iterator[Article]:
    """A file is named for its genre, year, author and title, with a number for each chapter."""
    for path, data in _files("nmtl", archives):
        if named := re.fullmatch(r"\w+\.(\d{4})\.[^.]*\.(.*?)(?:_\d+)?", path.stem):
            roman = re.split("</[CH]L>", data.decode("cp950", errors="ignore"))[0]
            yield Article(named[2], re.sub("<[^>]*>", " ", roman), int(named[1]) < 1970)


def _ungian_2009(archives: Path | None) -> Iterator[Article]:
    for _, data in _files("ungian-2009", archives):
        for text in json.loads(data)["資料"]:
            yield Article(text.get("篇名") or "", " ".join(roman for _, roman in text["段"]))


def _ungian_2005(archives: Path | None) -> Iterator[Article]:
    """Take the Hàn-lô half, as the museum has most of the other. Three lines hold the heading."""
    for path, data in _files("ungian-2005", archives):
        if "HL" in path.parts:
            lines = [line for line in data.decode().splitlines() if line.strip()]
            title = re.sub(r"^[A-Za-z]*[-\d ]+", "", path.stem)
            yield Article(title, " ".join(lines[3:]), is_old=path.stem.startswith("KHKP"))


def _retitled(romanised: list[Article], in_han: list[Article]) -> Iterator[Article]:
    """Where an old text was also put into characters by someone, take that title for it."""
    owners = {
        run: one for one, runs in zip(in_han, syllable_runs(in_han), strict=True) for run in runs
    }
    for article, runs in zip(romanised, syllable_runs(romanised), strict=True):
        shared = Counter(owners[run] for run in runs if run in owners).most_common(1)
        is_same = shared and shared[0][1] > MOST_SHARED_RUNS
        yield article._replace(title=shared[0][0].title) if is_same else article


def syllable_runs(articles: Iterable[Article]) -> Iterator[set[int]]:
    """Yield a hash of every run of syllables in each text, which is the same in any script."""
    for syllables in _SYLLABLES.tokenize_all(article.text[:_LONGEST] for article in articles):
        yield set(map(hash, zip(*(syllables[skip:] for skip in range(_RUN)), strict=False)))
