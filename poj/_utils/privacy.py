"""Keep e-mail addresses, links and long numbers out of saved models."""

from __future__ import annotations

import re

# Each branch starts only at the edge of a run, so the search takes linear time.
_PRIVATE = re.compile(
    r"(?<![\w.+%-])[\w.+%-]+@[\w-]+(?:\.[\w-]+)+"
    r"|(?:(?<![a-z])[a-z]{3,5}://|www\.)[!-~]+"
    r"|(?<![\w.-])(?:[\w-]+\.)+(?:(?:com|net|org|edu|gov|tw)\b|[a-z]{2,}(?=/))(?:/[!-~]*)?"
    r"|[0-9０-９](?:[-－.,]?[0-9０-９]){5,}",
    re.ASCII | re.IGNORECASE,
)
# Whatever `_PRIVATE` finds has one of these, which are far quicker to look for.
_HINT = re.compile(r"[@:.0-9０-９](?:(?<=[@:.])[!-~]|[-－.,]?[0-9０-９])")


def is_private(token: str) -> bool:
    """Say whether a token holds an e-mail address, a link, or a number of six digits or more.

    >>> [is_private(one) for one in ("a.bi@example.com", "0912-345-678", "a123456789", "2024")]
    [True, True, True, False]
    """
    return _PRIVATE.search(token) is not None


def without_private(text: str) -> str:
    """Put a space in place of each e-mail address, link and long number.

    >>> without_private("看https://example.com/a?b=1就知")
    '看 就知'
    """
    return _PRIVATE.sub(" ", text) if _HINT.search(text) else text
