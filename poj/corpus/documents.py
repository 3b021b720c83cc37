"""The lines of Word documents, web pages and subtitles, without their markup."""

from __future__ import annotations

import html
import re

from poj.corpus.files import File, office_archive
from poj.corpus.lines import file_lines
from poj.errors import InputError

# Pe̍h-ōe-jī's ⁿ is often typed as a raised n, which as a plain letter would change the syllable.
_RAISED_N = r"<sup>((?:<\w+>)*)[nN]((?:</\w+>)*)</sup>"
_FOOTNOTE_LINK = r'<a href="#(?:foot|end)note-[^>]*>[^<]*</a>'


def document_lines(file: File) -> list[str]:
    """Return a line for each paragraph, table cell or subtitle."""
    if file.suffix == ".docx":
        return _page_lines(_word_as_html(file))
    lines = list(file_lines(file))
    if not any(map(str.strip, lines)):
        return []
    return _cues(file, lines) if file.suffix in (".srt", ".vtt") else _page_lines("\n".join(lines))


def _word_as_html(file: File) -> str:
    import mammoth

    with office_archive(file, "Word document"), file.path.open("rb") as stream:
        converted = mammoth.convert_to_html(stream, convert_image=lambda _: [])
    if any(message.message.endswith("ruby") for message in converted.messages):
        raise InputError(
            f"{file} has phonetic guides (ruby), and the characters under them would be lost. "
            "Save it as a web page (.html), or as plain text in UTF-8."
        )
    return re.sub(_FOOTNOTE_LINK, "", converted.value)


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
