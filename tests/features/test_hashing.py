"""Saved models pin these values."""

import numpy as np

from poj.features.hashing import as_ngram_keys, blake2_hash, crc32_hash, mixed


def test_words_hash_as_they_did_in_saved_models():
    assert crc32_hash("123456789") == 0xCBF43926  # The standard's check value.
    assert (crc32_hash("hó"), blake2_hash("hó")) == (188359985, 423704257764)


def test_numbers_hash_as_they_did_in_saved_models():
    numbers = np.array([1, 2**43], np.uint64)
    assert mixed(numbers).tolist() == [4354685565462078397, 17444730260566012382]
    assert as_ngram_keys(numbers).tolist() == [169883889247, 90062848000]


def test_a_lone_surrogate_has_a_hash():
    assert crc32_hash("\ud800") != crc32_hash("")
    assert blake2_hash("\ud800") != blake2_hash("")
