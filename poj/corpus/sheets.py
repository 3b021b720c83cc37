"""Stream the rows of a CSV, TSV, JSON Lines or xlsx file from under its header."""

from __future__ import annotations

import csv
import json
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from poj.corpus.columns import Row, Wanted, filled, find_header, is_blank, unclear_columns
from poj.corpus.decoding import MAX_LINE_CHARACTERS, File, file_lines, format_suffix
from poj.errors import InputError

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", *_JSON_SUFFIXES, *_WORKBOOK_SUFFIXES)
MAX_WORKBOOK_BYTES = 2**30

_HEAD_ROWS = 50
_DELIMITERS = "\t,;|"
_NO_DELIMITER = "\x1f"

Numbered = tuple[int, Row]


class NoHeaderError(InputError):
    """A table has several columns and none of them has a known name."""


class Sheet(NamedTuple):
    """`rows` yields each line number and row. A later, wider row lengthens `columns`."""

    columns: list[str]
    rows: Iterator[Numbered]


def open_sheet(file: File, wanted: Wanted) -> Sheet:
    suffix = format_suffix(file.path)
    if suffix in _JSON_SUFFIXES:
        return _json_sheet(file)
    read = _workbook_rows if suffix in _WORKBOOK_SUFFIXES else _delimited_rows
    rows = _without_blanks(read(file, wanted))
    head = list(islice(rows, _HEAD_ROWS))
    cells = [row for _, row in head]
    if header := find_header(cells, wanted):
        columns = ["" if name is None else str(name).strip() for name in cells[header[1]]]
        del head[: header[1] + 1]
    else:
        columns = _columns_without_header(file, cells, wanted)
    return Sheet(columns, _fitted(file, columns, chain(head, rows)))


def _without_blanks(rows: Iterable[Numbered]) -> Iterator[Numbered]:
    return ((line, row) for line, row in rows if not all(map(is_blank, row)))


def _columns_without_header(file: File, head: list[Row], wanted: Wanted) -> list[str]:
    width = max(map(len, head), default=1)
    if width == 1 and wanted.text is None:
        return ["text"]
    if str(wanted.text).isdecimal():
        return [f"column {number}" for number in range(1, width + 1)]
    cause = f"there is no column {wanted.text!r}" if wanted.text else "no column is named text"
    remedy = (
        "Choose one with --text-column: by name, or by number if there is no header. "
        "A file of plain lines needs a name that ends in .txt."
    )
    widest = max(head, key=filled, default=[])
    raise NoHeaderError(*unclear_columns(str(file), cause, widest, remedy).args)


def _fitted(file: File, columns: list[str], rows: Iterable[Numbered]) -> Iterator[Numbered]:
    # In a workbook a cell past the header is a note; in CSV it is text cut at a separator.
    can_widen = format_suffix(file.path) in _WORKBOOK_SUFFIXES
    for line, row in rows:
        if can_widen:
            columns += [""] * (len(row) - len(columns))
        width = len(columns)
        if len(row) > width and filled(row[width:]):
            raise file.error(
                line,
                f"this row has {len(row)} cells and the header has {width}. "
                "Name every column, and put quotes around text that holds the separator.",
            )
        if row != columns:  # Joined files repeat their header.
            yield line, row if len(row) == width else [*row, *[""] * width][:width]


def _delimited_rows(file: File, wanted: Wanted) -> Iterator[Numbered]:
    if csv.field_size_limit() < MAX_LINE_CHARACTERS:
        csv.field_size_limit(MAX_LINE_CHARACTERS)
    lines = file_lines(file)
    head = list(islice(lines, 4 * _HEAD_ROWS))
    return _parsed(file, chain(head, lines), _delimiter(file, head, wanted))


def _delimiter(file: File, head: list[str], wanted: Wanted) -> str:
    """Choose the delimiter that reveals a header or, failing that, cuts most rows alike."""

    def merit(delimiter: str) -> tuple[int, ...]:
        rows: list[Row] = []
        with suppress(InputError):  # The sample may end inside a quoted cell.
            parsed = _without_blanks(_parsed(file, iter(head), delimiter))
            rows.extend(row for _, row in islice(parsed, _HEAD_ROWS))
        if header := find_header(rows, wanted):
            return *header[0], len(rows[header[1]])
        width, count = max(Counter(map(len, rows)).most_common(1), default=(1, 0))
        return 0, count if width > 1 else 0, 0

    return max(_NO_DELIMITER + _DELIMITERS, key=merit)


def _parsed(file: File, lines: Iterator[str], delimiter: str) -> Iterator[Numbered]:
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
                yield number, row
                number += len(record)
                record.clear()
            return
        except csv.Error as error:
            if delimiter not in ("\t", _NO_DELIMITER):
                cause = (
                    'a quoted cell does not end properly. Close it, and write " inside it as "".'
                )
                raise file.error(number, cause) from error
        # Tab-separated files are often written with no quoting, so this quote is part of the text.
        yield number, record[0].split(delimiter)
        number += 1
        returned.extendleft(reversed(record[1:]))
        record.clear()


def _json_sheet(file: File) -> Sheet:
    columns: list[str] = []
    known: set[str] = set()

    def rows() -> Iterator[Numbered]:
        for line, value in _json_values(file):
            record = {"text": value} if isinstance(value, str) else value
            if not isinstance(record, dict):
                raise file.error(line, 'expected an object such as {"text": "..."}.')
            columns.extend(key for key in record if key not in known)
            known.update(record)
            yield line, [record.get(key) for key in columns]

    stream = _without_blanks(rows())
    head = list(islice(stream, _HEAD_ROWS))
    padded = [(line, row + [None] * (len(columns) - len(row))) for line, row in head]
    if not columns:
        columns.append("text")
    return Sheet(columns, chain(padded, stream))


def _json_values(file: File) -> Iterator[tuple[int, Any]]:
    lines = file_lines(file)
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


def _workbook_rows(file: File, wanted: Wanted) -> Iterator[Numbered]:
    from zipfile import ZipFile

    from openpyxl import load_workbook

    try:
        with ZipFile(file.path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
                limit = MAX_WORKBOOK_BYTES >> 30
                raise InputError(f"{file} unpacks to more than {limit} GB. Save it as CSV.")
        with closing(load_workbook(file.path, read_only=True, data_only=True)) as workbook:
            yield from _worksheet_rows(_data_worksheet(file, workbook, wanted))
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise.
        raise InputError(
            f"{file} cannot be read as a workbook ({error}). "
            "Save it again as xlsx, without a password, or as CSV."
        ) from error
    if file.advance:
        file.advance(file.path.stat().st_size)


def _data_worksheet(file: File, workbook: Any, wanted: Wanted) -> Any:
    merits = {}
    for sheet in workbook.worksheets:
        head = [row for _, row in islice(_without_blanks(_worksheet_rows(sheet)), _HEAD_ROWS)]
        header = find_header(head, wanted)
        merits[sheet] = (bool(head), sheet.sheet_state == "visible", header[0][0] if header else 0)
    best = [sheet for sheet, merit in merits.items() if merit == max(merits.values())]
    if len(best) > 1 and merits[best[0]][0]:
        names = ", ".join(repr(sheet.title) for sheet in best)
        raise InputError(
            f"{file}: it is not clear which sheet to read ({names}). "
            "Save the one you mean as a file of its own."
        )
    return best[0]


def _worksheet_rows(sheet: Any) -> Iterator[Numbered]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # Some programs record too small a size, which would hide rows.
    for line, cells in enumerate(sheet.iter_rows(values_only=True), 1):
        row = [unescape(cell) if isinstance(cell, str) else cell for cell in cells]
        while row and row[-1] is None:
            row.pop()
        yield line, row
