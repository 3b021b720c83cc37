"""Maps on which words with like meanings lie close together."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any

from poj._utils.arguments import require_count
from poj._utils.arrays import highest
from poj._utils.display import Records
from poj._utils.storage import StrPath
from poj.errors import InputError
from poj.inspect.figures import PICTURE_FORMATS, draw_picture, save_figure
from poj.inspect.pages import MAP_SCRIPTS, PAGE_FORMATS, render_page, write_page
from poj.inspect.projection import (
    PROJECTION_NAMES,
    Projection,
    choose_words,
    colours,
    place_words,
    require_projection,
)
from poj.inspect.spellings import spellings_of, variants_of
from poj.orthography.systems import ROMANISATIONS, System, require_system
from poj.vectors import Vectors, load_vectors
from poj.vectors.glosses import NOTICE, GlossLanguage, gloss_labels
from poj.vectors.syllables import reading_of

PAGE_SCRIPTS = (*MAP_SCRIPTS, "map-page.js")
_LINKS = 5
_NAMED_IN_TITLE = 6


class WordMap:
    """Shows as an interactive map in Jupyter. `points` has each word's place.

    `word_map` makes one. It places `tokens` by their `vectors`, and colours each by the closest of
    those `chosen`. `method`, `seed`, `to` and `gloss` are as in that function.
    """

    def __init__(
        self,
        vectors: Vectors,
        chosen: list[str],
        tokens: list[str],
        method: Projection,
        seed: int,
        to: System = "tailo",
        gloss: GlossLanguage | None = None,
    ) -> None:
        points, self._cosines = place_words(vectors, tokens, chosen, method, seed)
        self.points = Records(points)
        self.chosen = chosen
        self.method = method
        self.name = ""  # The model's, when two are compared.
        self._tokenizer = vectors.tokenizer
        self._to = to
        self._glosses = [""] * len(points)
        if gloss:
            named = ((point.word, point.han) for point in points)
            self._glosses = gloss_labels(named, gloss, vectors.tokenizer.joiner, k=1)

    def __repr__(self) -> str:
        return f"<WordMap: {len(self.points):,} words by {PROJECTION_NAMES[self.method]}>"

    def _reading(self, word: str) -> str:
        return reading_of(word, self._to, self._tokenizer.joiner)

    @property
    def title(self) -> str:
        return f"{self.name}: {self._subject}" if self.name else self._subject

    @property
    def _subject(self) -> str:
        if not self.chosen:
            return f"The {len(self.points):,} commonest words"
        named = ", ".join(map(self._reading, self.chosen[:_NAMED_IN_TITLE]))
        others = len(self.chosen) - _NAMED_IN_TITLE
        lead = "Around" if len(self.points) > len(self.chosen) else "A map of"
        return f"{lead} {named}" + (f" and {others} more" if others > 0 else "")

    @property
    def caption(self) -> str:
        method = PROJECTION_NAMES[self.method]
        caption = f"Words used alike lie close together. Placed by {method}; the axes mean nothing."
        if any(point.composed for point in self.points):
            caption += "\nThe model never saw a composed word, and placed it by its parts."
        return f"{caption}\n{NOTICE}" if any(self._glosses) else caption

    def marks(self) -> list[dict[str, Any]]:
        """The points as they are drawn, in plain values."""
        palette = colours(len(self.chosen) or 1)
        own = dict(zip(self.chosen, palette, strict=False))
        return [
            point._asdict()
            | {"colour": own.get(point.group, palette[0]), "chosen": point.word in own}
            | {"reading": self._reading(point.word), "gloss": gloss}
            for point, gloss in zip(self.points, self._glosses, strict=True)
        ]

    def to_html(self) -> str:
        """Return a whole page that needs no other file and no network."""
        marks = self.marks()
        for index, (mark, cosines) in enumerate(zip(marks, self._cosines, strict=True)):
            rows = [int(row) for row in highest(cosines, _LINKS + 1) if row != index]
            mark["closest"] = [[row, round(float(cosines[row]), 2)] for row in rows[:_LINKS]]
            spellings = spellings_of(mark["word"], self._tokenizer, [*ROMANISATIONS, self._to])
            mark["spellings"] = list(spellings.values())
        variants = variants_of("".join(point.han for point in self.points))
        texts = {"title": self.title, "caption": self.caption}
        return render_page("map.html", PAGE_SCRIPTS, marks=marks, variants=variants, **texts)

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="{escape(self.title)}" sandbox="allow-scripts" '
            f'style="width:100%;height:640px;border:0" srcdoc="{escape(self.to_html())}"></iframe>'
        )

    def save(self, path: StrPath) -> None:
        """Write an HTML, SVG, PNG or PDF file, as the suffix of `path` says."""
        if map_format(path) in PAGE_FORMATS:
            write_page(path, self.to_html())
        else:
            save_figure(lambda: draw_picture(self.marks(), self.title, self.caption), path)


def map_format(path: StrPath) -> str:
    if (suffix := Path(path).suffix.lower()) not in PAGE_FORMATS + PICTURE_FORMATS:
        raise InputError(f"Cannot draw a map in {path}. Name an .html, .svg, .png or .pdf file.")
    return suffix


def word_map(
    words: str | Iterable[str] = (),
    vectors: Vectors | StrPath | None = None,
    *,
    neighbors: int = 10,
    top: int = 150,
    method: Projection = "tsne",
    seed: int = 0,
    to: System = "tailo",
    gloss: GlossLanguage | None = None,
) -> WordMap:
    """Map `words`, each with its `neighbors`, or without any the `top` commonest words.

    Args:
        words: the words to map, in any spelling.
        vectors: vectors, or a model's folder. The default is the shipped ones.
        neighbors: how many to add for each word.
        top: how many common words to show, without `words`.
        method: "tsne" keeps close words together, and "pca" the larger distances.
        seed: the same seed gives the same layout.
        to: the system that the labels are written in.
        gloss: "english" or "mandarin" adds a guess at each word's meaning to its label.
    """
    require_count("neighbors", neighbors, 0)
    require_count("top", top)
    require_system(to)
    require_projection(method)
    if not isinstance(vectors, Vectors):
        vectors = load_vectors(vectors)
    listed = [words] if isinstance(words, str) else list(words)
    return WordMap(vectors, *choose_words(vectors, listed, neighbors, top), method, seed, to, gloss)
