"""Results that show as aligned tables in a terminal and as HTML tables in Jupyter."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any, TypeVar

Record = TypeVar("Record", bound=tuple[Any, ...])
Shown = tuple[Sequence[str], Sequence[Sequence[Any]]]  # A header, and rows.


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, tuple | list):
        return " ".join(map(_cell, value))
    return "" if value is None else str(value)


def text_table(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    """Align by the width on screen, which counts Han as two cells and tone marks as none."""
    from rich.cells import cell_len

    body = list(rows)
    lines = [list(columns), *([" ".join(_cell(value).split()) for value in row] for row in body)]
    for index in range(len(columns)):
        width = max(cell_len(line[index]) for line in lines)
        is_numeric = any(isinstance(row[index], int | float) for row in body)
        for line in lines:
            padding = " " * (width - cell_len(line[index]))
            line[index] = padding + line[index] if is_numeric else line[index] + padding
    return "\n".join("  ".join(line).rstrip() for line in lines)


def html_table(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    def row_of(tag: str, values: Sequence[Any]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(_cell(one))}</{tag}>" for one in values) + "</tr>"

    body = "".join(row_of("td", row) for row in rows)
    return f"<table><thead>{row_of('th', columns)}</thead><tbody>{body}</tbody></table>"


class Records(list[Record]):
    """A list of named tuples that prints as a table."""

    def _shown(self) -> Shown:
        return getattr(self[0], "_fields", ()) if self else (), self

    def __str__(self) -> str:
        return text_table(*self._shown())

    def _repr_html_(self) -> str:
        return html_table(*self._shown())
