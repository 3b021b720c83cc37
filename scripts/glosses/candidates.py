"""Choose the English and Mandarin words that a gloss may be, and weigh each by how common it is."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import chain
from pathlib import Path

import numpy as np
from nltk.stem import SnowballStemmer
from scipy.sparse.csgraph import connected_components
from simplemma import lemmatize

from poj.corpus import read_corpus
from poj.vectors import Embedder
from poj.vectors.glosses import Candidates
from poj.vectors.training.postprocessing import membership
from scripts.sentences.cedict import MOST_GLOSSES, Dictionary

MANDARIN_CORPORA = ("moe", "icorpus", "cc0-mandarin")
MOST_ENGLISH, MOST_MANDARIN, LONGEST_MANDARIN = 16_000, 20_000, 4
ENGLISH_PRIOR, MANDARIN_PRIOR = 0.065, 0.02
LEAST_AGREEMENT = 0.42
_ENGLISH_WORD = re.compile("I|[A-Za-z][a-z]+(?:-[a-z]+)*")


def mandarin_counts(
    dictionary: Dictionary, glossed: Counter[str], archives: Path | None
) -> Counter[str]:
    """Count words in running Mandarin, and in `glossed`: its uses to explain Hokkien words."""
    texts = (one.mandarin for name in MANDARIN_CORPORA for one in read_corpus(name, archives))
    listed = Counter({word: uses for word, uses in glossed.items() if word in dictionary.glosses})
    return dictionary.counts(dict.fromkeys(texts)) + listed


def mandarin_candidates(
    dictionary: Dictionary, counts: Counter[str], embedder: Embedder
) -> Candidates:
    """Leave out false friends: the model takes 阮 for "we", which in Mandarin it is not."""
    short = [word for word in counts if len(word) <= LONGEST_MANDARIN]
    english = [dictionary.glosses[word][:MOST_GLOSSES] for word in short]
    listed = membership(english).tocoo()
    meanings = embedder.encode_quietly(list(dict.fromkeys(chain.from_iterable(english))))
    cosines = np.vecdot(embedder.encode_quietly(short)[listed.row], meanings[listed.col])
    agreeing = set(listed.row[cosines >= LEAST_AGREEMENT].tolist())
    weights = {short[row]: counts[short[row]] for row in agreeing}
    words = _commonest(weights, MOST_MANDARIN)
    return Candidates(words, _priors(words, weights, MANDARIN_PRIOR), np.arange(len(words)))


def english_candidates(dictionary: Dictionary, counts: Counter[str]) -> Candidates:
    """A word weighs more for each common Mandarin word that it alone translates."""
    weights: dict[str, float] = defaultdict(float)
    for mandarin, glosses in dictionary.glosses.items():
        for place, word in enumerate(glosses):
            if _ENGLISH_WORD.fullmatch(word):
                weights[word] += 0.5 + (counts[mandarin] / (1 + place)) ** 0.5
    words = _commonest(weights, MOST_ENGLISH)
    return Candidates(words, _priors(words, weights, ENGLISH_PRIOR), _families(words))


def _commonest(weights: Mapping[str, float], count: int) -> list[str]:
    return sorted(sorted(weights, key=lambda word: (-weights[word], word))[:count])


def _priors(words: list[str], weights: Mapping[str, float], scale: float) -> np.ndarray:
    return scale * np.log1p([weights[word] for word in words], dtype=np.float32)


def _families(words: list[str]) -> np.ndarray:
    """Join words with one stem or lemma. Stems miss `teeth`, and lemmas miss `building`."""
    stem = SnowballStemmer("english").stem
    forms = ((word.lower(), lemmatize(word.lower(), "en").lower()) for word in words)
    shared = membership([[*map(stem, own)] for own in forms])
    return np.asarray(connected_components(shared @ shared.T, directed=False)[1])
