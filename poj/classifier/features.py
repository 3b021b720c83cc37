"""What each linear part counts in a text. Saved models depend on every hash that is made here."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np

from poj._utils.unicode import normalize
from poj.classifier.clauses import BLAME, INSIDE, PRAISE, are_emoji, clause_states
from poj.classifier.featurizer import Featurized, text_hash
from poj.features.ngrams import LAYOUT, LETTERS, Bags, Counts, counted, key_of, ngrams
from poj.features.spans import Array, Spans
from poj.orthography.scan import HAN
from poj.reader import units as unit

# Offsets of an n-gram's members. The gapped pairs tie `bô` to the verb in `bô siánn hó-khuànn`.
_SYLLABLE_PATTERNS = ((0,), (0, 1), (0, 1, 2), (0, 2), (0, 3))
_RUNS = tuple(tuple(range(length)) for length in range(1, 7))
_TURNS = "毋過 毋閣 不過 可是 可惜 只是 然而 結果"
_TURN_PAIRS = np.sort([ord(pair[0]) << 32 | ord(pair[1]) for pair in _TURNS.split()]).astype("u8")
_STOP = ord(",")
# Questions and exclamations stay, other clause marks become one, and the other signs 0.
_SIGN_ITEMS = np.zeros(0x10000, np.uint8)
for _signs in "?？", "!！", ",\n.;:，。、；：…．":
    _SIGN_ITEMS[unit.points_of(_signs)] = ord(_signs[0])


def word_bags(batch: Featurized) -> Bags:
    """Each text's embedding ids, weighted so that their sum is a mean."""
    spans = batch.id_spans
    return Bags(batch.ids, (1 / spans.lengths[spans.owners()]).astype(np.float32), spans)


def format_1_ngrams(batch: Featurized, reads_spelling: bool) -> Counts:
    written = _spelling_ngrams(batch) if reads_spelling else ()
    return counted([*_word_ngrams(batch), *written])


def _word_ngrams(batch: Featurized) -> Iterator[Array]:
    """Words, runs and gapped pairs of syllables, and syllables by what governs them."""
    records, spans = batch.records, batch.record_spans
    rows, syllables = spans.owners(), records["syllable"]
    begins = records["word"].nonzero()[0]
    negated, is_last = clause_states(records["role"], spans)
    in_context = syllables.astype(np.uint64) << 2 | (negated + 2 * is_last).astype(np.uint64)
    yield from ngrams(syllables, rows, _SYLLABLE_PATTERNS)
    yield from ngrams(records["word"][begins], rows[begins], [(0,)], salt=2)
    yield from ngrams(in_context, rows, [(0,)], salt=3)
    yield from _polar_ngrams(records, rows, spans, negated)


def _polar_ngrams(records: Array, rows: Array, spans: Spans, negated: Array) -> Iterator[Array]:
    """N-grams in which any word of praise, or of blame, stands for all the others."""
    roles = records["role"]
    is_polar = (roles == PRAISE) | (roles == BLAME)
    polar = is_polar.nonzero()[0]
    thirds = 3 * (polar - spans.starts[rows[polar]]) // spans.lengths[rows[polar]]
    placed = (roles[polar] * 2 + negated[polar]) * 3 + thirds
    yield from ngrams(placed, rows[polar], [(0,)], salt=4)
    kept = (roles != INSIDE).nonzero()[0]
    items = np.where(is_polar, roles, records["syllable"])[kept]
    yield from ngrams(items, rows[kept], _SYLLABLE_PATTERNS[1:], salt=5, needed=is_polar[kept])


def polarity_bags(batch: Featurized) -> Bags:
    """Each word of praise as id 1 and each of blame as id 2, or the reverse under negation.

    The verdict tends to come last, so a word counts for more the later it stands.
    """
    roles, spans = batch.records["role"], batch.record_spans
    (polar,) = ((roles == PRAISE) | (roles == BLAME)).nonzero()
    rows = spans.owners()[polar]
    blames = (roles[polar] == BLAME) != clause_states(roles, spans)[0][polar]
    found = Spans.from_lengths(np.bincount(rows, minlength=len(batch)))
    values = (0.5 + (polar - spans.starts[rows]) / spans.lengths[rows]) / found.lengths[rows] ** 0.5
    return Bags(blames.astype(np.int32) + 1, values.astype(np.float32), found)


def _character_ngrams(batch: Featurized) -> Iterator[Array]:
    """Runs of the Ministry's characters, which every spelling shares, and Mandarin too."""
    analysis = batch.source.analysis
    kinds, written = analysis.units.kinds, analysis.units.written
    # The code of a syllable with no character belongs to the reader, which may be rebuilt.
    characters = analysis.usual[:, 0]
    items = np.where(unit.KINDS.take(characters) == unit.HAN, characters, kinds >= unit.NUMBER)
    (signs,) = (kinds < unit.NUMBER).nonzero()
    points = written[signs]
    items[signs] = np.where(are_emoji(points), points, _SIGN_ITEMS.take(points, mode="clip"))
    (foreign,) = (kinds == unit.FOREIGN).nonzero()
    spans = zip(
        analysis.units.starts[foreign].tolist(), analysis.ends[foreign].tolist(), strict=True
    )
    items[foreign] = [text_hash(analysis.text[start:end].lower()) for start, end in spans]
    (kept,) = items.nonzero()
    items, rows = items[kept], analysis.bounds.searchsorted(kept, "right") - 1
    wanted, is_stop = rows >= 0, items == _STOP
    wanted[1:] &= ~(is_stop[1:] & is_stop[:-1])
    items, rows = items[wanted], rows[wanted]
    yield from ngrams(items, rows, _RUNS[:3])
    yield from _turned_ngrams(items, rows)


def _turned_ngrams(items: Array, rows: Array) -> Iterator[Array]:
    """In a text with a `but`, pairs of characters by whether they come before the last or after."""
    pairs = items[:-1].astype(np.uint64) << 32 | items[1:]
    turns = items == ord("但")
    turns[:-1] |= _TURN_PAIRS.take(_TURN_PAIRS.searchsorted(pairs), mode="clip") == pairs
    if not turns.any():
        return
    last = np.full(rows.max() + 1, -1)
    last[rows[turns]] = turns.nonzero()[0]
    (places,) = (last[rows] >= 0).nonzero()
    sided = items[places].astype(np.uint64) << 1 | (places > last[rows[places]])
    yield from ngrams(sided, rows[places], _RUNS[:2], salt=2)


def _sentence_terms(batch: Featurized) -> Counts:
    from poj.features.terms import terms_of  # The shipped model starts sooner without it.

    terms = terms_of(batch.source.analysis)
    return Counts(key_of(terms.keys), terms.owners, terms.counts)


def _spelling_ngrams(batch: Featurized) -> Iterator[Array]:
    """Runs of letters and of layout in the texts as they were written."""
    texts = [f" {' '.join(normalize('NFC', text).split())} " for text in batch.source.texts]
    yield from ngrams(*_code_points(map(str.lower, texts)), _RUNS[:4], LETTERS)
    yield from ngrams(*_code_points(map(layout_of, texts)), _RUNS, LAYOUT)


def _code_points(texts: Iterable[str]) -> tuple[Array, Array]:
    listed = list(texts)
    return unit.points_of("".join(listed)), Spans.from_lengths(list(map(len, listed))).owners()


def layout_of(text: str) -> str:
    """Keep what tells verse from prose: script, capitals, hyphens, spaces and punctuation.

    >>> layout_of("A珠：Kam2 án-ni？ 20 歲")
    'AH：A a-a？ 0 H'
    """
    classes = {ord(character): _class_of(character) for character in set(text)}
    return re.sub("(?<=[Aa0])[a0]+", "", text.translate(classes))


@cache
def _class_of(character: str) -> str:
    if re.match(f"[{HAN}]", character):
        return "H"
    category = unicodedata.category(character)
    return "A" if category == "Lu" else {"L": "a", "M": "a", "N": "0"}.get(category[0], character)


def count_features(part: str, batch: Featurized) -> Counts:
    """Count what a part reads in each text of a batch."""
    if part == "sentences":
        return _sentence_terms(batch)
    ngrams_of = {"words": _word_ngrams, "characters": _character_ngrams}.get(part, _spelling_ngrams)
    return counted(ngrams_of(batch))
