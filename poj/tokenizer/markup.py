"""Find the tags and links in a text, which would break if they were respelt."""

import re

from poj.orthography.scan import HAN

# `<a title="台灣">`, the target of `[地圖](台灣.html)`, and a web address.
MARKUP = re.compile(
    r"(<[A-Za-z][^<>\n]*+>|(?<=])\([^()\n]*+\)"
    f"|(?:https?://|www\\.)(?:[!-~À-ɏ\u0300-\u036f]|(?<=[/=#])[{HAN}]++)++)"
)
