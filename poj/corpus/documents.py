"""The lines of Word documents, web pages and subtitles, without their markup."""

from __future__ import annotations

import html
import io
import re

from poj.corpus.files import File, office_archive
from poj.corpus.lines import file_lines
from poj.errors import InputError

# Pe̍h-ōe-jī's ⁿ is often typed as a raised n, which as a plain letter would change the syllable.
_RAISED_N = r"<sup>((?:<\w+>)*)[nN]((?:</\w+>)*)</sup>"
_FOOTNOTE_LINK = r'<a href="#(?:foot|end)note-[^>]*>[^<]*</a>'
# Word saves a guide as a <w:ruby> or as a field: EQ \* jc2 \o\ad(\s\up 11(tiān),電).
_AROUND_A_BASE = rb"(?s)<w:ruby>(?:(?!<w:ruby>).)*?<w:rubyBase>|</w:rubyBase>\s*</w:ruby>"
_FIELD = rb'(?s)<w:fldChar [^>]*"begin"/>(?:(?!<w:fldChar).)*+<w:fldChar [^>]*"end"/>'
_GUIDE_CODE = rb"(?s)\s*EQ [^(]*\(\\s\\up ?\d+\([^()]*\)[,;](.*)\)\s*"


def document_lines(file: File) -> list[str]:
    """Return a line for each paragraph, table cell or subtitle."""
    if file.suffix == ".docx":
        return _page_lines(_word_as_html(file))
    lines = list(file_lines(file))
    if not any(map(str.strip, lines)):
        return []
    return _cues(file, lines) if file.suffix in (".srt", ".vtt") else _page_lines("\n".join(lines))


def _word_as_html(file: File) -> str:
    from zipfile import ZipFile

    import mammoth

    copy = io.BytesIO()
    with office_archive(file, "Word document") as archive:
        with ZipFile(copy, "w") as plain:
            for name in archive.namelist():
                if name.endswith((".xml", ".rels")):
                    plain.writestr(name, _without_guides(archive.read(name)))
        converted = mammoth.convert_to_html(copy, convert_image=lambda _: [])
    return re.sub(_FOOTNOTE_LINK, "", converted.value)


def _without_guides(xml: bytes) -> bytes:
    """Leave only the characters under phonetic guides (ruby), which mammoth would drop too."""

    def base_of(field: re.Match[bytes]) -> bytes:
        guide = re.fullmatch(_GUIDE_CODE, re.sub(rb"<[^<>]*>", b"", field[0]))
        return b'<w:t xml:space="preserve">%s</w:t>' % guide[1] if guide else field[0]

    return re.sub(_FIELD, base_of, re.sub(_AROUND_A_BASE, b"", xml))


def _page_lines(page: str) -> list[str]:
    from inscriptis import get_text
    from inscriptis.css_profiles import STRICT_CSS_PROFILE as BROWSER
    from inscriptis.model.config import ParserConfig
    from inscriptis.model.tag import CustomHtmlTagHandlerMapping

    # Lists and tables are plain blocks here: bullets, numbers and padding are not the text.
    blocks = dict.fromkeys(["table", "tr", "td", "th", "ul", "ol", "li", "dt", "dd"], BROWSER["p"])
    hidden = dict.fromkeys(["rt", "rp", "template", "noscript"], BROWSER["script"])
    plain = dict.fromkeys(blocks, lambda *_: None)
    config = ParserConfig(
        css=BROWSER | blocks | hidden,
        custom_html_tag_handler_mapping=CustomHtmlTagHandlerMapping(plain, plain),
    )
    text = get_text(re.sub(_RAISED_N, r"\1ⁿ\2", page), config)
    return [line.strip() for line in text.split("\n") if line.strip()]


def _cues(file: File, lines: list[str]) -> list[str]:
    import webvtt

    start = next(index for index, line in enumerate(lines) if line.strip())
    try:
        cues = webvtt.from_buffer(lines[start:], format=file.suffix[1:]).captions
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError) as error:
        raise InputError(
            f"{file} cannot be read as subtitles ({error}). Save it again as SRT or WebVTT."
        ) from error
    if skipped := sum("-->" in line for line in lines) - len(cues):
        file.note("left out {:,} of its subtitles, for a bad time or no text.", skipped)
    # Braces hold placement codes, such as {\an8}.
    return [" ".join(html.unescape(re.sub(r"{\\[^{}]*}", "", cue.text)).split()) for cue in cues]
