"""Widen the bundled sentiment lexicon to every word."""

from __future__ import annotations

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge

import poj
from poj._utils.arrays import unit_rows
from poj.classifier.inputs.embedding import bundled_lexicon, canonical_scores
from poj.corpus import read_entries
from poj.tokenizer import LEMMATIZER
from poj.vectors import Vectors
from scripts.reviews.patterns import english_polarities

# The lexicon covers about this many of the commonest words, so any that it leaves out is neutral.
SURVEYED_WORDS = 20_000
_DICTIONARIES = "sutian", "taihoa", "chhoetaigi", "taigitv"


def glosses_by_lemma(archives: Path | None) -> dict[str, list[str]]:
    """Each word's Mandarin glosses and definitions."""
    entries = [one for name in _DICTIONARIES for one in read_entries(name, archives) if one.gloss]
    # Characters tell short homophones apart; a longer word is surer by its hyphens.
    spellings = (one.han if len(one.han) == 1 else one.roman for one in entries)
    lemmas = poj.Tokenizer(unit="lemma", tones="written").tokenize_all(spellings)
    glosses: dict[str, list[str]] = defaultdict(list)
    for entry, words in zip(entries, lemmas, strict=True):
        if len(words) == 1:
            glosses[words[0]] += entry.gloss.split(";")
    return {word: list(dict.fromkeys(found)) for word, found in glosses.items()}


def mandarin_polarities(archives: Path | None) -> Counter[str]:
    signs: Counter[str] = Counter()
    for entry in read_entries("ntusd", archives):
        signs[entry.gloss] += 1 if entry.polarity == "positive" else -1
    return signs


def widened_lexicon(vectors: Vectors, archives: Path | None) -> dict[str, float]:
    """Estimate each word's polarity from its vectors, its characters and its glosses."""
    labelled = canonical_scores(bundled_lexicon(), LEMMATIZER)
    glosses, mandarin = glosses_by_lemma(archives), mandarin_polarities(archives)
    words = list(dict.fromkeys([*vectors.words, *labelled, *glosses]))
    own = [glosses.get(word, []) for word in words]
    characters = [poj.han_form(word) or word for word in words]
    meanings = ["；".join(found[:6]) for found in own]
    by_gloss = [np.mean([np.sign(mandarin[one]) for one in found or [""]]) for found in own]
    runs = TfidfVectorizer(analyzer="char", ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    described = (f"{one} {meaning}" for one, meaning in zip(characters, meanings, strict=True))
    dense = unit_rows(vectors.lookup(words)[0]), poj.embed(described)
    counted = runs.fit_transform(characters), runs.fit_transform(meanings)
    features = sparse.hstack([*counted, *dense, np.c_[by_gloss]], "csr", np.float32)
    scores = np.array([labelled.get(word, 0) for word in words])
    known = (scores != 0) | (np.arange(len(words)) < SURVEYED_WORDS)
    estimates = Ridge(alpha=2).fit(features[known], scores[known]).predict(features)
    merged = np.where(known, scores + 0.25 * estimates, 1.2 * estimates).clip(-1, 1)
    return dict(zip(words, merged.tolist(), strict=True)) | english_polarities()
