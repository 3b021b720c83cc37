"""Join how words are used with what the sentence model and the dictionaries say that they mean."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np

from poj._utils.arrays import Floats, Integers, principal_axes, unit_rows
from poj.vectors.sentences.embedder import Embedder
from poj.vectors.syllables import morphemes_of, reading_of
from poj.vectors.training.postprocessing import membership, pooled, whitened
from scripts.sentences.cedict import MOST_GLOSSES
from scripts.vectors.senses import Senses

MORPHEME_WEIGHT = 0.4
# For a word of Hokkien's own, and for one that Mandarin shares. The sentence model learned the
# second kind from its teacher and from CC-CEDICT, and so knows it better than the Ministry's prose.
MEANING_WEIGHTS, OWN_WEIGHTS, DEFINITION_WEIGHTS = (1.2, 1.6), (1, 2), (1, 0.3)
RETROFIT_WEIGHT = 0.5
# Rare words' vectors are noisy, so the commonest choose the principal components.
WORDS_FOR_AXES = 25_000
# The sentence model takes a lone character for its commonest word, so others trust it less.
RARER_READING_WEIGHT = 0.3
LEAST_AGREEMENT, AGREEMENT_POWER = 0.1, 2


def blended(
    words: Sequence[str],
    characters: Sequence[str],
    usage: Floats,
    counts: Integers,
    senses: Sequence[Senses],
    english: Mapping[str, Sequence[str]],
    embedder: Embedder,
    dimensions: int,
) -> Floats:
    """Return unit vectors for words that come commonest first. `english` glosses Mandarin."""
    morphemes = pooled(membership([morphemes_of(word, "-") for word in words]), usage, counts)
    own = _own_meanings(
        [han or reading_of(word) for word, han in zip(words, characters, strict=True)], embedder
    )
    # A lone character has many senses, so a dictionary must say that Hokkien has Mandarin's.
    translations = [
        english.get(han, [])[:MOST_GLOSSES] if len(han) > 1 or han in one.glosses else []
        for han, one in zip(characters, senses, strict=True)
    ]
    is_shared = np.array([[bool(one)] for one in translations], np.intp)
    own_weights, definition_weights, meaning_weights = (
        np.array(weights, np.float32)[is_shared]
        for weights in (OWN_WEIGHTS, DEFINITION_WEIGHTS, MEANING_WEIGHTS)
    )
    meanings = (
        own_weights * own
        + _mean_meanings([one.glosses for one in senses], own, embedder)
        + _mean_meanings(translations, own, embedder)
        + definition_weights * _mean_meanings([one.definitions for one in senses], own, embedder)
    )
    views = [usage, MORPHEME_WEIGHT * whitened(morphemes), meaning_weights * unit_rows(meanings)]
    joined = unit_rows(np.hstack(views))
    matrix = unit_rows(joined @ principal_axes(joined[:WORDS_FOR_AXES], dimensions)[0])
    pulls = _retrofitting(matrix, counts, [one.glosses + one.definitions for one in senses])
    return unit_rows(matrix + RETROFIT_WEIGHT * pulls)


def _own_meanings(texts: Sequence[str], embedder: Embedder) -> Floats:
    matrix, firsts = embedder.encode_quietly(texts), dict[str, int]()
    is_rarer = [len(text) == 1 and firsts.setdefault(text, n) != n for n, text in enumerate(texts)]
    matrix[is_rarer] *= RARER_READING_WEIGHT
    return matrix


def _mean_meanings(senses: Sequence[Sequence[str]], own: Floats, embedder: Embedder) -> Floats:
    """A dictionary lists rare senses beside common ones: 手機 is also an old word for a craft."""
    meanings = embedder.encode_quietly(list(dict.fromkeys(chain.from_iterable(senses))))
    listed = membership(senses).tocoo()
    agreement = np.einsum("ij,ij->i", meanings[listed.col], unit_rows(own)[listed.row])
    listed.data = agreement.clip(LEAST_AGREEMENT) ** AGREEMENT_POWER
    return unit_rows(listed @ meanings)


def _retrofitting(matrix: Floats, counts: Integers, senses: Sequence[Sequence[str]]) -> Floats:
    """Point each word towards those that share a sense with it, as far as they already agree.

    A sense that many words share says less of each.
    """
    shared = membership(senses).tocoo()
    weighted = matrix * np.log(counts + 1.5, dtype=np.float32)[:, None]
    others = unit_rows((shared.T @ weighted)[shared.col] - weighted[shared.row])
    agreement = np.vecdot(others, matrix[shared.row]).clip(0)
    others *= (agreement / np.sqrt(shared.sum(axis=0))[shared.col])[:, None]
    pulls = np.zeros_like(matrix)
    np.add.at(pulls, shared.row, others)
    return unit_rows(pulls)
