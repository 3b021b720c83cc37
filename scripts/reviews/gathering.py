"""The rows that the shipped classifier, and its peers in the benchmark, learn from."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import poj
from benchmarks.scoring import without_tones
from scripts.reviews.guesses import guessed_rows, narrating_rows
from scripts.reviews.patterns import pattern_rows
from scripts.reviews.row import SIDES, Row, bundled, without_checks
from scripts.reviews.sentences import Sentence, public_sentences, review_clauses
from scripts.reviews.templates import mandarin_rows, swapped_rows, word_rows

# The share of each source that is held out, to weigh the parts and calibrate their sum.
HELD_OUT = {"rated": 0.025, "sentences": 0.3, "remarks": 0.1}
NEUTRAL_HELD_OUT = 0.12
# Diners who write of anything but the food are mostly complaining. Liked films even that out.
POSITIVE_COPIES = 3


def gather_rows(
    reviews: Path, archives: Path | None, lexicon: Mapping[str, float]
) -> tuple[list[Row], list[Row]]:
    """Return the rows to learn from, and those to calibrate on, most of which people wrote."""
    sentences, rated = public_sentences(archives), list(rated_rows(reviews))
    clauses = review_clauses(row.text for row in rated)
    rows = [*rated, *written_rows(), *labelled_rows(sentences + clauses)]
    validation = [row for row in rows if row.lot < HELD_OUT.get(row.source, 0)]
    held_out = {row.origin for row in validation}
    training = [row for row in rows if row.origin not in held_out]
    training += [*swapped_rows(training), *guessed_rows(sentences, lexicon), *word_rows(lexicon)]
    training += [*mandarin_rows(archives), *pattern_rows(), *narrating_rows(clauses)]
    # Most sentences are neutral, and most texts that this model is asked about are not.
    balanced = [row for row in validation if row.label in SIDES or row.lot < NEUTRAL_HELD_OUT]
    balanced += [row for row in validation if row.source == "sentences" and row.label in SIDES]
    for one in poj.load_reviews("validation"):
        spellings = one.tailo, one.han, without_tones(one.tailo)
        balanced += [Row(text, one.label, "reviews", one.id) for text in spellings]
    return without_checks(training), balanced


def rated_rows(table: Path) -> Iterator[Row]:
    """Three stars are a mixed opinion: not neutral, and as likely to take one side as the other."""
    texts, stars, *_ = poj.read_labelled(table, label_column="stars")
    for text, star in zip(texts, stars, strict=True):
        row = Row(text, SIDES[int(star) > 3], "rated", text)
        yield row._replace(label=SIDES[row.lot < 0.5], source="three-stars") if star == "3" else row


def written_rows() -> Iterator[Row]:
    """The model-written texts. The reviews' validation and test splits are not among them."""
    reviews = [review._asdict() for review in poj.load_reviews("train")]
    for source, records in ("reviews", reviews), ("remarks", bundled("remarks")):
        for one in records:
            yield from (Row(one[key], one["label"], source, one["id"]) for key in ("tailo", "han"))
            if source == "reviews":
                yield Row(without_tones(one["tailo"]), one["label"], "toneless", one["id"])
            # A text of these kinds holds one view throughout, so its last clause shares its label.
            clauses = re.findall("[^,.;:!?]+", one["tailo"])
            if one["kind"] in ("plain", "negated") and len(clauses) > 1:
                yield Row(clauses[-1], one["label"], "clauses", one["id"])
    for source in "neutral", "as-typed":
        for one in bundled(source):
            is_positive = (one.get("kind"), one["label"]) == ("mandarin", "positive")
            row = Row(one["text"], one["label"], source, one["text"])
            yield from [row] * (POSITIVE_COPIES if is_positive else 1)
            if "hokkien" in one.values() or "everyday" in one.values():
                yield row._replace(text=poj.romanize(row.text))


def labelled_rows(sentences: list[Sentence]) -> Iterator[Row]:
    labels = {(one["source"], one["checksum"]): one["label"] for one in bundled("labels")}
    for one in sentences:
        if label := labels.get((one.source, one.checksum)):
            texts = filter(None, (one.text, one.translation))
            yield from (Row(text, label, "sentences", one.text) for text in texts)
