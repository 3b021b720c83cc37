"""What the datasheets promise about the bundled reviews, remarks and lexicon."""

import csv
import re
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import roc_auc_score

import poj
from poj.corpus import read_table, read_word_list
from poj.corpus.catalogue import bundled_folder
from poj.orthography import parse_syllable
from poj.orthography.scan import HAN

SYLLABLES = poj.Tokenizer(unit="syllable", tones="written")


def rows_of(name):
    table = read_table(bundled_folder() / name, text_column="tailo")
    return [dict(zip(table.columns, row, strict=True)) for row in table.rows]


def characters(text):
    return "".join(re.findall(f"[{HAN}]", text))


@pytest.fixture(scope="module")
def reviews():
    return poj.load_reviews()


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["movie-reviews/reviews.csv", "sentiment/remarks.csv", "sentiment/lexicon.csv"]
)
def test_syllables_are_legal_and_the_scripts_align(name):
    for row in (one for one in rows_of(name) if one["han"] != one["tailo"]):  # OK has one script.
        syllables = SYLLABLES(row["tailo"])
        assert not poj.check(row["tailo"], only="syllables")
        assert all(map(parse_syllable, syllables)), row["tailo"]
        assert len(syllables) == len(characters(row["han"])), row["tailo"]


def test_sizes_and_fields(reviews):
    films = sum(one.domain == "film" for one in reviews)
    assert films >= 3000
    assert len(reviews) - films >= 600
    assert len({one.id for one in reviews}) == len(reviews)
    stars = {"negative": (1, 2, 3), "positive": (3, 4, 5)}
    assert all(one.stars in stars[one.label] for one in reviews)
    assert all(3 <= len(characters(one.han)) <= 80 for one in reviews)


@pytest.mark.parametrize("field", ["kind", "domain", "split"])
def test_labels_are_balanced(reviews, field):
    counts = Counter((getattr(one, field), one.label) for one in reviews)
    for value, _ in counts:
        assert 0.9 < counts[value, "positive"] / counts[value, "negative"] < 1.1


def test_length_does_not_give_the_label_away(reviews):
    lengths = [len(one.han) for one in reviews]
    assert abs(roc_auc_score([one.label for one in reviews], lengths) - 0.5) < 0.05


@pytest.mark.slow
def test_no_near_duplicate_crosses_splits(reviews):
    remarks = [row | {"split": "remarks"} for row in rows_of("sentiment/remarks.csv")]
    remarks += [{"han": row["text"], "split": "remarks"} for row in bundled("as-typed.csv")]
    rows = [one._asdict() for one in reviews] + remarks
    pairs = CountVectorizer(analyzer="char", ngram_range=(2, 2), binary=True).fit_transform(
        characters(row["han"]) for row in rows
    )
    splits = np.array([row["split"] for row in rows])
    for names in [*combinations(["train", "validation", "test"], 2), ("remarks", "test")]:
        one, other = (pairs[splits == name] for name in names)
        shared = (one @ other.T).toarray()
        either = one.getnnz(axis=1)[:, None] + other.getnnz(axis=1) - shared
        assert (shared / either).max() < 0.6, names


def bundled(name):
    with (bundled_folder() / "sentiment" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_further_remarks_are_distinct_and_labelled():
    neutral, typed = bundled("neutral.csv"), bundled("as-typed.csv")
    assert len({row["text"] for row in neutral + typed}) == len(neutral + typed) > 1800
    assert {row["label"] for row in neutral} == {"neutral"}
    assert {row["label"] for row in typed} == {"positive", "negative"}


def test_the_spellings_are_a_word_list():
    pairs = read_word_list(bundled_folder() / "sentiment" / "spellings.csv")
    assert len(dict(pairs)) == len(pairs) > 100
    assert all(word != meaning != "" for word, meaning in pairs)
