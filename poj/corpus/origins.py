"""Say where a text came from, when several files or sheets are read as one."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

# The last columns of stacked tables. A name that the user's table has too is numbered.
_ORIGINS = re.compile(r"(?m)(?:^(file(?:_\d+)?)\n)?(?:^(sheet(?:_\d+)?)\n)?^(row(?:_\d+)?)\Z")


def origin_columns(columns: Mapping[str, Sequence[Any]]) -> list[str]:
    """Name the columns that stacking added: `file`, `sheet` or both, and then `row`.

    A user's own columns may have those names, but do not count each file's rows from 1.
    """
    found = _ORIGINS.search("\n".join(list(columns)[-3:]))
    names = list(filter(None, found.groups())) if found else []
    while len(names) > 1:
        *sources, rows = (columns[name] for name in names)
        runs = [len(list(run)) for _, run in groupby(zip(*sources, strict=True))]
        is_counted = list(rows) == [row for size in runs for row in range(1, size + 1)]
        if is_counted and len(runs) > 1:
            return names
        names = names[1:]
    return []


def relative_paths(paths: Iterable[Path]) -> dict[str, Path]:
    """Give each file's path from the folder that holds them all, under the name it was read by."""
    # Unlike `resolve`, this leaves links the names that the user gave them.
    whole = {str(path): Path(os.path.normpath(path.absolute())) for path in paths}
    folders = [path if path.is_dir() else path.parent for path in whole.values()]
    root = os.path.commonpath(folders or [Path()])
    return {name: path.relative_to(root) for name, path in whole.items()}


def subfolder(relative: Path) -> str | None:
    """Return what `--by folder` groups a file under."""
    return relative.parts[0] if len(relative.parts) > 1 else None
