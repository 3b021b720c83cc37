"""Stream the cells of a CSV, TSV or JSON file, row by row."""

from __future__ import annotations

import csv
import json
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Any

from poj.corpus.columns import HEAD_ROWS, Names, Numbered, Row, find_header
from poj.corpus.files import File
from poj.corpus.lines import MAX_LINE_CHARACTERS
from poj.errors import InputError

_DELIMITERS = "\t,;|"
_NO_DELIMITER = "\x1f"
_THOUSANDS = r"\d,\d{3}(?!\d)"


def delimited_rows(file: File, lines: Iterator[str], roles: Sequence[Names]) -> Iterator[Numbered]:
    """Yield the rows that are not blank, each with the number of the line where it starts."""
    if csv.field_size_limit() < MAX_LINE_CHARACTERS:
        csv.field_size_limit(MAX_LINE_CHARACTERS)
    head = list(islice(lines, 4 * HEAD_ROWS))

    def merit(delimiter: str) -> tuple[int, ...]:
        """Prefer the delimiter that reveals a header or, failing that, cuts most rows alike."""
        rows = _sample(file, head, delimiter)
        if header := find_header(rows, roles):
            return *header.merit, len(header.names)
        width, count = max(Counter(len(row) for _, row in rows).most_common(1), default=(1, 0))
        return 0, count if width > 1 else 0, 0

    delimiter = max([_NO_DELIMITER, *_delimiters_in(head)], key=merit)
    return _parsed(file, head, lines, delimiter)


def starts_a_table(file: File, lines: list[str], roles: Sequence[Names]) -> bool:
    """Recognise a table under a text file's name, such as Excel's "Unicode Text", by its header."""
    text, head = roles[0], [line[:200] for line in lines[:5]]
    for delimiter in _delimiters_in(head):
        if not text.find(delimiter.join(head).replace('"', "").split(delimiter)):
            continue
        rows = _sample(file, lines[: 4 * HEAD_ROWS], delimiter)
        if (header := find_header(rows, roles)) and text.find(header.names):
            widths = {len(row) for _, row in rows[header.index :][:2]}
            # Running text has commas too, so they need names that leave no doubt.
            is_clear = delimiter == "\t" or text.find_plain(header.names) or header.merit[0] > 1
            if is_clear and widths == {len(header.names)} != {1}:
                return True
    if len(head) > 1 and all("\t" in line.strip() for line in head):
        file.note("read as plain lines, tabs and all. For a table, give --text-column.")
    return False


def _delimiters_in(lines: list[str]) -> list[str]:
    return list(filter("".join(lines).__contains__, _DELIMITERS))


def _sample(file: File, head: list[str], delimiter: str) -> list[Numbered]:
    rows: list[Numbered] = []
    with suppress(InputError):  # The sample may end inside a quoted cell.
        rows.extend(islice(_parsed(file, head, None, delimiter), HEAD_ROWS))
    return rows


def _parsed(
    file: File, head: list[str], rest: Iterator[str] | None, delimiter: str
) -> Iterator[Numbered]:
    """With no `rest`, this is a trial of the delimiter, and makes no notes."""
    lines = chain(head, rest or ())
    is_stray = _StrayQuotes(head, delimiter, None if rest is None else file)
    record: list[str] = []
    returned: deque[str] = deque()

    def next_line() -> str | None:
        line = returned.popleft() if returned else next(lines, None)
        if line is None:
            return None
        record.append(line)
        return line + "\n"

    number = 1
    while True:
        source = iter(next_line, None)
        try:
            for row in csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True):
                if len(record) > 1 and is_stray(record, row, number):
                    break
                if "".join(row).strip():
                    yield number, row
                number += len(record)
                record.clear()
            else:
                return
        except csv.Error as error:
            if delimiter not in ("\t", _NO_DELIMITER):
                cause = 'a quoted cell does not end properly. Close it, and double any " inside.'
                raise file.error(number, cause) from error
        # Tab-separated files are often written with no quoting, so this quote is part of the text.
        yield number, record[0].split(delimiter)
        number += 1
        returned.extendleft(reversed(record[1:]))
        record.clear()


@dataclass
class _StrayQuotes:
    """Says whether two quotes have joined lines that are each a whole row."""

    head: list[str]
    delimiter: str
    noting: File | None

    def __call__(self, lines: list[str], row: Row, number: int) -> bool:
        record, cut = "".join(lines), [line.split(self.delimiter) for line in lines if line]
        is_prose = f"{self.delimiter} " in record or record.count('"') > 2
        if is_prose or not all(len(one) == len(row) and one[0] for one in cut):
            return False
        # A text may well hold a comma on each line, but hardly a tab.
        is_stray = self.delimiter == "\t" or self._swallowed_other_columns(cut, row)
        if self.noting and is_stray:
            self.noting.note("took the quote on line {} for text, as whole rows follow it.", number)
        elif self.noting:
            message = "a quote on line {} makes one row of {} lines. If it is a stray, remove it."
            self.noting.note(message, number, len(lines))
        return is_stray

    def _swallowed_other_columns(self, cut: list[Row], row: Row) -> bool:
        """Say whether the quotes took in cells that are like others of their columns."""
        if re.search(_THOUSANDS, "".join(row)):
            return False
        quoted = next(index for index, cell in enumerate(row) if "\n" in cell)
        swallowed = [*cut[-1][:quoted], "", *cut[0][quoted + 1 :]]
        usual = self._head_values | _values(row)
        return not usual.isdisjoint(_values(swallowed))

    @cached_property
    def _head_values(self) -> set[tuple[int, str]]:
        rows = (line.split(self.delimiter) for line in self.head if '"' not in line)
        return set().union(*map(_values, rows))


def _values(row: Row) -> set[tuple[int, str]]:
    """Pair each cell with its column. Digits count as alike, so that ids and dates do."""
    return {(index, re.sub(r"\d", "0", cell)) for index, cell in enumerate(row) if cell}


def json_rows(file: File, lines: Iterator[str], columns: list[str]) -> Iterator[Numbered]:
    """Yield each record's values, adding its new keys to `columns`."""
    known: set[str] = set()
    for line, value in _json_values(file, lines):
        record = {"text": value} if isinstance(value, str) else value
        if not isinstance(record, dict):
            raise file.error(line, 'expected an object such as {"text": "..."}.')
        columns.extend(key for key in record if key not in known)
        known.update(record)
        yield line, [record.get(key) for key in columns]


def _json_values(file: File, lines: Iterator[str]) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(lines, 1):
        if line.lstrip().startswith("["):
            array = _json_value(file, number, "\n".join([line, *lines]))
            yield from ((number, value) for value in array)
        elif line.strip():
            yield number, _json_value(file, number, line)


def _json_value(file: File, line: int, text: str) -> Any:
    try:
        value = json.loads(text)
        if "\\ud" in text or "\\uD" in text:
            json.dumps(value, ensure_ascii=False).encode()  # Refuses half a surrogate pair.
    except (ValueError, RecursionError) as error:
        cause = f"this is not valid JSON ({getattr(error, 'msg', error)}). Write one object a line."
        raise file.error(line + getattr(error, "lineno", 1) - 1, cause) from error
    return value
