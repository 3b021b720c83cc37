"""Write a corrected copy of a file, which differs from it only in the corrections."""

from __future__ import annotations

import re
from pathlib import Path

from poj.corpus.files import File
from poj.corpus.formats import DOCUMENT_SUFFIXES, SUBTITLE_SUFFIXES, format_suffix
from poj.corpus.lines import exact_text, file_lines
from poj.corpus.sources import Source
from poj.corpus.subtitles import Rewrite, Subtitles
from poj.corpus.writing import writing_text

_LINE_END = re.compile(r"(\r\n?|\n|\x1a+\Z)")  # DOS programs end a file with Ctrl-Z.
_BYTE_ORDER_MARK = "\ufeff"


def file_to_copy(source: Source, target: Path) -> File | None:
    """Return the input if it is one file of plain text, or of subtitles in `target`'s format."""
    match source.files:
        case [File() as file] if file.is_on_disk:
            if file.suffix in SUBTITLE_SUFFIXES:
                return file if file.suffix == format_suffix(target) else None
            if file.suffix not in DOCUMENT_SUFFIXES and not next(source.parts()).columns:
                return file
    return None


def write_copy(file: File, target: Path, rewrite: Rewrite) -> None:
    """Write what `rewrite` makes of the file's texts, with its encoding and its line ends."""
    if file.suffix in SUBTITLE_SUFFIXES:
        lines = Subtitles(file).rewritten(rewrite, file.suffix).split("\n")[:-1]
    else:
        lines = list(rewrite(list(file_lines(file))))
    text, encoding = exact_text(file)
    pieces = _LINE_END.split(text)
    for number, line in enumerate(lines):
        if line != (old := pieces[2 * number]).replace(_BYTE_ORDER_MARK, ""):
            pieces[2 * number] = _BYTE_ORDER_MARK * old.startswith(_BYTE_ORDER_MARK) + line
    text = "".join(pieces)
    try:
        text.encode(encoding)
    except UnicodeEncodeError as error:
        file.note("its copy is in UTF-8, since {} has no {}.", encoding, text[error.start])
        encoding = "utf-8"
    with writing_text(target, encoding) as stream:
        stream.write(text)
