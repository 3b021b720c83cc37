"""Word vectors for the shipped classifier, which must also read Mandarin, English and emoji."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from itertools import chain

import numpy as np

import poj
from poj._utils.arrays import unit_rows
from poj.classifier.data.examples import analyzed_batches
from poj.classifier.inputs.embedding import principal_components
from poj.classifier.inputs.preprocessing import Preprocessor
from poj.features.clauses import CLAUSE_MARK
from poj.vectors import Vectors
from scripts.reviews.row import SIDES, Row

HOKKIEN_WORDS = 28_000
FEWEST_USES = 4
DIMENSIONS = 60


def review_vectors(
    hokkien: Vectors, rows: list[Row], preprocessor: Preprocessor, lexicon: Mapping[str, float]
) -> Vectors:
    """Join each word's vector, the sentence model's for it, and the labels that it is seen with."""
    batches = analyzed_batches([row.text for row in rows], preprocessor)
    tokens = chain.from_iterable(preprocessor.tokens(analysis) for _, analysis in batches)
    uses: Counter[str] = Counter()
    leaning: Counter[str] = Counter()
    for row, words in zip(rows, tokens, strict=True):
        distinct = dict.fromkeys(words, 1)
        uses.update(distinct)
        if row.source == "rated":
            (leaning.update if row.label == SIDES[1] else leaning.subtract)(distinct)
    common = [
        word for word, count in uses.most_common() if count >= FEWEST_USES and word != CLAUSE_MARK
    ]
    polar = [word for word, score in lexicon.items() if abs(score) >= 0.5]
    words = list(dict.fromkeys([*hokkien.words[:HOKKIEN_WORDS], *common, *polar]))
    meanings = poj.embed(poj.han_form(word) or word for word in words)
    joined = np.hstack([unit_rows(hokkien.lookup(words)[0]), meanings])
    lean = [[0.6 * leaning[word] / (uses[word] + 20)] for word in words]
    matrix = np.hstack([principal_components(joined, DIMENSIONS), lean])
    return Vectors(words, matrix, tokenizer=preprocessor.tokenizer)
