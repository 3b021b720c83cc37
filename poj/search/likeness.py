"""Judge how alike two texts are: by edit distance, unless they say different things."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import zip_longest

import numpy as np
from rapidfuzz.distance import Levenshtein

from poj.features.words import NEGATING_CHARACTERS, NEGATORS
from poj.reader import codes
from poj.reader import units as unit
from poj.reader.stages import load_stages
from poj.search.wording import DECISIVE_POINTS, IN_HAN, LITERAL, TONELESS, Wording

# The share of syllables that the reader may hear differently in two spellings of one text.
_MISREAD = 0.35
# Below this prior, a reading is as likely a slip in the corpora, as `guá` is for 你.
_LOWEST_PRIOR = -60
_NEGATING = NEGATING_CHARACTERS + "非嘸否甭歹䆀"
_NUMERALS = "〇零一二兩三四五六七八九十廿卅百千萬億半壹貳參肆伍陸柒捌玖拾"
_DECISIVE = frozenset(_NEGATING + _NUMERALS)
_STARS = frozenset("★☆⭐🌟✩✭✮✰")

# A sound, a character and the script that it was written in.
Syllable = tuple[str, str, str]


def likeness(first: Wording, second: Wording, threshold: float) -> float:
    """Return the share of syllables that need no edit, or 0 if it cannot reach `threshold`.

    It is also 0 for texts that differ in a negation, number, sign, emoji, link or homophone.
    """
    if not _have_like_extras(first, second):
        return 0.0
    if first.characters == second.characters:
        # With no words, an emoji or a link is all that a text says.
        return float(bool(first.characters) or first == second)
    longest = max(len(first.sounds), len(second.sounds))
    most_edits = int(longest * (1 - threshold + _MISREAD)) + 1
    distance = Levenshtein.distance(
        first.sounds, second.sounds, score_cutoff=most_edits, score_hint=1
    )
    if distance > most_edits:
        return 0.0
    edits = 0
    for one, other in _differences(first, second, distance):
        if one and other and _agree(one, other):
            continue
        edits += 1
        if (longest - edits) / longest < threshold:
            return 0.0
        is_homophone = one and other and _are_homophones(one, other)
        if is_homophone or any(map(_is_decisive, filter(None, (one, other)))):
            return 0.0
    return (longest - edits) / longest


def _have_like_extras(first: Wording, second: Wording) -> bool:
    """One text may add emoji or links to the other's, but not change them, nor add to its stars."""
    if (first.pictures, first.links) == (second.pictures, second.links):
        return True
    stars = [[one for one in text.pictures if one in _STARS] for text in (first, second)]
    return (
        (stars[0] == stars[1] or not all(stars))
        and _one_holds_the_other(first.pictures, second.pictures)
        and _one_holds_the_other(first.links, second.links)
    )


def _one_holds_the_other(first: Sequence[str], second: Sequence[str]) -> bool:
    shorter, longer = sorted((first, second), key=len)
    rest = iter(longer)
    return all(item in rest for item in shorter)


def _differences(
    first: Wording, second: Wording, distance: int
) -> Iterator[tuple[Syllable | None, Syllable | None]]:
    """Align two texts by sound, and yield the places where their characters differ."""
    for block in Levenshtein.opcodes(first.sounds, second.sounds, score_hint=distance):
        ours, theirs = (
            slice(block.src_start, block.src_end),
            slice(block.dest_start, block.dest_end),
        )
        if first.characters[ours] != second.characters[theirs]:
            pairs = zip_longest(_syllables(first, ours), _syllables(second, theirs))
            yield from (pair for pair in pairs if not all(pair) or pair[0][1] != pair[1][1])


def _syllables(text: Wording, span: slice) -> Iterator[Syllable]:
    return zip(text.sounds[span], text.characters[span], text.scripts[span], strict=True)


def _agree(one: Syllable, other: Syllable) -> bool:
    """Could two syllables with different characters be one? Not if writers chose both."""
    (sound, character, script), (spelled, _, other_script) = sorted(
        (one, other), key=lambda syllable: syllable[2] != IN_HAN
    )
    if other_script == IN_HAN or LITERAL in (script, other_script):
        return False
    readings = sound + _readings()[character] if script == IN_HAN else sound
    if TONELESS in (script, other_script):
        return codes.without_tones(spelled) in codes.without_tones(readings)
    return spelled in readings


def _are_homophones(one: Syllable, other: Syllable) -> bool:
    ours, theirs = (sound + _readings()[character] for sound, character, _ in (one, other))
    return one[2] == other[2] == IN_HAN and not set(ours).isdisjoint(theirs)


def _is_decisive(syllable: Syllable) -> bool:
    sound, character, script = syllable
    if script != IN_HAN and load_stages().inventory.spelled(ord(sound)) in NEGATORS:
        return True
    return character in _DECISIVE or ord(character) in DECISIVE_POINTS


@cache
def _readings() -> defaultdict[str, str]:
    """Each character's possible sounds, by the reader's taggers of readings and of characters."""
    stages, found = load_stages(), defaultdict[str, str](str)
    arrays = stages.arrays("readings")
    priors = np.median(arrays["priors"], axis=1)
    likely = arrays["candidates"][:, : priors.shape[1]] * (priors >= _LOWEST_PRIOR)
    for point, row in zip(arrays["points"].tolist(), likely[arrays["symbols"]], strict=True):
        found[chr(point)] = unit.text_of(row[row > 0])
    arrays = stages.arrays("characters")
    written = arrays["candidates"][arrays["symbols"]]
    for point, row in zip(arrays["points"].tolist(), written, strict=True):
        for character in unit.text_of(row[row > 0]):
            found[character] += chr(point)
    return found
