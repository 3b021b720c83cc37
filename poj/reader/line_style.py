"""Tell how a line was written: with all its tones, some or none, or in another language."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from enum import IntEnum, auto

from poj.orthography.scan import CHUNKS, foreign_form, is_number
from poj.reader.chunks import ChunkMemo
from poj.reader.codes import Inventory, has_tone, lacks_tone, without_tones
from poj.reader.hyphens import Hyphenator


class Style(IntEnum):
    WRITTEN = auto()
    TONELESS = auto()
    FOREIGN = auto()
    HALF_MARKED = auto()
    # As written, but a word that may have lost its marks is toneless, to get its line judged.
    UNJUDGED = auto()


# The log-odds that text is toneless, and that it is foreign, against its being as written.
LogOdds = tuple[float, float]

# The log of each style's prior odds against a line as written.
_PRIORS, _HALF_MARKED_PRIOR = (-2.0, -2.5), -4.0
_ENOUGH_CHARACTERS = 400  # to tell a line with no tones by
_LOST_SHARE = 0.5  # of a half-marked line's words
_KEPT_EVIDENCE = math.log(1 - _LOST_SHARE)
_SUSPECT_EVIDENCE = 2.0
_WORDS_PER_SUSPECT = 12  # With fewer, the marked words would outweigh them.
# Past these, a strange word is as likely to be a rare word or a name.
_MOST_EVIDENCE, _MOST_FOR_NAMES = 9.0, 3.0
_UNSEEN_USES = 0.3  # So a spelling that no source has holds against a rival seen once or twice.
# How much likelier a word that is not made of syllables is in English than in Hokkien text.
_FOREIGN_WORD_EVIDENCE = math.log(25)
# The share of English text for a word that its counts lack. Few short words are among those.
_UNSEEN_SHORT_SHARE, _UNSEEN_LONG_SHARE = 1e-8, 2e-5


class StyleModel:
    """Naive Bayes over a line's words, remembering each chunk."""

    def __init__(self, inventory: Inventory, hyphenator: Hyphenator) -> None:
        self._inventory, self._hyphenator = inventory, hyphenator
        self._loss = ChunkMemo[float](self._weigh_stretch_loss, sum)
        self._evidence = ChunkMemo(self._weigh_stretch, _total)

    def is_suspect(self, word: str) -> bool:
        """Is the word far likelier to have lost a mark than to be right as it stands?"""
        return lacks_tone(word) and self._weigh_loss(word) > _SUSPECT_EVIDENCE

    def style_of(self, line: str, is_marked: bool, suspects: int) -> Style:
        """Take a line, whether it shows a mark, and how many syllables its suspects lack."""
        if not is_marked:
            cut = line.find(" ", _ENOUGH_CHARACTERS)
            chunks = CHUNKS.findall(line if cut < 0 else line[:cut])
            toneless, foreign = _total([_PRIORS, *map(self._evidence.__getitem__, chunks)])
            if toneless > -math.inf:
                odds = {Style.WRITTEN: 0, Style.TONELESS: toneless, Style.FOREIGN: foreign}
                return max(odds, key=odds.__getitem__)
        if not suspects or suspects * _WORDS_PER_SUSPECT < line.count(" "):
            return Style.WRITTEN
        loss = sum(map(self._loss.__getitem__, CHUNKS.findall(line)), _HALF_MARKED_PRIOR)
        return Style.HALF_MARKED if loss > 0 else Style.WRITTEN

    def _words(self, chunk: str) -> Iterator[tuple[str, str]]:
        """Yield each word's text and its code, which is "" unless it is wholly syllables."""
        if word := self._hyphenator.well_formed(chunk):
            yield chunk, word
            return
        for scanned in self._hyphenator.words(chunk, toneless=True):
            word = self._hyphenator.code_of(scanned.parts)
            is_hokkien = len(word) == len(scanned.parts) or scanned.has_tone
            yield chunk[scanned.parts[0].start : scanned.parts[-1].end], word * is_hokkien

    def _weigh_loss(self, word: str) -> float:
        """How much likelier a word that lacks a tone is in a half-marked line than in another."""
        lexicon, letters = self._hyphenator.lexicon(), without_tones(word)
        written = self._inventory.as_written(word)
        if written in lexicon.unmarked:
            return 0.0
        counts = lexicon.homographs[letters]
        if letters != word and counts.get(written, 0) * 100 >= counts.get(letters, 0):
            return _KEPT_EVIDENCE
        odds = min(lexicon.log_share(letters) - lexicon.log_share(written), _MOST_EVIDENCE)
        return math.log(1 - _LOST_SHARE + _LOST_SHARE * math.exp(odds))

    def _weigh_stretch_loss(self, chunk: str) -> float:
        return sum(
            min(self._weigh_loss(word), _MOST_FOR_NAMES if text[0].isupper() else math.inf)
            if lacks_tone(word)
            else _KEPT_EVIDENCE
            for text, word in self._words(chunk)
            if word
        )

    def _weigh_stretch(self, chunk: str) -> LogOdds:
        return _total(self._weigh_word(*word) for word in self._words(chunk))

    def _weigh_word(self, text: str, word: str) -> LogOdds:
        if not word:  # Names are as much at home in Hokkien.
            weight = 0 if is_number(text) else 1 if text.islower() else 0.25
            return 0.0, weight * _FOREIGN_WORD_EVIDENCE
        if has_tone(word):
            return -math.inf, 0.0
        lexicon, as_written = self._hyphenator.lexicon(), self._inventory.as_written(word)
        toneless = lexicon.log_share(word)
        # A listed word is right as it stands, unless the other words say that tones are missing.
        written = toneless if as_written in lexicon.unmarked else lexicon.log_share(as_written)
        if uses := lexicon.count(word):
            written = max(written, toneless + math.log(_UNSEEN_USES / uses))
        share = lexicon.english.get(text.lower() if text.isascii() else foreign_form(text))
        foreign = math.log(share) if share else _unseen_english(text, len(word))
        return toneless - written, foreign - written


def _total(odds: Iterable[LogOdds]) -> LogOdds:
    toneless = foreign = 0.0
    for for_toneless, for_foreign in odds:
        toneless += for_toneless
        foreign += for_foreign
    return toneless, foreign


def _unseen_english(text: str, syllables: int) -> float:
    if syllables > 1 and text.isalpha():  # single, suite
        return math.log(_UNSEEN_LONG_SHARE)
    return syllables * math.log(_UNSEEN_SHORT_SHARE)
