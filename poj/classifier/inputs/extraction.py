"""Which features each part reads."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from poj.classifier.inputs.vocabulary import Encoding
from poj.errors import ModelError
from poj.features.characters import character_ngrams, spelling_ngrams
from poj.features.hashing import as_ngram_keys
from poj.features.ngrams import Bags
from poj.features.terms import Terms, count_terms, term_occurrences
from poj.features.words import polarity_bags, word_ngrams
from poj.reader.analysis import Analysis

# `extract` for one batch: it takes a part's name.
Features = Callable[[str], Any]


def extract(
    written: Sequence[str], analysis: Analysis, encoding: Encoding, part: str
) -> Terms | Bags:
    """Return hashed terms, for a table to weigh, or ids that are weighted already.

    `written` are the texts before their slang was replaced.
    """
    match part:
        case "words":
            return count_terms(word_ngrams(encoding.syllables), len(written))
        case "characters":
            return count_terms(character_ngrams(analysis), len(written))
        case "spelling":
            return count_terms(spelling_ngrams(written), len(written))
        case "sentences":
            hashed = [(as_ngram_keys(keys), owners) for keys, owners in term_occurrences(analysis)]
            return count_terms(hashed, len(written))
        case "polarity":
            return polarity_bags(encoding.syllables)
        case "vectors" | "network":
            return encoding.ids
    raise ModelError(f"The model has a part {part!r} that this version lacks. Upgrade poj.")
