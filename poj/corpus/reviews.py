"""The bundled movie reviews."""

from __future__ import annotations

from typing import NamedTuple

from poj.corpus.catalogue import bundled_folder
from poj.corpus.columns import LABEL, TEXT, Names, text_indexes
from poj.corpus.files import File
from poj.corpus.parts import Table, load_table
from poj.corpus.tables import open_part
from poj.errors import InputError

REVIEWS_NAME = "movie-reviews"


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
    reviews = []
    for path in sorted((bundled_folder() / REVIEWS_NAME).glob("*.csv")):
        table = load_table(open_part(File(path, "utf-8"), TEXT, LABEL))
        for row in table.rows:
            fields = dict(zip(table.columns, row, strict=True))
            fields["stars"] = int(fields["stars"])
            reviews.append(Review(**fields))
    splits = sorted({review.split for review in reviews})
    if split is not None and split not in splits:
        raise InputError(f"The reviews have no split {split!r}. Choose from {', '.join(splits)}.")
    return [review for review in reviews if split in (None, review.split)]


def reviews_table(text: Names) -> Table:
    columns = list(Review._fields)
    rows = [list(map(str, review)) for review in load_reviews()]
    index = text_indexes(columns, rows, text, LABEL)[0]
    return Table(columns, rows, index, [row[index] for row in rows])
