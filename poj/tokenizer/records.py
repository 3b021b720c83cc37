"""An analysis as `Token` records, punctuation included."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from poj._utils.cache import Memo
from poj._utils.display import Records
from poj.reader import units as unit
from poj.reader.analysis import Analysis, Words
from poj.reader.units import Array
from poj.speech.neutral import is_neutral
from poj.tokenizer.token import Kind, Token

# A word's last unit, and the fields of its token from `kind` on.
_Word = tuple[int, Kind, str, tuple[str, ...], bool, str, str]
_WITH_LETTERS = {"roman", "mixed"}
_NEW_TOKEN = partial(tuple.__new__, Token)  # Three times as fast as calling the class.


def token_records(
    analysis: Analysis,
    words: Words,
    lemmas: Words,
    written: tuple[Analysis, Array, Array] | None = None,
) -> Iterator[Records[Token]]:
    """Yield each text's records, with offsets into that text.

    Args:
        analysis, words, lemmas: the texts, and the tokens and lemmas found in them.
        written: the same texts in another script, with each word's first and last unit there.
            The records then have that script's text, offsets and punctuation.
    """
    source, firsts, lasts = written or (analysis, words.firsts, words.lasts)
    kinds = source.units.kinds.tobytes().decode()
    kinds_of_words = [*map(_KINDS.__getitem__, map(kinds.__getitem__, _spans(firsts, lasts)))]
    spans = [*_spans(words.firsts, words.lasts)]
    spelled = [*map(analysis.stages.inventory.spelled, analysis.units.read.tolist())]
    has_letters = analysis.has_romanised and not _WITH_LETTERS.isdisjoint(kinds_of_words)
    columns = (
        lasts.tolist(),
        kinds_of_words,
        words.norms,
        [tuple(filter(None, spelled[span])) for span in spans],
        is_neutral(analysis, guess_romanised=False)[words.firsts].tolist(),
        _characters(analysis, spans, kinds_of_words) if has_letters else [""] * len(spans),
        map(" ".join, overlapped(lemmas, words.firsts, words.lasts)),
    )
    return _placed(source, dict(zip(firsts.tolist(), zip(*columns, strict=True), strict=True)))


def overlapped(words: Words, firsts: Array, lasts: Array) -> Iterator[list[str]]:
    """Yield the words that each span of units overlaps."""
    edges = words.lasts.searchsorted(firsts), words.firsts.searchsorted(lasts, "right")
    return map(words.norms.__getitem__, map(slice, edges[0].tolist(), edges[1].tolist()))


def _spans(firsts: Array, lasts: Array) -> Iterator[slice]:
    return map(slice, firsts.tolist(), (lasts + 1).tolist())


def _characters(analysis: Analysis, spans: list[slice], kinds: list[Kind]) -> list[str]:
    """Return each word in characters, or "" where that is as it is written."""
    pieces, afters = analysis.han_pieces()
    followed = [*map(str.__add__, pieces, afters)]
    return [
        "".join(followed[span.start : span.stop - 1]) + pieces[span.stop - 1]
        if kind in _WITH_LETTERS
        else ""
        for span, kind in zip(spans, kinds, strict=True)
    ]


def _placed(source: Analysis, words: dict[int, _Word]) -> Iterator[Records[Token]]:
    """Walk the units. Each of `words` is listed by its first, and the signs lie between them."""
    units, whole = source.units, source.text
    starts, ends, points = units.starts.tolist(), source.ends.tolist(), units.written.tolist()
    is_sign = ((units.kinds == unit.SIGN) & ~source.neutral_signs).tolist()
    for offset, (first, end) in zip(source.offsets, pairwise(source.bounds.tolist()), strict=False):
        tokens: Records[Token] = Records()
        while first < end:
            last, start = first, starts[first]
            if first in words:
                last, kind, norm, syllables, neutral, han, lemma = words[first]
                text = whole[start : ends[last]]
                fields = kind, norm, syllables, neutral, han or text, lemma
                tokens.append(_NEW_TOKEN((text, start - offset, ends[last] - offset, *fields)))
            elif is_sign[first]:
                # A run of one sign, such as `……`, is one token.
                while is_sign[last + 1] and points[last + 1] == points[last]:
                    if starts[last + 1] > starts[last] + 1:
                        break
                    last += 1
                text = whole[start : ends[last]]
                fields = "punctuation", text, (), False, text, ""
                tokens.append(_NEW_TOKEN((text, start - offset, ends[last] - offset, *fields)))
            first = last + 1
        yield tokens


def _kind_of(units: str) -> Kind:
    """Name a word by the kinds of its units."""
    kinds = {kind for kind in map(ord, units) if kind >= unit.NUMBER}
    if unit.HAN in kinds:
        return "han" if len(kinds) == 1 else "mixed"
    if max(kinds) >= unit.SYLLABLE:
        return "roman"
    return "number" if kinds == {unit.NUMBER} else "foreign"


_KINDS = Memo(_kind_of, 10_000)
