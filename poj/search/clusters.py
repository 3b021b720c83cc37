"""Group texts by k-means on their vectors, and name each group by the words that set it apart."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from poj._utils.arrays import Floats, Integers, principal_axes, unit_rows
from poj._utils.display import Records, Shown
from poj.errors import InputError
from poj.features.forms import word_forms
from poj.features.terms import analyses
from poj.reader.analysis import Analysis
from poj.search.external_model import ExternalModel
from poj.search.indexing import Passages
from poj.search.passages import passage_spans
from poj.search.stop_words import COMMONEST, STOP_WORDS
from poj.vectors.sentences.embedder import Embedder

_MOST_BY_DEFAULT = 20
_NAMING_WORDS = 5
_ALL_STOP_WORDS = STOP_WORDS | ENGLISH_STOP_WORDS
# More texts than this hardly move a group's centre or change its name.
_SAMPLE = 20_000


class Cluster(NamedTuple):
    """`members` are the indices of its texts, from the most typical, `example`, to the least."""

    name: str
    size: int
    example: str
    members: list[int]


class Clusters(Records[Cluster]):
    """A list of groups that shows as a table, without their members and with examples cut short."""

    def _shown(self) -> Shown:
        rows = [
            [one.name, one.size, one.example[: next(passage_spans(one.example))[1]]] for one in self
        ]
        return ["name", "size", "example"], rows


def find_clusters(
    texts: Sequence[str],
    passages: Passages,
    model: Embedder | ExternalModel,
    k: int | None,
    seed: int,
) -> list[Cluster]:
    """Return the groups, largest first. A text with no vector is in none."""
    has_vector = np.logical_or.reduceat(passages.vectors.codes.any(axis=1), passages.bounds[:-1])
    usable = np.flatnonzero(has_vector)
    if k is None:
        k = min(_MOST_BY_DEFAULT, max(1, round(math.sqrt(len(usable) / 2))))
    if not 1 <= k <= len(usable):
        raise InputError(
            f"Cannot make {k} groups of {len(usable):,} texts with known words. "
            "Ask for fewer, or add texts."
        )
    sample = np.random.default_rng(seed).permutation(len(usable))[: max(_SAMPLE, 10 * k)]
    # Left in, these directions group all texts that say "I" or "but", whatever they are about.
    manner, _ = principal_axes(model.encode(COMMONEST), passages.vectors.dimensions // 4)

    def topics(chosen: Integers) -> Floats:
        vectors = passages.text_vectors(chosen)
        return unit_rows(vectors - vectors @ manner @ manner.T)

    distinct = len({row.tobytes() for row in passages.text_vectors(usable[sample])})
    means = KMeans(min(k, distinct), n_init=3, max_iter=50, random_state=seed)
    centres = unit_rows(means.fit(topics(usable[sample])).cluster_centers_)
    blocks = np.array_split(usable, -(-len(usable) // _SAMPLE))
    labels, closeness = _nearest(map(topics, blocks), centres)
    names = _names([texts[index] for index in usable[sample]], labels[sample])
    clusters = []
    for label, name in names.items():
        own = np.flatnonzero(labels == label)
        members = usable[own[np.argsort(-closeness[own], kind="stable")]].tolist()
        clusters.append(Cluster(name, len(members), texts[members[0]], members))
    return Clusters(sorted(clusters, key=lambda cluster: (-cluster.size, cluster.members[0])))


def _nearest(blocks: Iterable[Floats], centres: Floats) -> tuple[Integers, Floats]:
    labels, closeness = [], []
    for vectors in blocks:
        cosines = vectors @ centres.T
        labels.append(cosines.argmax(axis=1))
        closeness.append(cosines.max(axis=1))
    return np.concatenate(labels), np.concatenate(closeness)


def _names(texts: Sequence[str], labels: Integers) -> dict[int, str]:
    """A word names a group if many of its texts hold the word, and few of the others do."""
    holders: dict[int, Counter[str]] = {label: Counter() for label in set(labels.tolist())}
    words = (own for analysis in analyses(texts) for own in _shown_words(analysis))
    for label, own in zip(labels.tolist(), words, strict=True):
        holders[label].update(dict.fromkeys(own, 1))
    overall = sum(holders.values(), Counter[str]())
    sizes = np.bincount(labels)

    def name(label: int) -> str:
        def distinctness(word: str) -> float:
            inside = holders[label][word] / sizes[label]
            outside = (overall[word] - holders[label][word] + 1) / (len(texts) - sizes[label] + 2)
            return float(math.sqrt(inside) * math.log(inside / outside))

        telling = [word for word in holders[label] if word not in _ALL_STOP_WORDS] or holders[label]
        return " ".join(sorted(telling, key=distinctness, reverse=True)[:_NAMING_WORDS])

    return {label: name(label) for label in holders}


def _shown_words(analysis: Analysis) -> Iterator[list[str]]:
    """Yield each text's words in characters, so that one word counts as one in every spelling."""
    forms, bounds = word_forms(analysis), analysis.words("lemma").bounds.tolist()
    return (forms[start:end] for start, end in pairwise(bounds))
