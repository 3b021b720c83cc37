"""Restored tones make words, and do not depend on the rest of the batch."""

import random

import numpy as np
import pytest

import poj
from benchmarks.scoring import without_tones
from poj.reader.learned.syllable_lm import ngram_symbols, windows
from poj.reader.learned.tones import ToneModel
from poj.reader.learned.word_tones import LETTERS
from scripts.reader.lines import Text, coded_lines
from scripts.reader.tones import roles_of, train_tones


@pytest.mark.parametrize(
    "text",
    [
        "thinn-khì líng-líng",
        "guá kám-kak kuài-kuài",
        "i ûn-ûn-á kiânn",
        "lâng tsē-tsē",
        "pak-tóo lāi ê thai-jî",
        "in nn̄g ê sio-tán",
    ],
)
def test_rare_and_doubled_words(text):
    assert poj.tokenize(without_tones(text)) == text.split()


def test_a_line_gets_the_same_tones_alone_and_in_a_batch():
    reviews = random.Random(0).sample(poj.load_reviews("test"), 100)
    texts, tokenizer = [without_tones(review.tailo) for review in reviews], poj.Tokenizer()
    alone = [tokenizer.analyze([text]).normalized()[0] for text in texts]
    assert tokenizer.analyze(texts).normalized() == alone


def test_a_window_stops_at_its_clause():
    symbols = np.array([0, 5, 0, 6, 7, 0])
    assert windows(symbols, np.array([1, 4]), 2).T.tolist() == [[0, 0, 1, 2, 2], [2, 3, 4, 5, 5]]


def test_training_learns_words_and_what_their_context_adds():
    lines = list(coded_lines(["guá bé tsuí-kó", "i bē lâi"]))
    model = ToneModel(train_tones(Text.of([lines * 60, [], [], [], [], []])))
    text = Text.of([lines])
    right = ngram_symbols(text.read)
    symbols = LETTERS[right].astype(np.uint16)
    doubts = model.score(symbols, text.links, roles_of(text))
    assert doubts.positions.tolist() == [2, 7]  # Only `be` has two tones.
    symbols[doubts.positions] = doubts.candidates[[0, 1], doubts.scores.argmax(1)]
    assert symbols.tolist() == right.tolist()


def test_a_toneless_line_does_not_change_how_another_reads_the_user_s_words():
    tokenizer, line = poj.Tokenizer(words={"看": "khuànn"}), "普通廳khuànn一擺，大銀幕khuànn一擺"
    assert next(tokenizer.tokenize_all([line, "gua beh khi tai-pak"])) == tokenizer.tokenize(line)


@pytest.mark.parametrize("word", ["jue-ang", "phuat-phiann", "je-kiap", "tih-tshit"])
def test_a_word_that_shares_another_s_hash_gets_tones_that_it_can_have(word):
    restored = poj.romanize(f"gua beh khi {word} chit e lang", "tailo-number")
    assert poj.check(restored, only="impossible-tone") == []
