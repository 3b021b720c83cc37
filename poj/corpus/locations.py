"""Work out what a path or a name stands for, and which files of a folder hold text."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from poj._utils.storage import StrPath, is_model, is_system_file
from poj.corpus.catalogue import load_catalogue
from poj.corpus.columns import Names, UnclearColumnsError
from poj.corpus.files import STDIN, File, warn
from poj.corpus.formats import DOCUMENT_SUFFIXES, TABLE_SUFFIXES, TEXT_SUFFIXES
from poj.corpus.reviews import REVIEWS_NAME
from poj.corpus.tables import open_part
from poj.errors import InputError

_ABOUT_THE_FOLDER = ("readme", "license", "licence", "copying", "changelog", "datasheet")


def locate(location: StrPath) -> Path | str:
    """Return a path that exists, or else the name of a corpus."""
    if not isinstance(location, str | os.PathLike):
        raise InputError(f"Expected a path or a corpus's name, not {type(location).__name__}.")
    name = os.fspath(location)
    with suppress(OSError, RuntimeError):  # A text passed as a path can be too long to look up.
        path = Path(name).expanduser()
        if name and (path == STDIN or path.exists()):
            return path
    if name == REVIEWS_NAME or name in load_catalogue():
        return name
    raise InputError(
        f"There is no file, folder or corpus named {name[:200]!r}. "
        "Check the path, or see `poj corpora list`."
    )


def visible_entries(folder: Path) -> list[Path]:
    """List a folder in name order, without what systems and editors leave in it."""
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder} cannot be read: {error.strerror}.") from error
    return [one for one in entries if not (one.name.startswith((".", "~$")) or is_system_file(one))]


def folder_files(folder: File, text: Names, label: Names) -> list[File]:
    """Return the text files, documents and tables under a folder, and report any others."""
    found = [
        replace(folder, path=path)
        for path in _walk(folder.path, set())
        if path.name.lower().partition(".")[0] not in _ABOUT_THE_FOLDER
    ]
    kept = {one.path for one in found if one.suffix in TEXT_SUFFIXES + DOCUMENT_SUFFIXES}
    # Beside running text, a table with no text column is an index or a word list.
    kept |= {
        one.path
        for one in found
        if one.suffix in TABLE_SUFFIXES and (not kept or _has_text_column(one, text, label))
    }
    if others := [one.path.name for one in found if one.path not in kept]:
        listing = ", ".join(others[:5]) + (f" and {len(others) - 5} more" if others[5:] else "")
        warn(f"Left out of {folder}, as neither texts nor tables with a text column: {listing}")
    if not kept:
        raise InputError(
            f"{folder} holds no .txt files, documents or tables. Name other files one by one."
        )
    return [one for one in found if one.path in kept]


def _walk(folder: Path, visited: set[Path]) -> list[Path]:
    if folder.resolve() in visited:  # A link can lead back up the tree.
        return []
    if is_model(folder):  # Its vocabulary is not running text.
        return []
    visited.add(folder.resolve())
    return [
        path
        for entry in visible_entries(folder)
        for path in (_walk(entry, visited) if entry.is_dir() else [entry])
    ]


def _has_text_column(file: File, text: Names, label: Names) -> bool:
    try:
        return bool(text.find(open_part(file, text, label).columns))
    except UnclearColumnsError:
        return False
