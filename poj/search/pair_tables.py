"""Read pairs of texts, such as questions and answers, from tables."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from poj.corpus import Source
from poj.corpus.columns import TEXT, Names, UnclearColumnsError, listed
from poj.corpus.parts import Table, load_table
from poj.corpus.sources import Locations
from poj.corpus.tables import ERROR_CELLS
from poj.texts import is_missing

_QUERY = Names(
    "query",
    "query queries question questions 問題 问题",
    "q title headline 標題 标题 問",
    TEXT.scripts,
)
_TEXT = Names(
    "text", "answer answers document 答案 回答", "a text passage content body 內容 内容 答"
)


def read_pairs(
    source: Locations, query_column: str | None, text_column: str | None, **reading: Any
) -> list[tuple[str, str]]:
    """Find the two columns by their names, or else take those of a table that has only two."""
    opened = Source(source, **reading)
    try:
        return list(_pairs(opened, _QUERY.asking(query_column), _TEXT.asking(text_column)))
    except UnclearColumnsError:
        if query_column or text_column:
            raise
    return list(_pairs(opened, _QUERY.asking(1), _TEXT._replace(plain="", usual="")))


def _pairs(source: Source, query: Names, text: Names) -> Iterator[tuple[str, str]]:
    source.text, source.label = query, text
    for part in source.parts(tables=True):
        table = load_table(part)
        column = _second_column(table, text, part.name)
        for first, row in zip(table.texts, table.rows, strict=True):
            second = "" if is_missing(row[column]) else str(row[column])
            yield first, "" if second in ERROR_CELLS else second


def _second_column(table: Table, text: Names, origin: str) -> int:
    others = [place for place in range(len(table.columns)) if place != table.text_index]
    named = [place for place in text.choose(table.columns) if place in others]
    if named or (text.given is None and len(others) == 1):
        return (named or others)[0]
    raise UnclearColumnsError(
        f"{origin}: it is not clear which two columns hold the pairs. The columns are "
        f"{listed(table.columns)}. Choose them with --query-column and --text-column."
    )
