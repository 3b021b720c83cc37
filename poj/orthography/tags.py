"""Tags of HTML, BBCode and subtitles, the times of a cue, link targets and file names."""

import re
from itertools import compress

from poj.orthography.tables import HYPHENS, IN_WORD

# Titles stand in angle brackets too, so a bare tag must be a known one.
_ELEMENTS = "[abipsu]|br|div|em|font|h[1-6r]|li|[ou]l|r[pt]|ruby|span|strong|su[bp]|t[dhr]"
_ATTRIBUTE = r"""\ [\w-]{1,30}+=(?:"[^"<\n]*+"|'[^'<\n]*+'|[^\s<>]++)"""
_TIME = r"(?:\d{1,2}:)?\d\d:\d\d[,.]\d{3}"
LINK_TARGET = r"(?<=]\()[^()\n]*+\)"  # What follows the `(` of a link in Markdown.
_IS_PATH = r"(?=[./\#]|[^()\n]*[./]\w)"  # The same brackets may hold a gloss: [漢字](hàn-jī).
_TAG = re.compile(
    rf"""[<\[{{(](?:
        (?<=<) (?: /[a-z]\w*+ | (?:{_ELEMENTS})\ ?/? | [a-z]\w*+(?:{_ATTRIBUTE})++\ ?/?
                 | c(?:\.\w++)*+ | {_TIME} )>
      | (?<=\[) /?(?:[bisu]|code|color|img|quote|size|url)(?:=[^\[\]\n]*+)?]
      | (?<={{) \\[^{{}}\n]*+}}
      | (?={LINK_TARGET}) {_IS_PATH} {LINK_TARGET}
    )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_CUE_TIMES = re.compile(f"{_TIME} --> {_TIME}", re.ASCII)

_TYPES = "csv|docx?|gif|html?|jpe?g|json|md|mp[34]|odt|pdf|png|pptx?|srt|svg|txt|wav|xlsx?|zip"
_IN_NAME = IN_WORD + re.escape("_" + HYPHENS)
EXTENSION = re.compile(rf"\.(?:{_TYPES}|{_TYPES.upper()})(?![{_IN_NAME}])")
# A link or an e-mail address is one word already.
FILE_NAME = re.compile(rf"(?<![{_IN_NAME}./@])(?!//|www\.)[{_IN_NAME}./]*{EXTENSION.pattern}")


def patterns_to_seek(text: str) -> list[re.Pattern[str]]:
    """Leave out each pattern of which the text has no sign."""
    signs = "<" in text or "]" in text or "{" in text, " --> " in text, EXTENSION.search(text)
    return [*compress((_TAG, _CUE_TIMES, FILE_NAME), signs)]
