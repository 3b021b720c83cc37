from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from poj import InputError, Tokenizer, convert
from poj.vectors import NextWordModel, load_vectors, train_vectors
from poj.vectors.training.tokenized import LONGEST_LINE, TokenizedCorpus

pytestmark = pytest.mark.slow

FORMAT_1 = Path(__file__).parent / "format-1"


def topic_share(vectors, topics):
    """The share of things whose closest other thing is of their own topic."""
    topic_of = {word: name for name, words in topics.items() for word in words}
    closest = {
        word: next(one.word for one in vectors.neighbors(word, 50) if one.word in topic_of)
        for word in topic_of
    }
    return np.mean([topic_of[word] == topic_of[other] for word, other in closest.items()])


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"skip_gram": True},
        {"plain": True},
        {"method": "fasttext"},
        {"method": "fasttext", "plain": True},
    ],
    ids=str,
)
def test_training_learns_topics_and_survives_saving(lines, topics, settings, tmp_path):
    vectors = train_vectors(lines, **settings)
    assert topic_share(vectors, topics) == 1
    vectors.save(tmp_path / "model")
    again = load_vectors(tmp_path / "model")
    assert again.neighbors("飯") == vectors.neighbors("飯")
    assert again.training == vectors.training


def test_spelling_makes_no_difference(lines):
    mixed = [convert(line, "poj-number") if n % 2 else line for n, line in enumerate(lines)]
    assert np.array_equal(train_vectors(mixed).matrix, train_vectors(lines).matrix)


@pytest.mark.parametrize("method", ["word2vec", "fasttext"])
def test_a_seed_fixes_the_result_on_any_number_of_threads(lines, topics, method):
    def train(**settings):
        return train_vectors(lines * 90, method, epochs=1, dimensions=16, **settings)

    alone = train(workers=1)
    assert topic_share(alone, topics) == 1
    assert np.array_equal(alone.matrix, train(workers=4).matrix)
    assert not np.array_equal(alone.matrix, train(seed=1).matrix)


@pytest.mark.parametrize("texts", [["tsin hó"], ["hó", "bái"], ["電影真好看", "", "戲真歹看"]])
@pytest.mark.parametrize("dimensions", [2, 300])
def test_tiny_corpora_give_every_word_a_vector(texts, dimensions):
    vectors = train_vectors(texts, dimensions=dimensions)
    assert vectors.dimensions == dimensions
    assert np.linalg.norm(vectors.matrix, axis=1) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(
    ("texts", "settings", "cause"),
    [
        ([], {}, "no words"),
        (["hó hó"], {}, "Fewer than two"),
        (["tsin hó"], {"min_count": 5}, "lower the minimum"),
        (["tsin hó"], {"method": "glove"}, "must be one of"),
        (["tsin hó"], {"epochs": 0}, "whole number"),
        (["tsin hó"], {"start_from": "shipped"}, "takes Vectors"),
    ],
)
def test_refusals(texts, settings, cause):
    with pytest.raises(InputError, match=cause):
        train_vectors(texts, **settings)


@pytest.mark.parametrize("settings", [{"joiner": ""}, {"han": "keep"}, {"words": {"𪜶": "in"}}])
def test_the_tokenizer_is_saved_with_the_vectors(settings, tmp_path):
    tokenizer = Tokenizer(**settings)
    train_vectors(["電影真好看", "電視真歹看"], tokenizer=tokenizer).save(tmp_path / "model")
    again = load_vectors(tmp_path / "model")
    assert again.tokenizer == tokenizer
    assert again.find("電影").word == tokenizer("電影")[0]


def test_adapting_adds_words_and_keeps_the_rest(lines, topics):
    start = train_vectors([*lines, "tiān-iánn hì"])
    adapted = train_vectors([line.replace("mī", "pizza") for line in lines], start_from=start)
    assert adapted.words == [*start.words, "pizza"]
    assert np.array_equal(adapted["電影"], start["電影"])
    assert topic_share(adapted, {**topics, "food": [*topics["food"], "pizza"]}) == 1


@given(st.lists(st.lists(st.sampled_from("abcdef"), max_size=8)), st.integers(0, 2500))
def test_a_tokenised_corpus_holds_every_token_in_order(lines, long):
    lines = [*lines, ["a", "b"] + ["c"] * long]
    corpus = TokenizedCorpus.of(lines)
    tokens = [token for line in lines for token in line]
    assert [corpus.words[row] for rows, _ in corpus.blocks() for row in rows] == tokens
    assert dict(zip(corpus.words, corpus.counts, strict=True)) == Counter(tokens)
    assert np.diff(corpus.bounds).max() <= LONGEST_LINE


def test_the_next_word_model_beats_unigrams_and_completes(lines, topics, tmp_path):
    model = train_vectors(lines, "next-word", epochs=40, dimensions=16)
    # A line is one of 3 * 8 * 6 choices over five steps, so no model can average below 2.7.
    assert 2.6 < model.training["perplexity"] < model.training["unigram_perplexity"] / 3
    model.save(tmp_path / "model")
    again = load_vectors(tmp_path / "model")
    *phrase, last = again.complete("Goa2 beh chiah8").split()
    assert phrase == ["guá", "beh", "tsia̍h"]
    assert last in topics["food"]
    assert again.complete("Goa2 beh tan2").split()[-1] in topics["travel"]
    assert again.complete("guá", temperature=1, seed=3) == model.complete(
        "guá", temperature=1, seed=3
    )
    with pytest.raises(InputError, match="knows no word"):
        again.complete("zzzz")


def test_format_1_still_opens(topics):
    assert topic_share(load_vectors(FORMAT_1 / "vectors"), topics) == 1
    model = load_vectors(FORMAT_1 / "next-word")
    assert isinstance(model, NextWordModel)
    assert model.complete("guá beh sái").split()[-1] in topics["travel"]
