"""Restored tones make words, and do not depend on the rest of the batch."""

import random

import pytest

import poj
from benchmarks.scoring import without_tones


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
