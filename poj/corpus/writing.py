"""Write tables in which a user's text can never become a spreadsheet formula."""

from __future__ import annotations

import csv
import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from poj.corpus.locations import Location
from poj.corpus.tables import is_missing
from poj.errors import InputError

TABLE_FORMATS = ("csv", "tsv", "jsonl", "xlsx")
_XLSX_ROWS = 1_048_576
_XLSX_CELL_CHARACTERS = 32_767

Rows = Iterable[Sequence[Any]]


def write_table(
    columns: Sequence[str], rows: Rows, target: Location | TextIO, format: str | None = None
) -> None:
    """Write rows to a text stream, or to a path that is replaced only once they are all written.

    `format` is one of `TABLE_FORMATS`; by default it is the path's suffix, or "csv" for a stream.
    """
    from poj.storage import replacing

    if format is None:
        is_path = isinstance(target, str | os.PathLike)
        format = Path(str(target)).suffix.lower().removeprefix(".") if is_path else "csv"
    if format not in TABLE_FORMATS:
        raise InputError(f"Cannot write a table as {format!r}. Use {', '.join(TABLE_FORMATS)}.")
    names = _distinct(columns)
    cells = ([_plain(cell) for cell in row] for row in rows)
    if not isinstance(target, str | os.PathLike):
        if format == "xlsx":
            raise InputError("An xlsx workbook is not text. Give a file to write it to.")
        _write_text(names, cells, target, format)
        return
    with replacing(target) as path:
        if format == "xlsx":
            _write_workbook(names, cells, path)
        else:
            # Without a byte-order mark, Excel opens CSV in the system's code page.
            encoding = "utf-8-sig" if format == "csv" else "utf-8"
            with path.open("w", encoding=encoding, newline="") as stream:
                _write_text(names, cells, stream, format)


def _distinct(columns: Sequence[str]) -> list[str]:
    """Number repeated names, which would overwrite one another in a JSON object."""
    names: dict[str, None] = {}
    for column in columns:
        name, number = column, 1
        while name in names:
            number += 1
            name = f"{column}_{number}"
        names[name] = None
    return list(names)


def _plain(cell: Any) -> Any:
    if is_missing(cell):
        return None
    return cell.tolist() if hasattr(cell, "tolist") else cell  # NumPy's numbers and arrays


def _flat(cell: Any) -> Any:
    return json.dumps(cell, ensure_ascii=False) if isinstance(cell, list | tuple | dict) else cell


def _write_text(columns: list[str], rows: Rows, stream: TextIO, format: str) -> None:
    if format == "jsonl":
        for row in rows:
            record = dict(zip(columns, row, strict=True))
            stream.write(json.dumps(record, ensure_ascii=False, default=str) + "\n")
    else:
        writer = csv.writer(stream, delimiter="," if format == "csv" else "\t", lineterminator="\n")
        writer.writerows([_defused(_flat(cell)) for cell in row] for row in chain([columns], rows))


def _defused(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    text = cell.replace("\r\n", "\n").replace("\r", "\n")
    if text.lstrip().startswith(("=", "+", "-", "@")):
        return text if re.fullmatch(r"-[0-9]+([.,][0-9]+)?([eE][-+]?[0-9]+)?", text) else f"'{text}"
    return text


def _write_workbook(columns: list[str], rows: Rows, path: Path) -> None:
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    try:
        for number, row in enumerate(chain([columns], rows), 1):
            if number > _XLSX_ROWS:
                raise InputError(
                    f"A workbook holds {_XLSX_ROWS:,} rows at most. Write CSV instead."
                )
            sheet.append(list(_workbook_cells(sheet, row, number)))
    finally:
        workbook.save(path)  # Saving is also what removes openpyxl's temporary file.


def _workbook_cells(sheet: Any, row: Sequence[Any], number: int) -> Iterator[Any]:
    from openpyxl.cell import WriteOnlyCell

    for value in map(_flat, row):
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
