"""Find words that another tone would fit far better, by the lexicon and the syllable trigrams."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from poj._utils.cache import Memo
from poj.orthography.problems import Finding
from poj.reader import Stages, codes
from poj.reader.units import points_of, text_of
from poj.tokenizer.proofreading.draft import Draft
from poj.tokenizer.variants import Span

Rivals = list[tuple[str, float]]

_REGIONAL_TONES = 6, 9
# A logistic regression, on held-out sentences with one tone changed, gave these weights.
_LM_WEIGHT, _COUNT_WEIGHT, _KNOWN = 0.46, 0.74, 2.65
# The rest is in its log-odds.
_LIKELY, _MORE_FOR_NAMES, _MORE_FOR_LONE = 5.0, 5.0, 3.0
_CLEAR, _LEAD = 3.0, 2.5  # past likely, and past the next answer
_WORTH_SCORING = -0.5


def findings(draft: Draft) -> Iterator[Finding]:
    typed = text_of(draft.typed)
    for (first, end), answers in _scored(draft, typed).items():
        needed = _LIKELY + _MORE_FOR_NAMES * draft.is_name(first)
        needed += _MORE_FOR_LONE * (end - first == 1)
        best = max(answers)[0]
        if best > needed:
            close = [word for odds, word in sorted(answers, reverse=True) if odds > best - _LEAD]
            meant = [_with_tones(draft, first, typed[first:end], word) for word in close[:2]]
            is_clear = len(close) == 1 and best > needed + _CLEAR
            yield draft.finding(first, end, "wrong-tone", meant, is_clear)


def _scored(draft: Draft, typed: str) -> dict[Span, list[tuple[float, str]]]:
    """Give each word in doubt its rivals, with their log-odds against it."""
    rivals, shows_tones = _rivals_by_word(draft.stages), draft.shows_tones.tolist()
    tries = [
        (first, end, *rival)
        for first, end in draft.romanised_words
        if shows_tones[first]
        for rival in rivals[typed[first:end]]
    ]
    changes = [
        (number, place, ord(code))
        for number, (first, _, word, _) in enumerate(tries)
        for place, code in enumerate(word, first)
        if code != typed[place]
    ]
    scored = defaultdict(list)
    if changes:
        numbers, places, candidates = np.array(changes).T
        (kept,) = (draft.typed != ord("-")).nonzero()  # N-grams run on across `--`.
        read, places = draft.typed[kept], kept.searchsorted(places)
        score = partial(draft.stages.syllable_lm.score, read, places)
        gains = np.bincount(numbers, score(candidates) - score(read[places]))
        for (first, end, word, odds), gain in zip(tries, gains.tolist(), strict=True):
            scored[first, end].append((odds + _LM_WEIGHT * gain, word))
    return scored


@cache
def _rivals_by_word(stages: Stages) -> Memo[Rivals]:
    return Memo(partial(_rivals, stages), capacity=100_000)


def _rivals(stages: Stages, word: str) -> Rivals:
    """List the word with one tone changed, or if it is unknown with any, by their counts."""
    tones, count = codes.tone_of(points_of(word)).tolist(), stages.lexicon.count
    if len(word) > codes.LONGEST_WORD or any(tone in _REGIONAL_TONES for tone in tones):
        return []
    others = {
        word[:place] + chr(codes.with_tone(point, tone)) + word[place + 1 :]
        for place, point in enumerate(map(ord, word))
        for tone in stages.inventory.syllable(point).possible_tones
        if tone not in _REGIONAL_TONES
    }
    if count(letters := codes.without_tones(word)) and not count(word):
        others.update(stages.lexicon.homographs[letters].keys() - {letters})
    own = _log_odds(count(word))
    odds = ((one, _log_odds(count(one)) - own) for one in sorted(others - {word}))
    return [rival for rival in odds if rival[1] > _WORTH_SCORING]


def _log_odds(uses: float) -> float:
    return _COUNT_WEIGHT * math.log1p(uses) + _KNOWN * (uses > 0)


def _with_tones(draft: Draft, first: int, typed: str, meant: str) -> str:
    """Write a word as it was written, but for the tones that differ."""
    end, syllable_of = first + len(typed), draft.stages.inventory.syllable
    changed = {
        place: syllable_of(
            codes.with_tone(int(draft.units.written[place]), codes.tone_of(ord(new)))
        )
        for place, (old, new) in enumerate(zip(typed, meant, strict=True), first)
        if old != new
    }
    return draft.respelled(first, end, changed, draft.leans_to_poj(first, end))
