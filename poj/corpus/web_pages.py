"""The lines of a web page, as a browser shows them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from selectolax.lexbor import LexborHTMLParser

from poj.corpus.files import File
from poj.corpus.lines import page_text
from poj.corpus.superscripts import raised
from poj.corpus.wrapping import is_wrapped

# From the HTML standard's rules for rendering.
_BLOCK = re.compile(
    "address|article|aside|blockquote|body|br|button|caption|center|d[dlt]|details|dialog|dir|div|"
    "fieldset|figcaption|figure|footer|form|h[1-6r]|header|hgroup|legend|li|listing|main|menu|nav|"
    "[ou]l|optgroup|option|p|plaintext|pre|search|section|summary|table|t[dhr]|text|textarea|xmp"
)
_PREFORMATTED = ("listing", "plaintext", "pre", "textarea", "xmp")
_NOT_TEXT = re.compile(
    "datalist|head|iframe|noembed|noframes|noscript|rp|rtc?|script|style|template|title"
)
_BLOCK_STYLE = re.compile("display:(block|flex|grid|list-item|table)")
# HTML ignores the slash of XHTML's <script/>, and would take the rest of the page for its content.
_SELF_CLOSED = r"(?i)<(iframe|noscript|script|style|template|textarea|title)\b[^<>]{0,2000}/>"


class _Style(NamedTuple):
    is_raised: bool = False
    keeps_lines: bool = False


def page_lines(file: File) -> list[str]:
    """Return the text of each block, such as a paragraph or a table's cell."""
    page = LexborHTMLParser(re.sub(_SELF_CLOSED, r"<\1></\1>", page_text(file)))
    if page.css_first("frame, iframe"):
        file.note("left out its frames, which are other pages.")
    return "".join(_pieces(file, page.root)).split("\n")


def _unwrapped(text: str) -> str:
    """An editor wraps a page's source anywhere, even inside a word."""
    if "\n" not in text:
        return text
    first, *middle, last = text.split("\n")
    lines = [first.rstrip(), *map(str.strip, middle), last.lstrip()]
    rest = (" " * (not is_wrapped(above, below)) + below for above, below in pairwise(lines))
    return lines[0] + "".join(rest)


def _pieces(file: File, root: Any) -> Iterator[str]:
    # No recursion: tags that were never closed nest thousands deep.
    waiting: list[tuple[Any, _Style]] = [(root, _Style())]
    while waiting:
        node, style = waiting.pop()
        if node is None:
            yield "\n"
        elif node.is_text_node:
            text = node.text_content if style.keeps_lines else _unwrapped(node.text_content)
            yield raised(text) if style.is_raised else text
        elif node.is_element_node and not _NOT_TEXT.fullmatch(node.tag):
            css = "".join((node.attrs.get("style") or "").lower().split())
            if "display:none" in css or "hidden" in node.attrs:
                if node.text().strip():
                    file.note("left out text that the page hides.")
                continue
            if _BLOCK.fullmatch(node.tag) or _BLOCK_STYLE.search(css):
                yield "\n"
                waiting.append((None, style))
            style = _Style(
                style.is_raised or node.tag == "sup" or "vertical-align:super" in css,
                style.keeps_lines or node.tag in _PREFORMATTED or "white-space:pre" in css,
            )
            waiting += [(child, style) for child in node.iter(include_text=True)][::-1]
