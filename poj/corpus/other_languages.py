"""Readers of the public corpora that teach poj what is neither Hokkien nor Mandarin."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

# The Hakka lists give other accents' forms in brackets.
_ALTERNATIVE = r"【[^】]*】|（[^）]*）|\([^)]*\)"


class Sentence(NamedTuple):
    """`language` is an ISO 639-3 code. `roman` is the reading, where the source has one."""

    language: str
    text: str
    roman: str = ""
    accent: str = ""


def _rows(data: bytes, delimiter: str) -> Iterator[dict[str, str]]:
    return csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter)


def _hakka(files: Mapping[str, bytes]) -> Iterator[Sentence]:
    """Headwords have readings, and their examples do not."""
    for name, data in files.items():
        accent = "sixian" if name.startswith("csv/si") else "hailu"
        for row in _rows(data, ","):
            word, reading, examples = (
                re.sub(_ALTERNATIVE, "", row[column]) for column in ("客家語", "客語標音", "例句")
            )
            yield Sentence("hak", word, reading, accent)
            yield from (Sentence("hak", line, "", accent) for line in examples.splitlines())


def _hkcancor(files: Mapping[str, bytes]) -> Iterator[Sentence]:
    """Join an utterance's words, each of which is a line such as `靈感/n/ling4gam2/`."""
    for data in files.values():
        for utterance in re.findall("(?s)<sent_tag>(.*?)</sent_tag>", data.decode()):
            words = re.findall(r"(?m)^\s*([^/\n]+)/([^/\n]*)/([^/\n]*)/", utterance)
            text = "".join(word for word, _, _ in words)
            readings = (word if tag == "w" else reading for word, tag, reading in words)
            yield Sentence("yue", text, " ".join(readings))


def _sib_200(files: Mapping[str, bytes]) -> Iterator[Sentence]:
    for name, data in files.items():
        language = name.split("/")[-2].partition("_")[0]
        yield from (Sentence(language, row["text"]) for row in _rows(data, "\t"))


SENTENCE_READERS: dict[str, Callable[[Mapping[str, bytes]], Iterator[Sentence]]] = {
    "hakka": _hakka,
    "hkcancor": _hkcancor,
    "sib-200": _sib_200,
}
