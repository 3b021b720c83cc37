"""The texts that an index holds, with the other columns of their table."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from poj._utils.texts import each_text, each_value, is_missing
from poj.errors import InputError

_FILE = "texts.json"


class Collection(NamedTuple):
    texts: list[str]
    columns: dict[str, list[Any]]

    def cells(self, index: int) -> dict[str, Any]:
        return {name: values[index] for name, values in self.columns.items()}

    def write(self, folder: Path) -> None:
        """A cell that JSON has no type for, such as a date, is written as text."""
        text = json.dumps(self._asdict(), ensure_ascii=False, default=_plain)
        # Escaped, two lone surrogates would come back as one character and shift the passages.
        (folder / _FILE).write_bytes(text.encode("utf-8", "surrogatepass"))

    @classmethod
    def read(cls, folder: Path) -> Collection:
        return cls(**json.loads((folder / _FILE).read_bytes()))


def collect(source: Any, text_column: str | None) -> Collection:
    """Take texts in memory, a data frame, a `Table`, a `Source` or a path."""
    from poj.corpus import Source, Table
    from poj.corpus.parts import distinct

    if isinstance(source, str | os.PathLike):
        source = Source(source, text_column=text_column)
    if isinstance(source, Source):
        source = source.table()
    if isinstance(source, Table):
        columns = {
            name: [row[place] for row in source.rows]
            for place, name in enumerate(distinct(source.columns))
            if place != source.text_index
        }
        return Collection(source.texts, columns)
    if hasattr(source, "columns"):
        return _from_frame(source, text_column or "text")
    values = list(each_value(source, "texts"))
    if values and isinstance(values[0], os.PathLike):
        return collect(Source(values, text_column=text_column), None)
    return Collection(list(each_text(values)), {})


def _from_frame(frame: Any, text_column: str) -> Collection:
    names = list(frame.columns)
    if text_column not in names:
        raise InputError(
            f"The table has no column {text_column!r}. "
            f"Give `text_column`, one of: {', '.join(map(str, names))}."
        )
    columns = {
        str(name): [None if is_missing(cell) else cell for cell in frame[name]]
        for name in names
        if name != text_column
    }
    return Collection(list(each_text(frame[text_column])), columns)


def _plain(cell: Any) -> Any:
    return cell.tolist() if hasattr(cell, "tolist") else str(cell)
