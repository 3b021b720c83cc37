"""The maps of two models, side by side and in one layout."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from poj._utils.arrays import unit_rows
from poj._utils.display import Records
from poj._utils.storage import StrPath
from poj.errors import InputError
from poj.inspect.figures import draw_picture, save_figure
from poj.inspect.maps import PAGE_SCRIPTS, WordMap, map_format, word_map
from poj.inspect.pages import PAGE_FORMATS, render_page, write_page
from poj.inspect.projection import Projection, project, require_projection
from poj.orthography import System
from poj.vectors import Vectors
from poj.vectors.glosses import GlossLanguage


class PairedMaps:
    """`maps` holds each model's map by its name. A word used alike has the same place in both."""

    def __init__(self, maps: Mapping[str, WordMap]) -> None:
        self.maps = dict(maps)

    def _repr_html_(self) -> str:
        frames = "".join(one._repr_html_() for one in self.maps.values())
        return f'<div style="display:flex">{frames}</div>'

    def save(self, path: StrPath) -> None:
        """Write an HTML, SVG, PNG or PDF file, as the suffix of `path` says."""
        if map_format(path) in PAGE_FORMATS:
            pages = {one.title: one.to_html() for one in self.maps.values()}
            # The frames inherit this page's policy, so it has to allow their scripts.
            title = " and ".join(self.maps)
            page = render_page("paired-maps.html", PAGE_SCRIPTS, title=title, pages=pages)
            write_page(path, page)
        else:
            save_figure(self._draw, path)

    def _draw(self) -> Any:
        figure = None
        for one in self.maps.values():
            figure = draw_picture(one.marks(), one.title, one.caption, beside=figure)
        return figure


def paired_maps(
    words: str | Iterable[str],
    models: Mapping[str, Vectors],
    *,
    neighbors: int = 10,
    top: int = 150,
    method: Projection = "tsne",
    seed: int = 0,
    to: System = "tailo",
    gloss: GlossLanguage | None = None,
) -> PairedMaps:
    """Map the same words in two models, after aligning them.

    Args:
        words: the words to map, each with its neighbours. With none, the commonest words.
        models: two sets of vectors, each under the name to show.
        neighbors: how many neighbours to add for each word.
        top: how many common words to show, without `words`.
        method: "tsne" keeps close words together, and "pca" the larger distances.
        seed: the same seed gives the same layout.
        to: the system that the labels are written in.
        gloss: "english" or "mandarin" adds a guess at each word's meaning to its label.
    """
    require_projection(method)
    if len(models) != 2:
        raise InputError(f"A map compares two models, not {len(models)}.")
    listed = [words] if isinstance(words, str) else list(words)
    widest = max(models.values(), key=lambda one: one.dimensions)
    maps, directions = {}, []
    for name, vectors in models.items():
        maps[name] = drawn = word_map(
            listed, vectors, neighbors=neighbors, top=top, method="pca", to=to, gloss=gloss
        )
        drawn.name, drawn.method = name, method
        aligned = vectors if vectors is widest else vectors.align(widest)
        directions.append(unit_rows(aligned.lookup([point.word for point in drawn.points])[0]))
    places = iter(project(np.vstack(directions), method, seed).tolist())
    for drawn in maps.values():
        moved = zip(drawn.points, places, strict=False)
        drawn.points = Records(point._replace(x=x, y=y) for point, (x, y) in moved)
    return PairedMaps(maps)
