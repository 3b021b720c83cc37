"""Words as the Ministry writes them, so that one word counts as one in every spelling."""

from __future__ import annotations

from poj.reader import units as unit
from poj.reader.analysis import Analysis


def word_forms(analysis: Analysis) -> list[str]:
    """Return the usual characters of each of `analysis.words("lemma")`, or else its lemma."""
    words, characters = analysis.words("lemma"), unit.text_of(analysis.usual[:, 0])
    # A word is all Han if the running count of other units does not rise within it.
    others = (unit.KINDS.take(analysis.usual[:, 0]) != unit.HAN).cumsum()
    is_han = others[words.lasts] == others[words.firsts - 1]
    places = words.firsts.tolist(), words.lasts.tolist(), is_han.tolist()
    return [
        characters[first : last + 1] if in_han else lemma
        for lemma, first, last, in_han in zip(words.norms, *places, strict=True)
    ]
