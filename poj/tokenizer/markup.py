"""Find the tags, code, links and addresses in a text, which would break if they were respelt."""

import re

from poj._utils.privacy import address_spans
from poj.orthography.scan import HAN
from poj.orthography.tags import FILE_NAME, LINK_TARGET

# A title may stand in angle brackets too, so a tag is one plain word or has an attribute.
_MARKUP = re.compile(
    rf"""
      </?[a-z][a-z0-9]*+/?> | <[A-Za-z][^<>=\n]*+=[^<>\n]*+>  # <a title="台灣">
    | &\#?[0-9A-Za-z]{{2,8}};                                 # &amp;
    | !(?=\[[^\[\]\n]*+]\() | \({LINK_TARGET}                 # ![地圖](台灣.png), but for its text
    | `[^`\n]++` | {FILE_NAME.pattern}
    | (?:https?://|www\.)(?:[!-;=?-~À-ɏ\u0300-\u036f]|(?<=[/=\#])[{HAN}]++)++
    """,
    re.VERBOSE,
)


def markup_spans(text: str) -> list[tuple[int, int]]:
    """Return where each starts and ends, in order. Those that overlap are merged.

    >>> markup_spans("看[地圖](台灣.html)，寄去a@台灣.tw")
    [(5, 14), (17, 24)]
    """
    spans: list[tuple[int, int]] = []
    for start, end in sorted([*map(re.Match.span, _MARKUP.finditer(text)), *address_spans(text)]):
        if spans and start < spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans
