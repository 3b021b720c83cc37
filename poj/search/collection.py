"""The texts that an index holds, with the other columns of their table."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from poj._utils.json_format import json_text

if TYPE_CHECKING:
    from poj.corpus.parts import Table

_FILE = "texts.json"


class Collection(NamedTuple):
    texts: list[str]
    columns: dict[str, list[Any]]

    def cells(self, index: int) -> dict[str, Any]:
        return {name: values[index] for name, values in self.columns.items()}

    def table(self) -> Table:
        from poj.corpus.parts import Table

        rows = list(map(list, zip(self.texts, *self.columns.values(), strict=True)))
        return Table(["text", *self.columns], rows, 0, self.texts)

    def write(self, folder: Path) -> None:
        text = json_text(self._asdict())
        # Escaped, two lone surrogates would come back as one character and shift the passages.
        (folder / _FILE).write_bytes(text.encode("utf-8", "surrogatepass"))

    @classmethod
    def read(cls, folder: Path) -> Collection:
        return cls(**json.loads((folder / _FILE).read_bytes()))


def collect(source: Any, text_column: str | None) -> Collection:
    """Take texts in memory, a data frame, a `Table`, a `Source` or a path."""
    from poj.corpus.inputs import as_table
    from poj.corpus.parts import distinct

    table = as_table(source, text_column)
    columns = {
        name: [row[place] for row in table.rows]
        for place, name in enumerate(distinct(table.columns))
        if place != table.text_index
    }
    return Collection(table.texts, columns)
