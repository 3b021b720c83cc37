import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

from poj.features.ngrams import NgramTable, ngrams
from poj.features.spans import Spans
from poj.features.terms import count_terms


def counts_of(texts, patterns=((0,), (0, 1))):
    items = np.array(list(map(ord, "".join(texts))), int)
    rows = Spans.from_lengths(list(map(len, texts))).owners()
    return count_terms(ngrams(items, rows, tuple(patterns)), len(texts))


def test_no_ngram_crosses_from_one_text_to_the_next():
    assert counts_of(["ab", "c", "", "ab"], [(0, 1)]).owners.tolist() == [0, 3]


def test_a_skip_gram_ignores_what_it_skips():
    assert len(set(counts_of(["abc", "axc"], [(0, 2)]).keys.tolist())) == 1


def test_tfidf_agrees_with_scikit_learn():
    texts = ["abab", "abc", "ccca"]
    counts = counts_of(texts)
    _, values, spans = NgramTable.fit([counts], len(texts), limit=99).tfidf(counts)
    peer = TfidfVectorizer(analyzer="char", ngram_range=(1, 2), sublinear_tf=True)
    for own, row in zip(np.split(values, spans.starts[1:]), peer.fit_transform(texts), strict=True):
        assert sorted(own) == pytest.approx(sorted(row.data), abs=1e-3)


def test_out_of_vocabulary_ngrams_weaken_the_known_ones():
    table = NgramTable.fit([counts_of(["a"])], 1, limit=99)
    assert table.tfidf(counts_of(["a", "ax"])).values == pytest.approx([1, 3**-0.5])


@given(st.lists(st.tuples(st.integers(0, 50), st.integers(1, 5)), min_size=1))
def test_splitting_spans_loses_nothing(rows):
    lengths, parts = np.array(rows).T
    values = np.arange(1, lengths.sum() + 1)
    padded = Spans.from_lengths(lengths).split(parts).pad(values)
    assert padded[padded > 0].tolist() == values.tolist()
