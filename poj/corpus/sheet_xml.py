"""What a sheet's XML says and the workbook reader does not: its extent and what it hides."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from zipfile import ZipFile

# The address of a cell that holds something. One with only a format closes its own tag.
_FILLED = rb' r="([A-Z]{1,3})(?=\d+"[^<>/]*>)'
_LAST_COLUMN = 16_384


def sheet_part(archive: ZipFile, name: str) -> str:
    """Name the member of the archive that holds a sheet."""
    from xml.etree.ElementTree import fromstring

    sheet = next(
        one
        for one in fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/*")
        if one.get("name") == name
    )
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(one.attrib["Target"] for one in links if one.get("Id") == link)
    return target[1:] if target.startswith("/") else f"xl/{target}"


def column_index(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1])) - 1


def column_letters(index: int) -> bytes:
    return (column_letters(index // 26 - 1) if index >= 26 else b"") + bytes([65 + index % 26])


def filled_columns(xml: bytes) -> list[int]:
    return sorted(map(column_index, set(re.findall(_FILLED, xml))))


def last_filled_row(xml: bytes) -> int:
    cell = max(xml.rfind(b"</c>"), xml.rfind(b":c>"))
    address = re.match(rb' r="[A-Z]*(\d+)', xml[xml.rfind(b' r="', 0, cell) :][:20])
    return int(address[1]) if address else 0


def hidden_columns(xml: bytes) -> set[int]:
    hidden: set[int] = set()
    for _, values in _hidden(xml[: xml.find(b"sheetData")], b"col", b"width"):
        hidden.update(range(int(values[b"min"]) - 1, min(int(values[b"max"]), _LAST_COLUMN)))
    return hidden


def hidden_rows(xml: bytes) -> set[int]:
    """Number them from 1. A filter hides rows in the same way."""
    return {int(values.get(b"r", place)) for place, values in _hidden(xml, b"row", b"ht")}


def _hidden(xml: bytes, name: bytes, size: bytes) -> Iterator[tuple[int, dict[bytes, bytes]]]:
    """Yield the place and attributes of each such element that is hidden or has no `size`."""
    sign = re.compile(rb"""\s(?:hidden=["'](?:1|true)|%b=["']0[.0]*)["']""" % size)
    for place, tag in enumerate(re.findall(rb"<(?:\w+:)?%b\b[^<>]*>" % name, xml), 1):
        if sign.search(tag):
            yield place, dict(re.findall(rb"""(\w+)=["']([^"']*)""", tag))


def with_columns_moved(archive: ZipFile, part: str, places: Mapping[int, int]) -> io.BytesIO:
    """Copy a workbook, with the cells of one sheet moved to other columns."""
    from zipfile import ZipFile

    moved = {column_letters(old): b' r="' + column_letters(new) for old, new in places.items()}
    copy = io.BytesIO()
    with ZipFile(copy, "w") as written:
        for name in archive.namelist():
            data = archive.read(name)
            if name == part:
                data = re.sub(_FILLED, lambda cell: moved[cell[1]], data)
            written.writestr(name, data)
    copy.seek(0)
    return copy
