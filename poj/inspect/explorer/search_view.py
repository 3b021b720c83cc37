"""The explorer's answer to a search, in plain values."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from poj.corpus.origins import origin_columns
from poj.errors import InputError
from poj.inspect.explorer.text_view import LONGEST_TEXT
from poj.search import Index
from poj.search.index import Result

LONGEST_SEARCH = 1000
_RESULTS = 20
_COLUMNS, _LONGEST_CELL = 12, 60
_ID = re.compile(r"(?i)(.*[ _-])?id|no\.?|.*[編序]號")


def search(index: Index, places: Sequence[str], query: str) -> dict[str, Any]:
    if not any(map(str.isalnum, query)):
        raise InputError("Type what to look for first.")
    if len(query) > LONGEST_SEARCH:
        raise InputError(f"A search takes up to {LONGEST_SEARCH:,} characters.")
    if not (results := index.search(query, _RESULTS)):
        raise InputError("Nothing matches: neither the model nor the texts have these words.")
    in_place = {*_origins(index), _id_column(index)}
    return {"results": [_hit(one, places[one.index], in_place) for one in results]}


def _hit(result: Result, place: str, in_place: set[str | None]) -> dict[str, Any]:
    """`whole` is what the Text view is given. It takes a longer text from the passage on."""
    is_cut = len(result.text) > LONGEST_TEXT
    start = result.text.find(result.passage) if is_cut else 0
    cells = (_cell(name, cell) for name, cell in result.columns.items() if name not in in_place)
    return {
        "text": result.passage,
        "score": result.score,
        "place": place,
        "is_part": result.passage != result.text.strip(),
        "whole": result.text[start : start + LONGEST_TEXT],
        "is_cut": is_cut,
        "cells": list(filter(None, cells))[:_COLUMNS],
    }


def places_of(index: Index) -> list[str]:
    """Name each text by its row, with its file, sheet and id where it has them."""
    places = [f"No. {row:,}" for row in range(1, len(index) + 1)]
    if origins := _origins(index):
        rows = zip(*(index.columns[name] for name in origins), strict=True)
        places = [
            f"{name}{''.join(f'[{one}]' for one in sheet if one is not None)}:{row}"
            for name, *sheet, row in rows
        ]
    if column := _id_column(index):
        ids = (_cell(column, cell) for cell in index.columns[column])
        places = [" · ".join(filter(None, pair)) for pair in zip(places, ids, strict=True)]
    return places


@lru_cache(maxsize=1)
def _origins(index: Index) -> list[str]:
    return origin_columns(index.columns)


def _id_column(index: Index) -> str | None:
    return next(filter(_ID.fullmatch, index.columns), None)


def _cell(name: str, cell: Any) -> str:
    text = "" if cell is None else str(cell).strip()
    return text and f"{name}: {text[:_LONGEST_CELL]}{'…' * (len(text) > _LONGEST_CELL)}"
