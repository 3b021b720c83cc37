"""Queries with their one right document, held out of training to choose settings on."""

from __future__ import annotations

import random
from collections import Counter

import numpy as np

import poj
from poj.vectors import Embedder
from scripts.sentences.articles import Article
from scripts.sentences.exclusion import Exclusion
from scripts.sentences.pairs import Pairs

Tasks = dict[str, list[tuple[str, str]]]

_SENTENCES = {"examples": 1000, "english examples": 500, "everyday": 300}
_TITLES, _SHORTEST_ARTICLE, _ARTICLE_LENGTH = 400, 1000, 2500


def hold_sentences(pairs: Pairs) -> tuple[Pairs, Tasks]:
    """A held sentence leaves every kind of pair. English is the query wherever there is some."""
    tasks, held = {}, set()
    for name, count in _SENTENCES.items():
        distinct = list({pair.right: pair for pair in pairs[name] if len(pair.right) > 8}.values())
        chosen = random.Random(0).sample(distinct, count)
        held |= {pair.right for pair in chosen}
        tasks[name] = [pair[:2] if name == "examples" else pair[1::-1] for pair in chosen]
    tasks["keywords"] = keyword_task([left for left, _ in tasks["examples"]])
    kept = {name: [one for one in own if one.right not in held] for name, own in pairs.items()}
    return kept, tasks


def keyword_task(sentences: list[str]) -> list[tuple[str, str]]:
    """Ask for each sentence by its longest word, in characters, if no other sentence has it."""
    words = [[token.han for token in poj.Tokenizer().tokens(one) if token.han] for one in sentences]
    everything = "\n".join(map("".join, words))
    longest = (max(own, key=len) for own in words)
    pairs = zip(longest, sentences, strict=True)
    return [(word, sentence) for word, sentence in pairs if everything.count(word) == 1]


def hold_articles(articles: list[Article]) -> tuple[list[Article], Tasks]:
    """Hold old and other texts apart, as they differ much. Their titles are in characters."""
    uses = Counter(article.title for article in articles)
    usable = [one for one in articles if uses[one.title] == 1 and not one.title.isascii()]
    usable = [one for one in usable if len(one.text) > _SHORTEST_ARTICLE]
    groups = {
        "old titles": [one for one in usable if one.is_old],
        "other titles": [one for one in usable if not one.is_old],
    }
    tasks, held = {}, []
    for name, group in groups.items():
        chosen = random.Random(0).sample(group, min(_TITLES, len(group)))
        held += chosen
        tasks[name] = [(one.title, one.text[:_ARTICLE_LENGTH]) for one in chosen]
    return Exclusion([one.text for one in held]).others(articles), tasks


def report(embedder: Embedder, tasks: Tasks) -> None:
    for name, pairs in tasks.items():
        queries, documents = (embedder.encode(side) for side in zip(*pairs, strict=True))
        first = np.mean((queries @ documents.T).argmax(axis=1) == np.arange(len(pairs)))
        unrelated = (documents @ documents.T)[np.triu_indices(len(pairs), 1)].mean()
        print(f"{name:18} right first {first:.3f}, mean cosine of its documents {unrelated:.3f}")
