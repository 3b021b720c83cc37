"""The tags of HTML, BBCode and subtitles, and the times of a subtitle's cue."""

import re

# Titles stand in angle brackets too, so a bare tag must be a known one.
_ELEMENTS = "[abipsu]|br|div|em|font|h[1-6r]|li|[ou]l|r[pt]|ruby|span|strong|su[bp]|t[dhr]"
_ATTRIBUTE = r"""\ [\w-]{1,30}+=(?:"[^"<\n]*+"|'[^'<\n]*+'|[^\s<>]++)"""
_TIME = r"(?:\d{1,2}:)?\d\d:\d\d[,.]\d{3}"
TAG = re.compile(
    rf"""[<\[{{](?:
        (?<=<) (?: /[a-z]\w*+ | (?:{_ELEMENTS})\ ?/? | [a-z]\w*+(?:{_ATTRIBUTE})++\ ?/?
                 | c(?:\.\w++)*+ | {_TIME} )>
      | (?<=\[) /?(?:[bisu]|code|color|img|quote|size|url)(?:=[^\[\]\n]*+)?]
      | (?<={{) \\[^{{}}\n]*+}}
    )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
CUE_TIMES = re.compile(f"{_TIME} --> {_TIME}", re.ASCII)
