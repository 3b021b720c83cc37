"""Read lists that pair each word with something: its reading, or its synonyms."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from poj.corpus.columns import HEAD_ROWS, Header, Names, Numbered, find_header
from poj.corpus.files import File
from poj.corpus.formats import WORKBOOK_SUFFIXES
from poj.corpus.lines import file_lines
from poj.corpus.workbooks import workbook_rows

SYNONYM_NAMES = Names("synonyms", plain="synonym synonyms", usual="同義 同義詞 近義 近義詞")
_READING_NAMES = Names(
    "reading",
    plain="reading readings pronunciation",
    usual="音讀 讀音",
    scripts="tailo tâilô 台羅 臺羅 poj 羅馬字",
)
_WORD_NAMES = Names("word", plain="word words", usual="詞 詞目 詞彙 han hanji 漢字")
_SEPARATORS = "\t;,，；"


def read_word_list(path: Path) -> list[tuple[str, str]]:
    """Read the tokenizer's own words from `path`: one a row, with any reading in the next cell."""
    rows = read_word_rows(File(Path(path).expanduser()), _READING_NAMES)
    return [(word, next(filter(None, cells), "")) for word, cells in rows]


def read_word_rows(file: File, names: Names) -> Iterator[tuple[str, list[str]]]:
    """Yield each word with its cells in the columns that `names` finds.

    Without a header, the word comes first and all other cells count.
    """
    rows = list_rows(file, names)
    head = list(islice(rows, HEAD_ROWS))
    word, wanted, width = 0, [], 1
    if header := _header(head, names):
        wanted, width = names.find(header.names), len(header.names)
        others = [column for column in range(width) if column not in wanted]
        word = [*_WORD_NAMES.find(header.names), *others, 0][0]
        wanted = wanted or [column for column in others if column != word]
        del head[: header.index + 1]
    for _, row in chain(head, rows):
        if word < len(row) and row[word]:
            # Cells beyond the header count too, as in `word,synonyms` over `a,b,c`.
            yield row[word], [row[column] for column in wanted if column < len(row)] + row[width:]


def has_column(file: File, names: Names) -> bool:
    header = _header(list(islice(list_rows(file, names), HEAD_ROWS)), names)
    return header is not None and len(header.names) > 1 and bool(names.find(header.names))


def _header(head: list[Numbered], names: Names) -> Header | None:
    """Columns may be numbered, as in `synonym 1`."""
    bare = [(line, [cell.rstrip("0123456789") for cell in row]) for line, row in head]
    header = find_header(bare, (_WORD_NAMES, names))
    return header if header and header.sure else None


def list_rows(file: File, names: Names) -> Iterator[Numbered]:
    """Yield the rows of a typed list or a workbook, without blank lines and `#` comments."""
    if file.suffix in WORKBOOK_SUFFIXES:
        rows = workbook_rows(file, (_WORD_NAMES, names))
        return (
            (line, [str("" if cell is None else cell).strip() for cell in row])
            for line, row in rows
        )
    lines = enumerate(file_lines(file), 1)
    return ((number, _cells(line)) for number, line in lines if line.strip() and line[0] != "#")


def _cells(line: str) -> list[str]:
    """These lists are often typed, so each line may have its own separator, or only a space."""
    unquoted = re.sub('"[^"]*"', "", line)
    for separator in filter(unquoted.__contains__, _SEPARATORS):
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator))]
    return line.replace('"', "").strip().split(None, 1)
