"""The lines of Word documents, web pages and subtitles, without their markup."""

from __future__ import annotations

import re

from poj.corpus.files import File
from poj.corpus.formats import SUBTITLE_SUFFIXES


def document_lines(file: File) -> list[str]:
    """Return a line for each paragraph, table cell or subtitle."""
    if file.suffix in SUBTITLE_SUFFIXES:
        from poj.corpus.subtitles import Subtitles

        return Subtitles(file).texts()
    if file.suffix == ".docx":
        from poj.corpus.docx import docx_lines

        lines = docx_lines(file)
    else:
        from poj.corpus.web_pages import page_lines

        lines = page_lines(file)
    return [re.sub(r"[ \t\r\f]+", " ", line) for line in map(str.strip, lines) if line]
