"""Fonts draw the eighth tone of i much like its dot, so pages lengthen the stroke."""

from __future__ import annotations

from html import escape

# The stroke is placed for these fonts, which also have every tone mark.
FONTS = '"DejaVu Sans Condensed", "DejaVu Sans", "Segoe UI", "Helvetica Neue", "Noto Sans"'
EIGHTH_TONE_STYLE = (
    ".eighth { padding-top: .2em; print-color-adjust: exact; "
    "background: linear-gradient(currentColor 0 0) left 50% bottom .86em / .1em .44em no-repeat; }"
)


def legible_html(text: str) -> str:
    """Escape a text, and mark each i of the eighth tone for `EIGHTH_TONE_STYLE`."""
    return escape(text).replace("i\u030d", '<span class="eighth">i\u030d</span>')
