"""Find installed fonts that can draw a picture's characters."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

FONT_ADVICE = (
    "Install Noto Sans CJK TC, and Hanazono for rare characters "
    "(on Debian and Ubuntu: fonts-noto-cjk and fonts-hanazono)."
)

# Matplotlib brings this one, and it has every tone mark, the dot of o͘ and ⁿ.
_LATIN = "DejaVu Sans"
_TAIWANESE_FORMS = re.compile(r"\b(TC|TW)\b|JhengHei|MingLiU")
# This font claims every character and draws each as a box.
_PLACEHOLDERS = re.compile(r"Last ?Resort")


def choose_fonts(texts: Iterable[str]) -> tuple[list[str], set[str]]:
    """Return font families to try in order, and the characters that no installed font has."""
    from matplotlib import font_manager

    families, missing = [], set("".join(texts))
    for family in [_LATIN, *_installed_families()]:
        wanted = font_manager.FontProperties(family=[family])
        font = font_manager.get_font(font_manager.findfont(wanted))
        if drawn := {character for character in missing if font.get_char_index(ord(character))}:
            families.append(family)
            missing -= drawn
        if not missing:
            break
    return families, missing


def _installed_families() -> list[str]:
    """Those with Taiwan's character forms come first, and of them the sans-serif ones."""
    from matplotlib import font_manager

    manager: Any = font_manager.fontManager
    # Matplotlib's list of fonts dates from its first run, and misses any installed since.
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError, ValueError):  # Such as bitmap and emoji fonts.
            manager.addfont(path)
    names = {
        font.name
        for font in manager.ttflist
        if font.weight in (400, "normal")
        and font.style == "normal"
        and font.stretch == "normal"
        and not _PLACEHOLDERS.search(font.name)
        and Path(font.fname).exists()
    }
    return sorted(
        names, key=lambda name: (not _TAIWANESE_FORMS.search(name), "Sans" not in name, name)
    )
