"""Draw a map as PNG, SVG or PDF, with labels that never overlap. Lengths are in points."""

from __future__ import annotations

import logging
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np

from poj._utils.storage import StrPath, replacing
from poj.errors import InputError
from poj.inspect.fonts import FONT_ADVICE, choose_fonts

Mark = Mapping[str, Any]

PICTURE_FORMATS = (".svg", ".png", ".pdf")

_FONT_SIZE = 10
_LABEL_HEIGHT = 15
_DOT_RADIUS = 3
_RING = 7
_ROOM_PER_WORD = 5500
_SMALLEST_WIDTH = 560
_ASPECT = 1.45
_PANEL_SPACING = 1.4
_MEASURING_DPI = 288
# Beside the dot first, then above and below it, then the directions between.
_ANGLES = np.radians([0, 180, 90, 270, 30, 150, 330, 210, 60, 120, 300, 240])
# Glyphs are saved as outlines, so that an SVG looks the same where the font is lacking.
_STYLE = {"svg.fonttype": "path", "svg.hashsalt": "poj", "text.parse_math": False}

logger = logging.getLogger("poj")


def save_figure(draw: Callable[[], Any], path: StrPath) -> None:
    """Draw a Matplotlib figure in poj's style, and save it as the suffix says."""
    from matplotlib import style

    with style.context(["default", _STYLE]), replacing(path) as staged:
        figure = draw()
        dpi = min(200, 4000 / figure.get_figwidth())
        figure.savefig(staged, dpi=dpi, bbox_inches="tight", pad_inches=0.25)


def draw_picture(marks: Sequence[Mark], title: str, caption: str, beside: Any = None) -> Any:
    """Return a new figure, or the figure `beside` with this map to the right of its own."""
    from matplotlib.backends.backend_agg import RendererAgg
    from matplotlib.figure import Figure

    families, labels = _labels(marks, title + caption.replace("\n", ""))
    width = max(_SMALLEST_WIDTH, (len(marks) * _ROOM_PER_WORD * _ASPECT) ** 0.5)
    figure = beside or Figure(figsize=(width / 72, width / _ASPECT / 72), dpi=_MEASURING_DPI)
    size = figure.get_size_inches() * 72
    left = _PANEL_SPACING * len(figure.axes)
    axes: Any = figure.add_axes((left, 0, 1, 1), xlim=(0, size[0]), ylim=(0, size[1]))
    if beside:
        axes.axvline(size[0] * (1 - _PANEL_SPACING) / 2, color="#bbbbbb", lw=0.8, clip_on=False)
    axes.set_axis_off()
    font = {"family": families, "size": _FONT_SIZE, "ha": "center", "va": "baseline"}
    texts = [
        axes.text(0, 0, label, color=mark["colour"], weight=700 if mark["chosen"] else 400, **font)
        for mark, label in zip(marks, labels, strict=True)
    ]
    dots = np.array([(mark["x"], 1 - mark["y"]) for mark in marks]) * size
    # Without a renderer to share, each text would keep one as large as the whole picture.
    ruler = RendererAgg(1, 1, _MEASURING_DPI)  # type: ignore[no-untyped-call]
    centres = _draw_labels(axes, texts, dots, ruler)
    areas = [42 if mark["chosen"] else 14 for mark in marks]
    axes.scatter(*dots.T, s=areas, c=[mark["colour"] for mark in marks], lw=0, clip_on=False)
    heights = np.append(dots[:, 1], centres[:, 1])
    heading = {"family": families, "ha": "center"}
    top = max(heights.max(), size[1]) + 26
    texts.append(axes.text(size[0] / 2, top, title, size=15, **heading))
    _lengthen_eighth_tones(axes, texts, ruler)
    bottom = min(heights.min(), 0) - 24
    axes.text(size[0] / 2, bottom, caption, size=9, color="#555555", va="top", **heading)
    return figure


def _lengthen_eighth_tones(axes: Any, texts: Sequence[Any], ruler: Any) -> None:
    """Fonts draw the eighth tone of i much like its dot, so a longer stroke goes over it."""

    def width(part: str, text: Any) -> float:
        pixels = ruler.get_text_width_height_descent(part, text.get_fontproperties(), False)[0]
        return float(pixels * 72 / _MEASURING_DPI)

    for text in texts:
        label, (centre, baseline), em = text.get_text(), text.get_position(), text.get_size()
        for found in re.finditer("i(?=\u030d)", label):
            x = centre - width(label, text) / 2 + width(label[: found.end()], text)
            ends = baseline + em * np.array([0.66, 1.08])
            axes.vlines(x - width("i", text) / 2, *ends, text.get_color(), lw=em / 9, clip_on=False)


def _draw_labels(axes: Any, texts: Sequence[Any], dots: Any, ruler: Any) -> Any:
    widths = [text.get_window_extent(ruler).width * 72 / _MEASURING_DPI for text in texts]
    halves = np.array([(width + 5, _LABEL_HEIGHT) for width in widths]) / 2
    centres = place_labels(dots, halves)
    for text, dot, centre, half in zip(texts, dots, centres, halves, strict=True):
        text.set_position(centre - (0, _FONT_SIZE * 0.35))
        edge = dot.clip(centre - half, centre + half)
        if np.hypot(*(edge - dot)) > _RING:
            line = zip(dot, edge, strict=True)
            axes.plot(*line, color=text.get_color(), lw=0.5, alpha=0.45, clip_on=False)
    return centres


def _labels(marks: Sequence[Mark], heading: str) -> tuple[list[str], list[str]]:
    words = [mark["reading"] for mark in marks]
    others = (mark["han"] + mark["gloss"] for mark in marks)
    families, missing = choose_fonts([heading, *words, *others])
    if undrawable := [word for word in words if missing & set(word)]:
        raise InputError(f"No installed font can draw {undrawable[0]}. {FONT_ADVICE}")
    forms = ["" if missing & set(mark["han"]) else mark["han"] for mark in marks]
    if lost := sum(form != mark["han"] for form, mark in zip(forms, marks, strict=True)):
        message = "Left out the Han form of %d of %d words, as no installed font has it. %s"
        logger.warning(message, lost, len(marks), FONT_ADVICE)
    notes = ["(composed)" if mark["composed"] else "" for mark in marks]
    glosses = ["" if missing & set(mark["gloss"]) else mark["gloss"] for mark in marks]
    parts = zip(words, forms, (gloss and f"‘{gloss}’" for gloss in glosses), notes, strict=True)
    return families, [" ".join(filter(None, label)) for label in parts]


def place_labels(dots: Any, halves: Any) -> Any:
    """Give each label, in order, the centre nearest its dot at which it covers nothing.

    `halves` holds half of each label's width and height.
    """
    centres = np.vstack([dots, dots])
    extents = np.vstack([np.full_like(dots, _DOT_RADIUS), halves])
    directions = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
    sides = directions / np.abs(directions).max(axis=1, keepdims=True)
    for taken, (dot, half) in enumerate(zip(dots, halves, strict=True), len(dots)):
        for gap in count(_DOT_RADIUS + 1, _RING):
            tries = dot + sides * half + directions * gap
            # Two boxes are apart if, on either axis, their centres are further than their halves.
            apart = np.abs(tries[:, None] - centres[:taken]) >= extents[:taken] + half
            if (free := apart.any(axis=2).all(axis=1)).any():
                centres[taken] = tries[free.argmax()]
                break
    return centres[len(dots) :]
