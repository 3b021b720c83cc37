"""Data-parallel training of a gensim model, with the same result on any number of cores.

gensim's own workers race for shared weights, so a seed does not fix their result. Here a fixed
number of copies each learn from their own shard, and their changes are merged after each round.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from copy import deepcopy
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from gensim.models import FastText
from gensim.models.fasttext_inner import train_batch_any
from gensim.models.word2vec_inner import MAX_WORDS_IN_BATCH, train_batch_cbow, train_batch_sg

from poj._utils.arrays import Floats, Integers
from poj.vectors.training.tokenized import LONGEST_LINE, TokenizedCorpus

_WORDS_PER_SHARD = 200_000
_FEWEST_ROUNDS = 30
_MERGED_ROWS = 1024
# More copies pay only when each still has plenty to learn from.
_COPIES_FROM_SIZE = {0: 1, 200_000: 4, 30_000_000: 8}


class _Shard(NamedTuple):
    lines: Integers
    rates: tuple[float, float]
    seed: int


def train_data_parallel(
    model: Any, corpus: TokenizedCorpus, pool: Executor, advance: Callable[[float], object]
) -> None:
    """Train a model whose vocabulary is in the corpus's order. `advance` gets each share done."""
    count = max(count for size, count in _COPIES_FROM_SIZE.items() if len(corpus.rows) >= size)
    subsampler = _Subsampler(model, corpus)
    copies = [model, *(deepcopy(model) for _ in range(count - 1))]
    agreed = [matrix.copy() for matrix in _weights(model)]
    per_epoch = max(
        -(-len(corpus.rows) // (count * _WORDS_PER_SHARD)), -(-_FEWEST_ROUNDS // model.epochs)
    )
    for shards in _rounds(model, corpus.line_count, per_epoch, count):
        list(pool.map(subsampler.feed, copies, shards))
        if count > 1:
            list(pool.map(_merge, agreed, zip(*map(_weights, copies), strict=True)))
        advance(1 / (per_epoch * model.epochs))


def _rounds(model: Any, lines: int, per_epoch: int, copies: int) -> Iterator[list[_Shard]]:
    random = np.random.default_rng(model.seed)
    rates = pairwise(np.linspace(model.alpha, model.min_alpha, per_epoch * model.epochs + 1))
    for _ in range(model.epochs):
        for share in np.array_split(random.permutation(lines), per_epoch):
            span = next(rates)
            parts = np.array_split(share, copies)
            yield [_Shard(part, span, int(random.integers(2**32))) for part in parts]


class _Subsampler:
    """Feeds lines to a copy. Common words are subsampled here, where NumPy does it faster."""

    def __init__(self, model: Any, corpus: TokenizedCorpus) -> None:
        self._corpus = corpus
        self._keys = np.array(model.wv.index_to_key, object)
        rarity = max(1e-4 * len(corpus.rows), 30) / corpus.counts
        self._chance_kept = np.append(np.sqrt(rarity) + rarity, 0).astype(np.float32)

    def feed(self, model: Any, shard: _Shard) -> None:
        model.random = np.random.RandomState(shard.seed)
        rows, owners = self._corpus.take(shard.lines)
        kept = np.random.default_rng(shard.seed).random(len(rows)) < self._chance_kept[rows]
        keys = self._keys[rows[kept]].tolist()
        bounds = np.searchsorted(owners[kept], np.arange(len(shard.lines) + 1))
        # gensim drops what is past its limit, so a batch leaves room for one more line.
        batches: dict[int, list[list[str]]] = {}
        for start, end in pairwise(bounds.tolist()):
            if end - start > 1:
                number = start // (MAX_WORDS_IN_BATCH - LONGEST_LINE)
                batches.setdefault(number, []).append(keys[start:end])
        rates = np.linspace(*shard.rates, len(batches), endpoint=False)
        for batch, rate in zip(batches.values(), rates, strict=True):
            _train_batch(model, batch, rate)


def _train_batch(model: Any, lines: list[list[str]], rate: float) -> None:
    work, hidden = np.zeros((2, model.vector_size), np.float32)
    if isinstance(model, FastText):
        train_batch_any(model, lines, rate, work, hidden)
    elif model.sg:
        train_batch_sg(model, lines, rate, work, False)
    else:
        train_batch_cbow(model, lines, rate, work, hidden, False)


def _weights(model: Any) -> list[Floats]:
    if isinstance(model, FastText):
        return [model.wv.vectors_vocab, model.wv.vectors_ngrams, model.syn1neg]
    return [model.wv.vectors, model.syn1neg]


def _merge(agreed: Floats, versions: Sequence[Floats]) -> None:
    """Add up changes to a row that are unrelated, and average those that repeat one another.

    The sum is scaled by its parts' squared lengths over its own: 1 for changes at right angles,
    and 1/n for n equal ones.
    """
    for start in range(0, len(agreed), _MERGED_ROWS):
        rows = slice(start, start + _MERGED_ROWS)
        changes = np.stack([version[rows] for version in versions]) - agreed[rows]
        total = changes.sum(axis=0)
        apart = np.einsum("vij,vij->i", changes, changes)
        together = np.einsum("ij,ij->i", total, total)
        agreed[rows] += total * np.minimum(1, apart / (together + 1e-30))[:, None]
        for version in versions:
            version[rows] = agreed[rows]
