"""The lines of a Word document. Every run of text counts, whatever element holds it.

python-docx and mammoth drop fields and text boxes, and docx2python repeats moved text.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING
from xml.etree.ElementTree import XMLParser, fromstring

from poj.corpus.files import File, office_archive
from poj.corpus.lines import BLOCK_BYTES
from poj.corpus.superscripts import raised
from poj.errors import InputError

if TYPE_CHECKING:
    from zipfile import ZipFile

MAX_TAGS = 10_000_000
_SIGNS = {
    **dict.fromkeys(["br", "cr"], "\n"),
    **dict.fromkeys(["tab", "ptab"], " "),
    "noBreakHyphen": "\u2011",
    "softHyphen": "\xad",
}
# Tracked deletions and earlier formatting, phonetic guides, and the positions of tab stops.
_NOT_TEXT = {"del", "moveFrom", "rPrChange", "pPrChange", "rt", "tabs"}
_NOT_READ = {
    "header": "page headers",
    "footer": "page footers",
    "comments": "comments",
    "diagramData": "SmartArt",
    "chart": "charts",
    "aFChunk": "embedded documents",
    "oleObject": "embedded documents",
    "package": "embedded documents",
}
# A guide above or below may also be a field: EQ \* jc2 \o\ad(\s\up 11(tiān),電).
_GUIDE_CODE = r"(?is)\s*EQ [^(]*\(\\s\\(?:up|do) ?\d+\([^()]*\)[,;](.*)\)\s*"


def docx_lines(file: File) -> list[str]:
    """Return the paragraphs of the body, with its text boxes, and then those of the notes."""
    with office_archive(file, "Word document") as archive:
        body = dict(_related(archive, ""))["officeDocument"]
        others = list(_related(archive, body))
        parts = [body, *(dict(others).get(kind, "") for kind in ("footnotes", "endnotes"))]
        parts = list(filter(None, parts))
        if sum(block.count(b"<") for block in _blocks(archive, *parts)) > MAX_TAGS:
            raise InputError(f"{file} has over {MAX_TAGS:,} XML tags. Save it as plain text.")
        text = _Text(_raised_styles(archive, dict(others).get("styles")))
        for part in parts:
            parser = XMLParser(target=text)
            for block in _blocks(archive, part):
                parser.feed(block)
            parser.close()
        left_out = {_NOT_READ[kind] for kind, part in others if _is_a_loss(archive, kind, part)}
    if left_out := left_out | text.left_out:
        file.note("left out its {}.", ", ".join(sorted(left_out)))
    return [line for paragraph in text.paragraphs for line in paragraph.split("\n")]


def _related(archive: ZipFile, part: str) -> Iterator[tuple[str, str]]:
    """Yield the kind and the name of each part that this one refers to."""
    folder, name = posixpath.split(part)
    links, names = posixpath.join(folder, "_rels", f"{name}.rels"), set(archive.namelist())
    for link in fromstring(archive.read(links)) if links in names else ():
        target = posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
        if target in names:
            yield posixpath.basename(link.attrib["Type"]), target


def _blocks(archive: ZipFile, *parts: str) -> Iterator[bytes]:
    for part in parts:
        with archive.open(part) as stream:
            while block := stream.read(BLOCK_BYTES):
                yield block


def _is_a_loss(archive: ZipFile, kind: str, part: str) -> bool:
    if kind in ("header", "footer", "comments"):  # Often empty, or only a page number.
        return bool(re.search(rb"<w:t(?: [^<>]*)?>[\s\d]*+[^<]", next(_blocks(archive, part), b"")))
    return kind in _NOT_READ


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _value(attributes: dict[str, str], name: str = "val") -> str:
    return next((value for key, value in attributes.items() if _local(key) == name), "")


def _raised_styles(archive: ZipFile, part: str | None) -> set[str]:
    return {
        _value(style.attrib, "styleId")
        for style in (fromstring(archive.read(part)) if part else ())
        for alignment in style.iterfind("{*}rPr/{*}vertAlign")
        if _value(alignment.attrib) == "superscript"
    }


class _Text:
    """A target for the XML parser, which thus builds no tree."""

    def __init__(self, raised_styles: set[str]) -> None:
        self.paragraphs: list[str] = []
        self.left_out: set[str] = set()
        self._raised_styles = raised_styles
        self._is_raised = False
        self._skipped_depth = 0
        self._choice_has_text = False
        self._choice_starts: list[int] = []
        self._characters: list[str] = []
        self._field_codes: list[list[str]] = []
        self._open: list[list[str]] = [[]]  # A text box's paragraphs lie inside another.
        self._boxed: list[str] = []
        self._length = 0

    def _add(self, text: str) -> None:
        self._open[-1].append(text)
        self._length += len(text)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = _local(tag)
        self._characters.clear()
        # A text box is saved in several forms, one after another, for programs of different ages.
        is_repeat = name in ("Choice", "Fallback") and self._choice_has_text
        if self._skipped_depth or name in _NOT_TEXT or is_repeat:
            self._skipped_depth += 1
        elif name in _SIGNS:
            self._add(_SIGNS[name])
        elif name == "p":
            self._open.append([])
        elif name == "fldChar":
            self._field(_value(attributes, "fldCharType"))
        elif name == "fldSimple":
            self._field_code(_value(attributes, "instr"))
        elif name == "textpath":  # WordArt
            self._boxed += filter(None, [_value(attributes, "string")])
        elif name == "Choice":
            self._choice_starts.append(self._length)
        elif name == "sym":
            self._symbol(int(_value(attributes, "char") or "F000", 16))
        else:
            self._format(name, attributes)

    def _format(self, name: str, attributes: dict[str, str]) -> None:
        if name == "r":
            self._is_raised = False
        elif name == "rStyle":
            self._is_raised = _value(attributes) in self._raised_styles
        elif name == "vertAlign":
            self._is_raised = _value(attributes) == "superscript"
        elif name == "position":  # Font, Advanced, Raised.
            self._is_raised |= bool(re.match(r"[0.]*[1-9]", _value(attributes)))

    def _symbol(self, code: int) -> None:
        if 0x100 <= code < 0xD800:
            self._add(chr(code))
        else:  # It numbers a picture in one font.
            self.left_out.add("characters from symbol fonts")

    def _field(self, step: str) -> None:
        if step == "begin":
            self._field_codes.append([])
        elif step == "end" and self._field_codes:
            self._field_code("".join(self._field_codes.pop()))

    def _field_code(self, code: str) -> None:
        """Most fields store their result as text. An equation does not."""
        if guide := re.fullmatch(_GUIDE_CODE, code):
            self._add(guide[1])
        elif code.lstrip().upper().startswith("EQ "):
            self.left_out.add("equation fields")

    def data(self, characters: str) -> None:
        self._characters.append(characters)

    def end(self, tag: str) -> None:
        if self._skipped_depth:
            self._skipped_depth -= 1
            return
        name = _local(tag)
        if name == "t":
            text = "".join(self._characters).replace("\n", " ")
            self._add(raised(text) if self._is_raised else text)
        elif name == "instrText" and self._field_codes:
            self._field_codes[-1] += self._characters
        elif name == "p":
            self._end_paragraph()
        elif name == "Choice":
            self._choice_has_text = self._length > self._choice_starts.pop()
        elif name == "AlternateContent":
            self._choice_has_text = False

    def _end_paragraph(self) -> None:
        """Text boxes follow the paragraph that anchors them, so that they part no word of it."""
        text = "".join(self._open.pop())
        if len(self._open) > 1:
            self._boxed.append(text)
        else:
            self.paragraphs += [text, *self._boxed]
            self._boxed.clear()
