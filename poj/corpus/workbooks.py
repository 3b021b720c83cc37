"""The rows of an xlsx workbook's sheet, as a spreadsheet shows them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence, Set
from contextlib import contextmanager
from html import unescape
from typing import TYPE_CHECKING, Any, NamedTuple

from poj.corpus.columns import Names, Numbered, Row, filled, find_header
from poj.corpus.files import File, office_archive
from poj.corpus.sheet_xml import (
    column_index,
    column_letters,
    filled_columns,
    hidden_columns,
    hidden_rows,
    last_filled_row,
    sheet_part,
    with_columns_moved,
)
from poj.errors import InputError

if TYPE_CHECKING:
    from zipfile import ZipFile

ALL_SHEETS = "*"
MAX_CELLS = 50_000_000
_MOST_SPARE_CELLS = 2_000_000
# A formula's cell, unless a value follows. The type "str" marks a value that is an empty text.
_UNCOMPUTED = (
    rb'<c r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*>\s*<f\b[^>/]*(?:/>|>([^<]*)</f>)(?!\s*<v>[^<])'
)


class Formula(str):
    """A formula that was saved without its value, as programs other than spreadsheets do."""


class _Sheet(NamedTuple):
    """The rows that are not blank, and the hidden rows and columns that are unwanted."""

    rows: list[Numbered]
    hidden_rows: Set[int] = frozenset()
    hidden_columns: Set[int] = frozenset()


def sheet_names(file: File) -> list[str]:
    """Name the visible sheets."""
    with _opened(file) as (book, _):
        return _visible(book)


def workbook_rows(file: File, roles: Sequence[Names]) -> list[Numbered]:
    """Return the numbered rows of the sheet that was asked for, or of the one with the texts."""
    with _opened(file) as (book, archive):
        if file.sheet is not None:
            name = _asked_sheet(file, book.sheet_names)
            return _as_shown(file, _sheet(file, book, archive, name), roles)
        read = {name: _sheet(file, book, archive, name) for name in book.sheet_names}
        sheets = {name: sheet.rows for name, sheet in read.items() if sheet.rows}
        shown = {name: sheets[name] for name in _visible(book) if name in sheets} or sheets
    if not shown:
        return []
    chosen = _only_table(file, shown, roles)
    if others := [name for name in sheets if name != chosen]:
        file.note("read the sheet {!r} and not {}. --sheet chooses.", chosen, _listed(others))
    return _as_shown(file, read[chosen], roles)


def _as_shown(file: File, sheet: _Sheet, roles: Sequence[Names]) -> list[Numbered]:
    """Empty the hidden rows and columns. The others thus keep their numbers."""
    rows = sheet.rows
    if not (rows and (sheet.hidden_rows or sheet.hidden_columns)):
        return rows
    header = find_header(rows, roles)
    names = header.names if header else [""] * max(len(row) for _, row in rows)
    if left_out := sorted(sheet.hidden_columns - {*roles[0].choose(names)}):
        titles = dict(enumerate(names))
        named = [titles.get(one) or f"column {one + 1}" for one in left_out]
        file.note("left out what the sheet hides: {}. Unhide a column to keep it.", _listed(named))
    for _, row in rows:
        for index in left_out:
            _put(row, index, None)
    body = rows[header.index + 1 if header else 0 :]
    if hidden := [row for line, row in body if line in sheet.hidden_rows]:
        count = f"{len(hidden):,} row{'s' * (len(hidden) > 1)}"
        file.note("left out {} that the sheet hides or filters out. Show a row to keep it.", count)
    for row in hidden:
        row.clear()
    return rows


@contextmanager
def _opened(file: File) -> Iterator[tuple[Any, ZipFile]]:
    from python_calamine import load_workbook

    with office_archive(file, "workbook") as archive, load_workbook(file.path) as book:
        yield book, archive


def _visible(book: Any) -> list[str]:
    from python_calamine import SheetVisibleEnum

    return [one.name for one in book.sheets_metadata if one.visible == SheetVisibleEnum.Visible]


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(repr, names))


def _asked_sheet(file: File, names: list[str]) -> str:
    asked = str(file.sheet).strip().casefold()
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    numbered[ALL_SHEETS] = names[0]  # Only a glance at the workbook comes here with it.
    if found := (numbered | {name.strip().casefold(): name for name in names}).get(asked):
        return found
    raise InputError(f"{file} has no sheet {file.sheet!r}. Its sheets are {_listed(names)}.")


def _only_table(file: File, sheets: dict[str, list[Numbered]], roles: Sequence[Names]) -> str:
    """Choose a sheet only if it is alone, or alone in naming the text beyond doubt."""
    headers = {name: find_header(rows, roles) for name, rows in sheets.items()}
    named = {name: found for name, found in headers.items() if found and roles[0].find(found.names)}
    wide = {name for name, rows in sheets.items() if any(filled(row) > 1 for _, row in rows)}
    if len(sheets) == 1:
        return next(iter(sheets))
    if len(named) == 1:
        [(name, header)] = named.items()
        if wide <= {name} or roles[0].find_plain(header.names):
            return name
    raise InputError(
        f"{file}: it is not clear which sheet to read ({_listed(list(sheets))}). "
        "Choose one with --sheet, or all with --sheet '*'."
    )


def _sheet(file: File, book: Any, archive: ZipFile, name: str) -> _Sheet:
    from python_calamine import load_workbook

    part = sheet_part(archive, name)
    xml = archive.read(part)
    places = _column_places(file, name, xml)
    if any(old != new for old, new in places.items()):
        book = load_workbook(with_columns_moved(archive, part, places))
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    grid = sheet.to_python(skip_empty_area=False, empty_as_none=True)
    rows = {line: list(map(_cell, row)) for line, row in enumerate(grid, 1) if filled(row)}
    places = places or {column: column for column in range(sheet.total_width + 1)}  # No addresses.
    uncomputed = re.findall(_UNCOMPUTED, xml) if b"<f" in xml else []
    for letters, line, formula in uncomputed:
        row = rows.setdefault(int(line), [])
        _put(row, places[column_index(letters)], Formula(f"={unescape(formula.decode())}"))
    if uncomputed:
        cell = b"".join(uncomputed[0][:2]).decode()
        file.note("formulas such as {}!{} have no stored value, and are kept as text.", name, cell)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges:
        left = places.get(column)
        if left is not None and left < len(first := rows.get(top + 1, [])):
            for line in filter(rows.__contains__, range(top + 2, min(bottom + 1, len(grid)) + 1)):
                _put(rows[line], left, first[left])
    if not file.visible_only:
        return _Sheet(sorted(rows.items()))
    columns = {places[one] for one in hidden_columns(xml) if one in places}
    return _Sheet(sorted(rows.items()), hidden_rows(xml), columns)


def _column_places(file: File, name: str, xml: bytes) -> dict[int, int]:
    """Say where to read each filled column. The reader makes room for all the empty cells too."""
    columns, height = filled_columns(xml), last_filled_row(xml)
    if height * len(columns) > MAX_CELLS:
        raise InputError(f"{file}: {name!r} spans over {MAX_CELLS:,} cells. Save it as CSV.")
    if not columns or height * (columns[-1] + 1 - len(columns)) <= _MOST_SPARE_CELLS:
        return {column: column for column in columns}
    last = column_letters(columns[-1]).decode()
    file.note("{!r} has cells as far out as column {}, so empty columns do not count.", name, last)
    return {column: place for place, column in enumerate(columns)}


def _put(row: Row, index: int, value: object) -> None:
    row += [None] * (index + 1 - len(row))
    row[index] = value


def _cell(value: Any) -> Any:
    """A workbook stores every number as a float."""
    return (
        int(value) if type(value) is float and value.is_integer() and abs(value) < 1e15 else value
    )
