"""Read lists that pair each word with something: its reading, or its synonyms."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from poj.corpus.columns import Wanted
from poj.corpus.decoding import File, file_lines, format_suffix
from poj.corpus.sheets import open_sheet

SYNONYM_NAMES = "synonyms?|[同近]義詞?"
_READING_NAMES = "readings?|pronunciation|t[aâ]i-?l[oô]|poj|音讀|讀音|羅馬字|[台臺]羅"
_WORD_NAMES = "words?|han|hanji|詞|詞目|詞彙|漢字"
_SEPARATORS = "\t;,，；"
_HEAD_ROWS = 20


def read_word_list(path: Path) -> list[tuple[str, str]]:
    """Read the tokenizer's own words: one a row, with its reading, if any, in the next cell."""
    rows = read_word_rows(File(path), _READING_NAMES)
    return [(word, next(filter(None, cells), "")) for word, cells in rows]


def read_word_rows(file: File, names: str) -> Iterator[tuple[str, list[str]]]:
    """Yield each word with its cells in the columns that `names` matches.

    Without a header, the word comes first and all other cells count.
    """
    rows = _rows(file)
    head = list(islice(rows, _HEAD_ROWS))
    word, wanted, width = 0, [], 1
    for number, row in enumerate(head):
        if (found := _columns(row, names)) or (len(row) == 1 and _columns(row, _WORD_NAMES)):
            others = [column for column in range(len(row)) if column not in found]
            word, wanted, width = [*_columns(row, _WORD_NAMES), *others, 0][0], found, len(row)
            del head[: number + 1]
            break
    for row in chain(head, rows):
        if word < len(row) and row[word]:
            # Cells beyond the header count too, as in `word,synonyms` over `a,b,c`.
            yield row[word], [row[column] for column in wanted if column < len(row)] + row[width:]


def has_column(file: File, names: str) -> bool:
    return any(len(row) > 1 and _columns(row, names) for row in islice(_rows(file), _HEAD_ROWS))


def _columns(row: list[str], names: str) -> list[int]:
    pattern = re.compile(rf"(?:{names})[\s\d_]*", re.IGNORECASE)
    return [column for column, cell in enumerate(row) if pattern.fullmatch(cell)]


def _rows(file: File) -> Iterator[list[str]]:
    if format_suffix(file.path) == ".xlsx":
        sheet = open_sheet(file, Wanted("1"))
        rows = chain(
            [sheet.columns] if _is_named(sheet.columns) else [], (row for _, row in sheet.rows)
        )
        return ([str(cell or "").strip() for cell in row] for row in rows)
    return (_cells(line) for line in file_lines(file) if line.strip() and not line.startswith("#"))


def _is_named(columns: list[str]) -> bool:
    return bool(_columns(columns, f"{_WORD_NAMES}|{_READING_NAMES}|{SYNONYM_NAMES}"))


def _cells(line: str) -> list[str]:
    """These lists are often typed, so each line may have its own separator, or only a space."""
    unquoted = re.sub('"[^"]*"', "", line)
    for separator in filter(unquoted.__contains__, _SEPARATORS):
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator))]
    return line.replace('"', "").strip().split(None, 1)
