"""Read a source as its sheets show it, for what stores rows where others may see them."""

from __future__ import annotations

from copy import copy
from dataclasses import replace
from typing import Any

from poj.corpus.files import File
from poj.corpus.inputs import as_source
from poj.corpus.parts import Table
from poj.corpus.sources import Source


def without_hidden_cells(source: Any, text_column: str | None = None) -> Any:
    """Open anything that `as_table` takes, so that its workbooks give only visible cells."""
    if isinstance(source, Table) or hasattr(source, "columns"):
        return source
    opened = as_source(source, text_column=text_column)
    if isinstance(opened, Source):
        opened = copy(opened)
        opened.files = [
            replace(one, visible_only=True) if isinstance(one, File) else one
            for one in opened.files
        ]
    return opened
