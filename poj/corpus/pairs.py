"""Read pairs of texts, such as questions and answers, from tables or from memory."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any

from poj._utils.texts import each_text, each_value
from poj.corpus.columns import TEXT, Names, UnclearColumnsError, listed
from poj.corpus.parts import Table, load_table
from poj.corpus.sources import Locations, Source, is_location
from poj.corpus.tables import cell_text
from poj.errors import InputError

TextPair = tuple[str, str]

_QUERY = Names(
    "query",
    "query queries question questions 問題 问题",
    "q title headline source src input prompt anchor sentence1 text1 標題 标题 問 提問 原文",
    TEXT.scripts,
)
_TEXT = Names(
    "text",
    "answer answers document 答案 回答",
    "a text passage content body target tgt output response reply positive sentence2 text2 "
    "translation 內容 内容 答 回覆 譯文 翻譯",
)
_NAME = re.compile(r"[\w /()（）-]{1,24}")
_FEWEST_TO_COMPARE = 5

logger = logging.getLogger("poj")


def as_pairs(source: Any) -> list[TextPair]:
    """Take a table's path, a data frame of two columns, or pairs in memory."""
    if is_location(source):
        return read_pairs(source)
    if hasattr(source, "columns"):
        source = zip(*(source[name] for name in source.columns), strict=True)
    rows = list(each_value(source, "pairs"))
    for index, pair in enumerate(rows):
        if isinstance(pair, str | dict) or not hasattr(pair, "__len__") or len(pair) != 2:
            raise InputError(f"The pair at index {index} is {repr(pair)[:60]}, not two texts.")
    return list(zip(*map(each_text, zip(*rows, strict=True)), strict=True))


def read_pairs(
    source: Locations,
    query_column: str | None = None,
    text_column: str | None = None,
    **reading: Any,
) -> list[TextPair]:
    """Find the two columns by their names, or else take those of a table that has only two."""
    opened = Source(source, **reading)
    try:
        return list(_pairs(opened, _QUERY.asking(query_column), _TEXT.asking(text_column)))
    except UnclearColumnsError:
        if query_column or text_column:
            raise
    return list(_pairs(opened, _QUERY.asking(1), _TEXT._replace(plain="", usual="")))


def _pairs(source: Source, query: Names, text: Names) -> Iterator[TextPair]:
    source.text, source.label = query, text
    for part in source.parts(tables=True):
        table = load_table(part)
        column = _second_column(table, text, part.name)
        pairs = list(zip(table.texts, (cell_text(row[column]) for row in table.rows), strict=True))
        pairs = [pair for pair in pairs if any(pair)]
        is_headless = table.columns[0] == "column 1"
        yield from _below_header(pairs, part.name) if is_headless and pairs else pairs


def _below_header(pairs: list[TextPair], origin: str) -> list[TextPair]:
    """Know a header of unknown names by its shape, and say how the first row was taken."""
    columns = list(zip(*pairs, strict=True))
    is_header = all(_NAME.fullmatch(cell) for cell in pairs[0]) and any(map(_stands_out, columns))
    if is_header:
        message = "%s: took the first row, %s, for a header. If it is a pair, add a header."
    else:
        message = "%s: took the first row, %s, for a pair. Name a header's columns query and text."
    logger.warning(message, origin, listed(list(pairs[0])))
    return pairs[is_header:]


def _stands_out(column: Sequence[str]) -> bool:
    """Whether a column's first cell is in another script than all the rest, or far shorter."""
    first, rest = column[0], list(filter(None, column[1:]))
    if len(rest) < _FEWEST_TO_COMPARE:
        return False
    is_shorter = len(first) < min(map(len, rest)) and 2 * len(first) <= median(map(len, rest))
    return is_shorter or all(cell.isascii() != first.isascii() for cell in rest)


def _second_column(table: Table, text: Names, origin: str) -> int:
    others = [place for place in range(len(table.columns)) if place != table.text_index]
    named = [place for place in text.choose(table.columns) if place in others]
    if named or (text.given is None and len(others) == 1):
        return (named or others)[0]
    raise UnclearColumnsError(
        f"{origin}: it is not clear which two columns hold the pairs. The columns are "
        f"{listed(table.columns)}. Choose them with --query-column and --text-column."
    )
