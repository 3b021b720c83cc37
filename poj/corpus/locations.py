"""Work out what a path or a name stands for, and which files of a folder hold text."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from poj.corpus.catalogue import load_catalogue
from poj.corpus.columns import Wanted, names_text
from poj.corpus.decoding import STDIN, File, format_suffix
from poj.corpus.reviews import REVIEWS_NAME
from poj.corpus.sheets import TABLE_SUFFIXES, NoHeaderError, open_sheet
from poj.errors import InputError
from poj.storage import is_model

Location = str | os.PathLike[str]

_TEXT_SUFFIXES = (".txt", ".text", ".md", "")
_ABOUT_THE_FOLDER = ("readme", "license", "licence", "copying", "changelog", "datasheet")
_SYSTEM_FILES = ("__macosx", "thumbs.db", "desktop.ini")


def locate(location: Location) -> Path | str:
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
    return [
        entry
        for entry in entries
        if not entry.name.startswith((".", "~$")) and entry.name.lower() not in _SYSTEM_FILES
    ]


def folder_files(folder: Path, encoding: str | None, text_column: str | None) -> list[Path]:
    """Return the text files and tables under a folder, and report any others."""
    found = [
        path
        for path in _walk(folder, set())
        if path.name.lower().partition(".")[0] not in _ABOUT_THE_FOLDER
    ]
    texts = {path for path in found if format_suffix(path) in _TEXT_SUFFIXES}
    tables = {path for path in found if format_suffix(path) in TABLE_SUFFIXES}
    if texts:
        # Beside running text, a table with no text column is an index or a word list.
        tables = {path for path in tables if _has_text_column(File(path, encoding), text_column)}
    if not texts and not tables:
        raise InputError(
            f"{folder} holds no .txt files and no tables. Name files of other types one by one."
        )
    if others := [path.name for path in found if path not in texts and path not in tables]:
        _report_left_out(folder, others)
    return [path for path in found if path in texts or path in tables]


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


def _has_text_column(file: File, text_column: str | None) -> bool:
    wanted = Wanted(text_column)
    try:
        return names_text(open_sheet(file, wanted).columns, wanted)
    except NoHeaderError:
        return False


def _report_left_out(folder: Path, names: Sequence[str]) -> None:
    import logging

    listing = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if names[5:] else "")
    logging.getLogger("poj").warning(
        "Left out of %s, as neither .txt files nor tables with a text column: %s", folder, listing
    )
