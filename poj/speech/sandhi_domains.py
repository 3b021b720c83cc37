"""Find where the phrases of tone sandhi end, from the kinds of neighbouring words."""

from __future__ import annotations

from enum import IntFlag, auto

import numpy as np

from poj._utils.cache import Memo
from poj.orthography.numerals import DIGITS, NUMERALS
from poj.orthography.sandhi import Position
from poj.reader import units as unit
from poj.reader.units import Array, following, points_of, previous
from poj.speech.utterance import Utterance
from poj.speech.word_classes import load_word_class


class _Is(IntFlag):
    NOUN = auto()
    SHORT = auto()  # Of one syllable.
    NUMERAL = auto()  # Or another word that a counter follows.
    GROUP = auto()  # Thousands, or a group of digits, after which a long number pauses.
    COMPLETE = auto()  # A counter that needs no noun after it.
    PARTICLE = auto()


_NUMBER_WORDS = NUMERALS + "幾半第"
_PRONOUNS = points_of("我你伊阮咱恁𪜶")
_NOUN_LIKE = "家己 逐家 別人 啥人 佗位 這馬 按呢 遮的 遐的"
_STANDING_ALONE = ("這", "tse"), ("彼", "he"), ("遮", "tsia"), ("遐", "hia")
_LISTED = {
    **dict.fromkeys(_NOUN_LIKE.split(), _Is.NOUN),
    **dict.fromkeys("這彼逐每規佗", _Is.NUMERAL),
    **dict.fromkeys("年月日工冬號歲箍擺人陣時搭", _Is.NOUN | _Is.COMPLETE),
    **dict.fromkeys("內外頂中跤底邊裡仔", _Is.NOUN),
    **dict.fromkeys("啦啊矣喔呢咧囉乎嘛唅", _Is.PARTICLE),
    **dict.fromkeys("我你伊阮咱恁𪜶遮遐甲的个紅黃", _Is(0)),
}


def _classify(word: str) -> int:
    if word in _LISTED:
        found = _LISTED[word]
    elif not word.strip(_NUMBER_WORDS):
        is_group = word.endswith(("千", "萬", "億")) or (len(word) > 1 and not word.strip(DIGITS))
        found = _Is.NUMERAL | (_Is.GROUP if is_group else 0)
    elif len(word) > 1 and not word[:-1].strip(_NUMBER_WORDS + "這彼"):  # A numeral and a counter.
        found = _Is.NOUN if _LISTED.get(word[-1], 0) & _Is.COMPLETE else _Is(0)
    else:
        is_noun = not word.endswith("的") and load_word_class("nouns").has(word)
        found = _Is.NOUN if is_noun else _Is(0)
    return int(found | (_Is.SHORT if len(word) == 1 else 0))


_CLASSES = Memo(_classify)


def positions_of(utterance: Utterance) -> Array:
    """Return the `Position` of each unit."""
    points, characters = utterance.points, utterance.characters
    positions = np.full(len(points), Position.INNER, np.uint8)
    repeated = (points == following(points)) & (characters == following(characters))
    repeated &= ~np.isin(characters, points_of(_NUMBER_WORDS))
    positions[repeated & following(repeated) & ~previous(repeated)] = Position.FIRST_OF_THREE
    ends = _phrase_ends(utterance) | utterance.neutral
    positions[ends] = Position.KEPT
    before_suffix = following(_is(utterance, "仔", "á") & ~utterance.neutral)
    positions[before_suffix & ~utterance.neutral] = Position.BEFORE_A
    return positions


def _is(utterance: Utterance, character: str, reading: str) -> Array:
    is_character = utterance.characters == ord(character)
    found: Array = is_character & (utterance.points == utterance.point_of(reading))
    return found


def _phrase_ends(utterance: Utterance) -> Array:
    words, numbers = utterance.words()
    classes = np.fromiter(map(_CLASSES.__getitem__, words), np.uint8, len(words))[numbers]
    is_last, in_word = ~following(utterance.joined), utterance.in_word

    def has(flag: _Is) -> Array:
        found: Array = classes & flag == flag
        return found

    stands_alone = np.logical_or.reduce([_is(utterance, *one) for one in _STANDING_ALONE])
    possessive = _is(utterance, "的", "ê")
    counted = previous((has(_Is.NUMERAL) & ~stands_alone) | (utterance.kinds == unit.NUMBER))
    is_counter = counted & has(_Is.SHORT) & ~has(_Is.COMPLETE)
    # 頂 before a noun is "last", as in 頂禮拜, unless it closes another noun.
    is_prefix = _is(utterance, "頂", "tíng") & has(_Is.SHORT) & ~previous(has(_Is.NOUN))
    is_noun = has(_Is.NOUN) & ~is_counter & ~is_prefix & (utterance.roles != unit.SURNAME)
    owned = previous(possessive)[~utterance.joined][numbers] & ~has(_Is.SHORT)
    is_noun |= owned & ~following(has(_Is.NOUN)) & ~has(_Is.NUMERAL)
    is_noun |= utterance.roles == unit.GIVEN_NAME
    closes = (
        (is_noun & ~following(has(_Is.NOUN | _Is.SHORT)))
        | stands_alone
        | (has(_Is.GROUP) & following(has(_Is.NUMERAL)))
        | following(has(_Is.PARTICLE) & ~following(in_word & ~has(_Is.PARTICLE)))
    )
    before_possessive = following(possessive) & ~np.isin(utterance.characters, _PRONOUNS)
    ends: Array = ~following(in_word & ~utterance.neutral) | before_possessive | (is_last & closes)
    return ends
