"""Each step that is skipped for speed gives what the whole work would."""

import random
from collections import Counter, defaultdict

import numpy as np
import pytest

import poj
from poj.orthography import SYSTEMS
from poj.orthography.conversion import _respeller
from poj.reader import codes
from poj.reader.learned.archive import text_array
from poj.reader.learned.blas import product_in_blocks
from poj.reader.learned.lexicon import Lexicon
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


def test_a_word_is_tokenised_as_its_scan_would_be():
    rng, tokenizer = random.Random(0), poj.Tokenizer(tones="written")
    pieces = ["tian7", "ian2", "kóan", "Tio̍h", "A", "Tom", "e5", "ho", "x", *"-----,. ", "- "]
    lines = ["".join(rng.choices(pieces, k=rng.randint(1, 6))) for _ in range(3000)]
    assert [*tokenizer.normalize_all(lines)] == tokenizer.analyze(lines).normalized()


def test_the_lexicon_finds_each_word_on_any_page():
    rng = random.Random(0)
    syllables = [chr(codes.point_of(base, tone)) for base in range(4) for tone in (1, 2, 3)]
    drawn = ["".join(rng.choices(syllables, k=rng.randint(1, 6))) for _ in range(2000)]
    counts, expected = Counter(drawn[:1000]), defaultdict(int)
    for word, count in counts.items():
        expected[word] += count
        expected[codes.without_tones(word)] += count
    words = sorted(counts, key=codes.without_tones)
    lexicon = Lexicon(
        dict.fromkeys(("unmarked", "english", "english_shares"), text_array([]))
        | {"words": text_array(words), "counts": np.array([*map(counts.get, words)])}
    )
    starts = {word[:size] for word in expected for size in range(1, 7)}
    for word in drawn:
        letters = codes.without_tones(word)
        assert (lexicon.count(word), lexicon.count(letters)) == (expected[word], expected[letters])
        assert bool(lexicon.homographs[letters]) == (letters in starts)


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
