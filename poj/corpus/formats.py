"""Which format a file's name or first bytes stand for, and what to do about those poj lacks."""

from __future__ import annotations

from pathlib import Path

TEXT_SUFFIXES = (".txt", ".text", ".md", "")
SUBTITLE_SUFFIXES = (".srt", ".vtt")
DOCUMENT_SUFFIXES = (".docx", ".html", ".htm", ".xhtml", *SUBTITLE_SUFFIXES)
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", *JSON_SUFFIXES, *WORKBOOK_SUFFIXES)

_AS_TEXT = "Save it as .docx, or as plain text in UTF-8."
_AS_TABLE = "Save it as .xlsx or CSV."
_UNPACK = "Unpack it, and give what is inside."
_OTHERS = {
    ".pdf": ("a PDF file", "Export its text from a PDF reader, and save that as .txt in UTF-8."),
    ".rtf": ("an RTF document", _AS_TEXT),
    ".doc": ("a Word 97-2003 document (.doc)", _AS_TEXT),
    ".odt": ("an OpenDocument text (.odt)", _AS_TEXT),
    ".pages": ("a Pages document", _AS_TEXT),
    ".epub": ("an EPUB book", _AS_TEXT),
    ".ppt .pptx .odp": ("a presentation", _AS_TEXT),
    ".mht .mhtml .webarchive": ("a web archive", "Save the page as HTML."),
    ".xml .eaf .tmx": ("an XML file", "Export its text as .txt or CSV."),
    ".ass .ssa .sbv .ttml": ("a kind of subtitles", "Save it as SRT or WebVTT."),
    ".xls .xlsb": ("a binary Excel workbook (.xls or .xlsb)", _AS_TABLE),
    ".ods": ("an OpenDocument spreadsheet (.ods)", _AS_TABLE),
    ".numbers": ("a Numbers spreadsheet", _AS_TABLE),
    ".parquet .feather .arrow": ("a Parquet or Arrow table", _AS_TABLE),
    ".sqlite .db .sav .dta .rds .pkl": ("a database or a saved data frame", _AS_TABLE),
    ".zip .7z .rar .tar .tgz .bz2 .xz .zst": ("an archive", _UNPACK),
    ".png .jpg .jpeg .gif .tif .tiff .heic .svg": ("a picture", "Give the text that it shows."),
    ".mp3 .wav .m4a .flac .mp4 .mov": ("a recording", "Give its transcript."),
}
_BY_SUFFIX = {suffix: other for suffixes, other in _OTHERS.items() for suffix in suffixes.split()}
_BY_SIGNATURE = {
    b"%PDF-": _BY_SUFFIX[".pdf"],
    b"{\\rtf": _BY_SUFFIX[".rtf"],
    b"\xd0\xcf\x11\xe0": ("a binary Word or Excel file (.doc or .xls)", "Save it as docx or xlsx."),
    b"PK\x03\x04": ("a zip archive, as .xlsx and .docx are", "Give it by a name with its suffix."),
    b"\x1f\x8b": ("gzip data", "Give it by a name that ends in .gz."),
}


def format_suffix(path: Path) -> str:
    """Return the suffix that names the format: `.csv` for `Reviews.CSV.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def is_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def can_be_plain_text(path: Path) -> bool:
    """Say whether a name leaves room for plain lines, as `out.txt` and `out.tok` do."""
    return format_suffix(path) not in (*_BY_SUFFIX, *DOCUMENT_SUFFIXES, *TABLE_SUFFIXES, ".npy")


def refusal(path: Path, start: bytes) -> str | None:
    """Name a format that poj does not read, with the remedy. Return None for any other."""
    signed = (other for signature, other in _BY_SIGNATURE.items() if start.startswith(signature))
    found = _BY_SUFFIX.get(format_suffix(path)) or next(signed, None)
    return found and f"is {found[0]}, which poj cannot read as text. {found[1]}"
