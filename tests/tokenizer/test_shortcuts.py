"""Each step that is skipped for speed gives what the whole work would."""

import random

import numpy as np
import pytest

import poj
from poj.orthography import SYSTEMS
from poj.orthography.conversion import _respeller
from poj.reader.learned.blas import product_in_blocks
from poj.tokenizer import alignment, pairing


@pytest.mark.parametrize("rows", [1, 7, 8, 30])
def test_a_product_in_blocks_is_the_product(rows):
    rng = np.random.default_rng(rows)
    inputs, weights = (rng.integers(-9, 9, size).astype("f4") for size in ((rows, 5), (5, 3)))
    assert np.array_equal(product_in_blocks(inputs, weights, 7), inputs @ weights)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_word_is_respelt_as_its_scan_would_be(system):
    rng, respeller = random.Random(0), _respeller(system, False)
    pieces = ["chhoe7", "Tio̍h", "A", "LÂNG", "e5", "ho", "x", "0", "-", "-", "--", *'("“,.”']
    for _ in range(2000):
        stretch = "".join(rng.choices(pieces, k=rng.randint(1, 6)))
        assert respeller.stretches[stretch] == respeller.by_chunks(stretch), stretch


def test_lines_paired_one_by_one_are_paired_as_the_search_would():
    rng, analyze, skipped = random.Random(0), poj.Tokenizer(tones="written").analyze, 0
    words = {"昨": "tsa", "昏": "hng", "人": "lâng", "大": "tuā", "好": "hó", "來": "lâi"}
    lines = [rng.choices([*words], k=rng.randint(1, 6)) for _ in range(300)]
    others = ["tsa̋ng", "jîn", "tāi", "kue", "lâi"]
    read = [[rng.choice([words[one]] * 9 + others) for one in line] for line in lines]
    han, roman = (
        pairing.pieces_by_line(analyze(["\n".join(map(space.join, side))]))
        for space, side in (("", lines), (" ", read))
    )
    for sides in zip(han, roman, strict=True):
        if found := pairing._one_by_one(*sides):
            skipped += 1
            assert found == pairing._cheapest_path(*sides)
    assert 100 < skipped < len(lines)


def test_lines_that_pair_plainly_are_aligned_as_if_their_characters_were_read(monkeypatch):
    pairs = [(one.han, one.tailo) for one in poj.load_reviews("train")[:100]]
    analyze = poj.Tokenizer().analyze
    assert sum(bool(pairing.plain_partners(analyze([a]), analyze([b]))) for a, b in pairs) > 80
    plainly = [poj.align(*pair) for pair in pairs]
    monkeypatch.setattr(alignment, "plain_partners", lambda *_: None)
    assert plainly == [poj.align(*pair) for pair in pairs]
