"""Analogies, and the counts of words near each other that they lean on."""

import random

import numpy as np
import pytest

import poj
from poj.vectors import Vectors
from poj.vectors.queries.nearest import NearestRows
from poj.vectors.training.cooccurrence import associations
from poj.vectors.training.tokenized import TokenizedCorpus

OBJECTS = {"tsia̍h": "pn̄g", "lim": "tê", "sái": "tshia", "tha̍k": "tsheh", "tshiùnn": "kua"}
FILLERS = ["guá", "lí", "in", "lán", "gún", "a-kong", "a-má", "lāu-su"]


def sentences(objects):
    choose = random.Random(0).choice
    return [f"{choose(FILLERS)} {verb} {thing}" for verb, thing in [*objects.items()] * 60]


def partners(vectors, word):
    rows, _ = vectors.associations.of(vectors.vocabulary.rows[vectors.canonical(word)])
    return {vectors.words[row] for row in rows}


@pytest.fixture(scope="module")
def trained():
    return poj.train_vectors(sentences(OBJECTS), epochs=2, tokenizer=poj.Tokenizer())


def test_trained_vectors_answer_by_what_goes_with_the_third_word(trained):
    for verb, thing in [*OBJECTS.items()][1:]:
        assert trained.analogy("食", "飯", verb, k=1)[0].word == trained.canonical(thing)


def test_saving_and_aligning_keep_the_answers(trained, tmp_path):
    trained.save(tmp_path / "model")
    expected = trained.analogy("食", "飯", "lim")
    for other in poj.load_vectors(tmp_path / "model"), trained.align(trained):
        found = other.analogy("食", "飯", "lim")
        assert found[0].word == expected[0].word
        assert [one.score for one in found] == pytest.approx(
            [one.score for one in expected], abs=1e-3
        )


def test_adapting_keeps_the_old_partners_and_adds_the_new(trained):
    adapted = poj.train_vectors(sentences({"lim": "tsiú", "siá": "phue"}), start_from=trained)
    assert partners(adapted, "tsia̍h") == partners(trained, "tsia̍h") != set()
    assert {adapted.canonical("tê"), adapted.canonical("tsiú")} <= partners(adapted, "lim")


def test_a_text_too_small_for_partners_still_saves_and_answers(tmp_path):
    poj.train_vectors(["guá lim tê", "lí tsia̍h pn̄g"], tokenizer=poj.Tokenizer()).save(
        tmp_path / "model"
    )
    vectors = poj.load_vectors(tmp_path / "model")
    assert partners(vectors, "lim") == set()
    assert len(vectors.analogy("lim", "tê", "tsia̍h")) == 3


def test_partners_are_within_four_words_in_one_line():
    lines = [["a", "b", "c", "d", "e", "f"], ["g", "h"]] * 200 + [["x", "y"]] * 5000
    corpus = TokenizedCorpus.of(lines)
    found = associations(corpus, np.arange(len(corpus.words)), len(corpus.words))
    near = {
        word: {corpus.words[one] for one in found.of(row)[0]}
        for row, word in enumerate(corpus.words)
    }
    assert (near["a"], near["f"], near["g"]) == (set("bcde"), set("bcde"), {"h"})


def test_vectors_without_counts_answer_as_gensim_does():
    matrix = np.random.default_rng(0).standard_normal((60, 8))
    vectors = Vectors(
        [f"w{letter}{other}x" for letter in "bcd" for other in "bcdfghjklmnpqrstvwxz"], matrix
    )
    a, b, c = vectors.words[:3]
    words, scores = zip(*vectors.to_gensim().most_similar([b, c], [a]), strict=True)
    found = vectors.analogy(a, b, c)
    assert tuple(one.word for one in found) == words
    assert [one.score for one in found] == pytest.approx(scores, abs=1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_the_shortlist_loses_no_row_that_a_bonus_lifts(seed):
    generator = np.random.default_rng(seed)
    matrix = generator.standard_normal((3000, 16), np.float32)
    bonuses = generator.exponential(0.2, len(matrix)).astype(np.float32)
    rows = NearestRows(matrix)
    whole, shortlisted = (rows.closest(matrix[0], 10, bonuses)[0].tolist() for _ in range(2))
    assert whole == shortlisted != rows.closest(matrix[0], 10)[0].tolist()
