"""Concordances: a keyword in context (KWIC), however it is spelled."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from poj._utils.arguments import require_count
from poj._utils.batches import batched
from poj._utils.display import Records
from poj.corpus import read_parts
from poj.corpus.parts import Part, distinct
from poj.inspect.matching import Matcher, locate
from poj.tokenizer import LEMMATIZER, Tokenizer

_BATCH_CHARACTERS = 200_000
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")

logger = logging.getLogger("poj")


class Hit(NamedTuple):
    """`text` is the word as the source writes it. `line` counts lines, or rows, from 1.

    `row` holds the other columns of a table.
    """

    file: str
    line: int
    left: str
    text: str
    right: str
    row: Mapping[str, Any] = {}

    def aligned(self, width: int) -> str:
        """One line for a terminal, in which the word starts after `width` cells."""
        from rich.cells import cell_len, set_cell_size

        left = _BLANKS.sub(" ", self.left).strip()
        while cell_len(left) > width or (left and not cell_len(left[0])):
            left = left[1:]
        rest = _BLANKS.sub(" ", f"[{self.text}] {self.right}")
        rest = set_cell_size(rest, max(width + 12, cell_len(self.text) + 2))
        place = _BLANKS.sub(" ", f"{self.file}:{self.line}".removeprefix(":"))
        return f"{' ' * (width - cell_len(left))}{left} {rest}  {place}"


class Concordance(Records[Hit]):
    """Hits that print with the word in one column."""

    def __str__(self) -> str:
        from rich.cells import cell_len

        width = max((cell_len(hit.left) for hit in self), default=0)
        return "\n".join(hit.aligned(width) for hit in self)

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<tr><td>{escape(hit.file)}</td><td>{hit.line}</td><td style="text-align:right">'
            f'{escape(hit.left)}</td><th style="text-align:center">{escape(hit.text)}</th>'
            f'<td style="text-align:left">{escape(hit.right)}</td></tr>'
            for hit in self
        )
        return f"<table>{rows}</table>" if self else "<p>Not found.</p>"


class _Line(NamedTuple):
    file: str
    number: int
    text: str
    columns: Mapping[str, int]
    cells: Sequence[Any]


def find_hits(matcher: Matcher, parts: Iterable[Part], width: int = 30) -> Iterator[Hit]:
    """Stream the hits, with up to `width` characters on each side."""
    require_count("width", width, 0)
    # Small files share a batch, as the tokenizer is fast only on large ones.
    for batch in batched(_lines(parts), _BATCH_CHARACTERS, lambda line: len(line.text)):
        analysis = matcher.tokenizer.analyze([line.text for line in batch])
        for span in matcher.spans(analysis):
            row, start, end = locate(span, analysis)
            file, number, text, columns, cells = batch[row]
            left = text[max(0, start - width) : start]
            others = {name: cells[at] for name, at in columns.items() if at < len(cells)}
            yield Hit(file, number, left, text[start:end], text[end : end + width], others)


def homophone_advice(matcher: Matcher) -> str:
    note = matcher.homophone_note()
    return note and f"{note} A search by sound finds them all."


def concordance(
    word: str,
    source: Any,
    *,
    width: int = 30,
    limit: int | None = None,
    sound: bool = False,
    inside: bool = False,
    tokenizer: Tokenizer = LEMMATIZER,
    **reading: Any,
) -> Concordance:
    """Find a word or phrase in a file, folder or corpus, or in a list of texts.

    Args:
        word: in any spelling. A romanised one is taken for the commonest word that is read so,
            and a warning names the others that the texts have.
        source: where to look.
        width: how many characters of context to give on each side.
        limit: stop after this many hits.
        sound: find every word that is read the same.
        inside: look inside longer words too.
        tokenizer: what reads the texts. One that does not give lemmas searches by sound.
        reading: `text_column`, `sheet` and `encoding`.

    >>> [hit.text for hit in concordance("電影", ["Goa2 ai3 tian7-iaN2.", "這齣電影真好"])]
    ['tian7-iaN2', '電影']
    """
    require_count("limit", limit, optional=True)
    matcher = Matcher(word, tokenizer, sound, inside)
    hits = Concordance(
        islice(find_hits(matcher, read_parts(source, unwrap=True, **reading), width), limit)
    )
    if note := homophone_advice(matcher):
        logger.warning("%s", note)
    return hits


def _lines(parts: Iterable[Part]) -> Iterator[_Line]:
    for part in parts:
        number = 0
        for texts, rows in part.batches:
            names = enumerate(distinct(part.columns))
            columns = {name: at for at, name in names if at != part.text_index}
            for text, row in zip_longest(texts, rows):
                number += 1
                if text:
                    yield _Line(part.place, number, text, columns, row)
