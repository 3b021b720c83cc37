"""The bundled movie reviews."""

from __future__ import annotations

from typing import Any, NamedTuple

from poj.corpus.catalogue import bundled_folder
from poj.corpus.columns import LABEL, TEXT, Names, text_indexes
from poj.corpus.files import File
from poj.corpus.parts import Table, load_table
from poj.corpus.tables import open_part
from poj.errors import InputError

REVIEWS_NAME = "movie-reviews"
_SIDES = {"+": "positive", "-": "negative", "0": "neutral"}


class Review(NamedTuple):
    """One model-written review, in Tâi-lô and in Han characters."""

    id: str
    tailo: str
    han: str
    label: str
    stars: int
    domain: str
    kind: str
    split: str


def load_reviews(split: str | None = None) -> list[Review]:
    """Return the bundled reviews: all of them, or those of one `split`, such as "train"."""
    reviews = [
        Review(**row)._replace(stars=int(row["stars"])) for row in _rows("reviews.csv", TEXT)
    ]
    splits = sorted({review.split for review in reviews})
    if split is not None and split not in splits:
        raise InputError(f"The reviews have no split {split!r}. Choose from {', '.join(splits)}.")
    return [review for review in reviews if split in (None, review.split)]


def load_review_topics() -> dict[str, list[tuple[str, str]]]:
    """Return the topics of the held-out film reviews, each with its label, by the review's id."""
    rows = _rows("topics.csv", Names("text", "", given="id"))
    return {
        row["id"]: [(one[:-1], _SIDES[one[-1]]) for one in row["topics"].split()] for row in rows
    }


def _rows(name: str, text: Names) -> list[dict[str, Any]]:
    table = load_table(
        open_part(File(bundled_folder() / REVIEWS_NAME / name, "utf-8"), text, LABEL)
    )
    return [dict(zip(table.columns, row, strict=True)) for row in table.rows]


def reviews_table(text: Names) -> Table:
    columns = list(Review._fields)
    rows = [list(map(str, review)) for review in load_reviews()]
    index = text_indexes(columns, rows, text, LABEL)[0]
    return Table(columns, rows, index, [row[index] for row in rows])
