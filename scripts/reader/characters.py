"""What the tagger that writes characters learns from."""

from __future__ import annotations

from collections import Counter, defaultdict
from itertools import chain

import numpy as np

from poj.reader import units as unit
from poj.reader.units import Array, points_of
from scripts.reader.accents import pair_counts
from scripts.reader.alphabets import CLAUSE_ENDS, build_alphabet
from scripts.reader.data import Sources
from scripts.reader.lines import Line, Text, is_han
from scripts.reader.tagger import TrainingSet, train_tagger
from scripts.reader.tallies import DICTIONARY, MINISTRY, MODERN, OLDER, RECENT
from scripts.reader.variants import simplified_forms

PRIVATE_USE = range(0xE000, 0xF900)
_FEWEST_MODERN_USES = 4
_FEWEST_OLDER_USES = 15
_FEWEST_WORDS = 3


def standard_pairs(sources: Sources, folds: dict[str, str]) -> dict[tuple[str, str], str]:
    """Map a character with its reading to the one that the Ministry writes, if it has one.

    A variant that the Ministry lists, such as 腳 read `kha`, maps to its headword's character.
    """
    listed = pair_counts(chain(sources.dictionaries["ministry"], sources.modern["moe"]))
    modern = pair_counts(chain(*sources.modern.values(), sources.dictionaries["taigitv"]))
    regular = pair_counts(sources.ministry.characters)
    regular.update(pair for pair, count in modern.items() if count >= _FEWEST_MODERN_USES)
    # Older writers spell some of the Ministry's words as they sound, such as 囡仔 `gín-ná`.
    headwords = {line.written for line in sources.dictionaries["ministry"] if len(line.written) > 1}
    older = Counter(word for line in chain(*sources.older.values()) for word in line.words())
    for word, count in older.items():
        if count >= _FEWEST_OLDER_USES and word[0] in headwords and all(map(is_han, word[0])):
            regular.update(zip(*word, strict=True))
    standard = {pair: folds.get(pair[0], pair[0]) for pair in regular}
    standard |= {pair: pair[0] for pair in listed}
    meant: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for variant, usual in sources.ministry.variants:
        # A variant of one longer word says little about its characters elsewhere.
        for pair, character in zip(variant.pairs(), usual.written, strict=True):
            meant[pair][character] += _FEWEST_WORDS if len(usual.written) == 1 else 1
    for pair, found in meant.items():
        ((character, count),) = found.most_common(1)
        if count >= max(_FEWEST_WORDS, 4 * listed[pair]) and character != pair[0]:
            standard[pair] = character
    for (character, read), _ in listed.most_common():
        standard.setdefault(
            (character.translate(simplified_forms()), read), standard[character, read]
        )
    for written, read in pair_counts(chain(*sources.older.values())).keys() - standard.keys():
        if form := standard.get((folds.get(written, written), read)):
            standard[written, read] = form
    return {pair: form for pair, form in standard.items() if ord(form) not in PRIVATE_USE}


def train_characters(sources: Sources, read: list[Line], folds: dict[str, str]) -> dict[str, Array]:
    """`read` is the text that exists only in Han, as the reader reads it."""
    words, older = dict(sources.dictionaries), dict(sources.older)
    groups = {
        MINISTRY: words.pop("ministry"),
        MODERN: [*chain(*sources.modern.values())],
        RECENT: older.pop("icorpus"),
        OLDER: [*chain(*older.values()), *read, *sources.ministry.characters],
        DICTIONARY: [*chain(*words.values())],
    }
    text = Text.of(list(groups.values()))
    kinds = np.array(list(groups))[text.groups]
    standard = standard_pairs(sources, folds)
    keys = points_of("".join(read + written for written, read in sorted(standard))).view(np.uint64)
    forms = points_of("".join(standard[pair] for pair in sorted(standard)))
    pairs = text.written.astype(np.uint64) << 32 | text.read
    found = keys.searchsorted(pairs).clip(max=len(keys) - 1)
    targets = forms[found] * (keys[found] == pairs)
    # Where the Ministry writes a loanword in letters, the syllable is its own answer.
    is_loan = (kinds == MINISTRY) & (unit.KINDS[text.written] == unit.SYLLABLE)
    data = TrainingSet(
        build_alphabet(text.read, {}, CLAUSE_ENDS),
        text.read,
        text.links,
        text.neutral,
        np.where(is_loan, text.read, targets),
        kinds,
        width=24,
        obeys_ministry=False,
        most_features=1_050_000,
    )
    return train_tagger(data)
