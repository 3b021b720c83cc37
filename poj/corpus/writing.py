"""Write text and tables, in which a user's text can never become a spreadsheet formula."""

from __future__ import annotations

import csv
import io
import math
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from itertools import chain
from pathlib import Path
from tempfile import gettempdir
from typing import Any, TextIO

from poj._utils.json_format import json_text
from poj._utils.storage import StrPath, replacing
from poj._utils.texts import is_missing
from poj.corpus.files import warn
from poj.corpus.formats import format_suffix, is_gzip
from poj.corpus.parts import distinct
from poj.errors import InputError

TABLE_FORMATS = ("csv", "tsv", "jsonl", "json", "xlsx")
_OTHER_SUFFIXES = {"tab": "tsv", "ndjson": "jsonl"}
_XLSX_ROWS = 1_048_576
_XLSX_CELL_CHARACTERS = 32_767
_XLSX_DIGITS = 15
_XLSX_FIRST_YEAR = 1900
# A lone dash or a signed number starts no formula.
_HARMLESS = r"-|[-+][0-9]+([.,][0-9]+)?([eE][-+]?[0-9]+)?"

Rows = Iterable[Sequence[Any]]


def table_format(path: StrPath) -> str | None:
    """Return the one of `TABLE_FORMATS` that a file's name asks for, if any."""
    suffix = format_suffix(Path(path)).removeprefix(".")
    return suffix if suffix in TABLE_FORMATS else _OTHER_SUFFIXES.get(suffix)


@contextmanager
def writing_text(path: StrPath, encoding: str = "utf-8") -> Iterator[TextIO]:
    """Yield a stream to a file that appears once it is complete, compressed if it ends in .gz."""
    import gzip

    with replacing(path) as staged:
        raw: Any = gzip.GzipFile(staged, "wb", 6) if is_gzip(Path(path)) else staged.open("wb")
        with io.TextIOWrapper(raw, encoding, "backslashreplace", newline="") as stream:
            yield stream


def write_table(
    columns: Sequence[str], rows: Rows, target: StrPath | TextIO, format: str | None = None
) -> None:
    """Write a table.

    Args:
        columns: The header. A repeated name is numbered: `label`, `label_2`.
        rows: The cells of each row.
        target: A text stream, or a path that is replaced only once all rows are written.
        format: One of `TABLE_FORMATS`. By default the path's suffix, or "csv" for a stream.
    """
    is_path = isinstance(target, str | os.PathLike)
    format = format or (table_format(str(target)) if is_path else "csv")
    if format not in TABLE_FORMATS:
        asked = format or Path(str(target)).name
        raise InputError(f"Cannot write a table as {asked!r}. Use {', '.join(TABLE_FORMATS)}.")
    if format == "xlsx" and (not is_path or is_gzip(Path(str(target)))):
        raise InputError("An xlsx workbook is not text. Give a file that ends in .xlsx.")
    names = distinct(columns)
    cells = ([cell if type(cell) is str else _plain(cell) for cell in row] for row in rows)
    if not isinstance(target, str | os.PathLike):
        _write_text(names, cells, target, format)
    elif format == "xlsx":
        with replacing(target) as path:
            _write_workbook(names, cells, path)
    else:
        # Without a byte-order mark, Excel opens CSV in the system's code page.
        with writing_text(target, "utf-8-sig" if format == "csv" else "utf-8") as stream:
            _write_text(names, cells, stream, format)


def _plain(cell: Any) -> Any:
    if is_missing(cell):
        return None
    return cell.tolist() if hasattr(cell, "tolist") else cell  # NumPy's numbers and arrays


def _flat(cell: Any) -> Any:
    return json_text(cell) if isinstance(cell, list | tuple | dict) else cell


def _write_text(columns: list[str], rows: Rows, stream: TextIO, format: str) -> None:
    if format in ("csv", "tsv"):
        mark = "," if format == "csv" else "\t"
        writer = csv.writer(stream, delimiter=mark, lineterminator="\n")
        quoter = csv.writer(stream, writer.dialect, quoting=csv.QUOTE_ALL)
        for row in _defused(chain([columns], rows)):
            # With one pair of quotes, such a cell would read as whole rows and a stray quote.
            is_unclear = any(type(cell) is str and "\n" in cell and mark in cell for cell in row)
            (quoter if is_unclear else writer).writerow(row)
        return
    records = (json_text(dict(zip(columns, row, strict=True))) for row in rows)
    if format == "jsonl":
        stream.writelines(f"{record}\n" for record in records)
    else:
        stream.write(f"[\n{next(records, '')}")
        stream.writelines(f",\n{record}" for record in records)
        stream.write("\n]\n")


def _defused(rows: Rows) -> Iterator[list[Any]]:
    """CSV cannot mark a cell as text, so one that would start a formula has to change."""
    changed = 0
    for row in rows:
        cells = [cell if type(cell) is str else _flat(cell) for cell in row]
        for index, cell in enumerate(cells):
            if isinstance(cell, str):
                if "\r" in cell:
                    cells[index] = cell = cell.replace("\r\n", "\n").replace("\r", "\n")
                if cell.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(
                    _HARMLESS, cell
                ):
                    cells[index] = f"'{cell}"
                    changed += 1
        yield cells
    if changed:
        warn(
            f"Put a ' before {changed:,} cell{'s' * (changed > 1)} that a spreadsheet would run as "
            "a formula. To keep every cell as it is, write .xlsx or .jsonl."
        )


def _write_workbook(columns: list[str], rows: Rows, path: Path) -> None:
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    sheet, packed = workbook.create_sheet(), io.BytesIO()
    try:
        for number, row in enumerate(chain([columns], rows), 1):
            if number > _XLSX_ROWS:
                raise InputError(
                    f"A workbook holds {_XLSX_ROWS:,} rows at most. Write CSV instead."
                )
            cells = list(_workbook_cells(sheet, row, number))
            with _spooling():
                sheet.append(cells)
    except BaseException:
        with suppress(Exception):  # The first error is the one to report.
            workbook.save(packed)  # Saving is also what removes openpyxl's temporary file.
        raise
    with _spooling():
        workbook.save(packed)
    path.write_bytes(packed.getbuffer())


@contextmanager
def _spooling() -> Iterator[None]:
    """openpyxl keeps rows in a temporary file, through lxml if that happens to be installed."""
    try:
        yield
    except Exception as error:
        if not (isinstance(error, OSError) or type(error).__name__ == "SerialisationError"):
            raise
        raise OSError(
            f"Could not build the workbook in {gettempdir()} ({error}). "
            "Free some space there, or write CSV instead."
        ) from error


def _is_beyond_a_workbook(value: Any) -> bool:
    """Recognise the numbers and dates that a workbook would round, shift or drop."""
    if isinstance(value, int):
        return len(str(abs(value))) > _XLSX_DIGITS
    if isinstance(value, float):
        return math.isinf(value)
    is_early = isinstance(value, date) and value.year < _XLSX_FIRST_YEAR
    return is_early or getattr(value, "tzinfo", None) is not None


def _workbook_cells(sheet: Any, row: Sequence[Any], number: int) -> Iterator[Any]:
    from openpyxl.cell import WriteOnlyCell

    for value in map(_flat, row):
        if _is_beyond_a_workbook(value):
            value = value.isoformat() if hasattr(value, "isoformat") else str(value)
        if not isinstance(value, str):
            yield value
            continue
        # XML cannot hold control codes, so workbooks spell them as _x0007_.
        unsafe = "[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)"
        text = re.sub(unsafe, lambda match: f"_x{ord(match[0]):04X}_", value)
        if len(text) > _XLSX_CELL_CHARACTERS:
            raise InputError(
                f"Row {number} has a cell of over {_XLSX_CELL_CHARACTERS:,} characters, "
                "more than a workbook holds. Write CSV instead."
            )
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"
        yield cell
