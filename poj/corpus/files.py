"""A file to read, with the user's choices about it and a way to tell them what was assumed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from poj.corpus.formats import format_suffix
from poj.errors import InputError

if TYPE_CHECKING:
    from zipfile import ZipFile

STDIN = Path("-")
MAX_UNPACKED_BYTES = 2**30
_NOTES_OF_A_KIND = 5


def warn(message: str) -> None:
    import logging

    logging.getLogger("poj").warning(message)


@dataclass(frozen=True)
class File:
    """`advance` is told how many bytes each read took. Files read together share `said`.

    With `visible_only`, a workbook's hidden rows and columns are emptied, but for the text's
    column and the header.
    """

    path: Path
    encoding: str | None = None
    sheet: str | None = None
    advance: Callable[[int], object] | None = None
    said: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    visible_only: bool = False

    def __str__(self) -> str:
        return "Standard input" if self.path == STDIN else str(self.path)

    @cached_property
    def suffix(self) -> str:
        return format_suffix(self.path)

    @property
    def is_on_disk(self) -> bool:
        return self.path != STDIN and self.path.is_file()

    def error(self, line: int, cause: str) -> InputError:
        return InputError(f"{self}, line {line}: {cause}")

    def note(self, template: str, *values: object) -> None:
        """Say something once, and a kind of thing only a few times in a folder of many files."""
        message, said = f"{self}: {template.format(*values)}", self.said[template]
        if message not in said and len(said) < _NOTES_OF_A_KIND:
            said.add(message)
            is_last = len(said) == _NOTES_OF_A_KIND
            warn(message + " Further cases are not listed." * is_last)


@contextmanager
def office_archive(file: File, kind: str) -> Iterator[ZipFile]:
    """Open an xlsx or docx file, and explain whatever goes wrong while it is parsed."""
    from zipfile import ZipFile

    try:
        with ZipFile(file.path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES >> 30
                raise InputError(f"{file} unpacks to more than {limit} GB. Save it as CSV or text.")
            yield archive
    except InputError:
        raise
    except Exception as error:  # Readers pass on whatever their zip and XML parsers raise.
        raise InputError(
            f"{file} cannot be read as a {kind} ({error}). "
            f"Save it again as {file.suffix}, without a password."
        ) from error
    if file.advance:
        file.advance(file.path.stat().st_size)
