"""Rewrite romanised text in another system, changing nothing else."""

from __future__ import annotations

from functools import cache, partial

from poj._utils.cache import Memo
from poj.orthography import tables
from poj.orthography.case import is_in_capitals, match_case
from poj.orthography.english import PUNCTUATION, is_english
from poj.orthography.foreign import Span, foreign_spans
from poj.orthography.scan import CHUNKS, Word, require_text, scan, whole_syllable
from poj.orthography.syllable import spell
from poj.orthography.systems import SCHEMES, Readable, System, require_system
from poj.orthography.transcriptions import as_tailo

_BYTES_OF_LATIN = 1.5  # A line with more to a character is largely in Han characters.
# Control codes, which respelling leaves alone. The text's own are escaped.
_ESCAPE, _SET_ASIDE, _ESCAPED = "\0", "\0\1", "\0\2"


def convert(text: str, to: System = "tailo", written_in: Readable | None = None) -> str:
    """Respell every syllable, keeping case, layout, Han characters and foreign words.

    No tone is guessed: a syllable without one is taken as tone 1 or 4.

    Args:
        text: text in any spelling.
        to: "tailo", "poj", "tailo-number", "poj-number", "zhuyin", "tlpa" or "ipa".
        written_in: the text's system. Without it, Zhuyin and TLPA are read only where they can be
            nothing else, and a plainly English line keeps its words that show no tone.

    >>> convert("Tian7-iaN2 chin ho2-khoaN3!")
    'Tiān-iánn tsin hó-khuànn!'
    >>> convert("Tiān-iánn tsin hó-khuànn!", to="poj")
    'Tiān-iáⁿ chin hó-khòaⁿ!'
    >>> convert("ㄉㄞˊ-ㄨㄢˊ", to="ipa", written_in="zhuyin"), convert("We chat")
    ('tai²⁴-uan²⁴', 'We chat')
    """
    require_text(text)
    require_system(to)
    every, toned = _respeller(to, False), _respeller(to, True)

    def convert_line(line: str) -> str:
        if len(line.encode(errors="replace")) > _BYTES_OF_LATIN * len(line):
            return every.by_chunks(line)
        respeller = toned if not written_in and is_english(line) else every
        return " ".join(map(respeller.stretches.__getitem__, line.split(" ")))

    text = as_tailo(text, written_in)
    kept = foreign_spans(text)
    converted = "\n".join(map(convert_line, _set_aside(text, kept).split("\n")))
    return _put_back(converted, text, kept) if kept else converted


def _set_aside(text: str, spans: list[Span]) -> str:
    """Leave a placeholder for each span."""
    if not spans:
        return text
    edges = [0, *(edge for span in spans for edge in span[:2]), len(text)]
    pieces = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return _SET_ASIDE.join(piece.replace(_ESCAPE, _ESCAPED) for piece in pieces)


def _put_back(converted: str, text: str, spans: list[Span]) -> str:
    pieces = [piece.replace(_ESCAPED, _ESCAPE) for piece in converted.split(_SET_ASIDE)]
    originals = [*(text[start:end] for start, end, _ in spans), ""]
    return "".join(map(str.__add__, pieces, originals))


class _Respeller:
    """Remembers what stands between spaces, and between Han characters, which have no spaces."""

    def __init__(self, system: System, only_toned: bool) -> None:
        scan_chunk = partial(_convert_chunk, system=system, only_toned=only_toned)
        self._chunks = Memo(scan_chunk)
        self._syllables = Memo(lambda text: scan_chunk(text) if whole_syllable(text) else "")
        self._neutral = Memo(lambda text: self._syllables[text] and scan_chunk(f"--{text}")[2:])
        self.stretches = Memo(self.by_chunks if only_toned else self._by_syllables)

    def by_chunks(self, text: str) -> str:
        pieces = CHUNKS.split(text)
        pieces[1::2] = map(self._chunks.__getitem__, pieces[1::2])
        return "".join(pieces)

    def _by_syllables(self, stretch: str) -> str:
        """Most stretches are one well-formed word, which needs no scanning."""
        bare = stretch.strip(PUNCTUATION)
        word, sign, neutral = bare.partition("--")
        spelled = _respelled(word, self._syllables)
        after = sign and _respelled(neutral, self._neutral)
        if spelled and (after or not sign):
            return stretch.replace(bare, spelled + sign + after, 1)
        return self.by_chunks(stretch)


def _respelled(word: str, syllables: Memo[str]) -> str:
    """Give "" unless the word is all syllables, each of which shows its own case."""
    spelled = [*map(syllables.__getitem__, word.split("-"))]
    return "-".join(spelled) if all(spelled) and not word.isupper() else ""


_respeller = cache(_Respeller)


def _convert_chunk(text: str, system: System, only_toned: bool) -> str:
    pieces, position = [], 0
    for word in scan(text):
        if only_toned and not word.has_tone:
            continue
        capitals = is_in_capitals(text[word.parts[0].start : word.parts[-1].end])
        for index, (start, end, syllable) in enumerate(word.parts):
            if syllable:
                spelled = spell(syllable, system, word.neutral)
                if SCHEMES[system].has_case:
                    spelled = match_case(spelled, text[start:end], capitals)
                pieces += [_mend_link(text[position:start], text, word, index), spelled]
                position = end
    return "".join(pieces) + text[position:]


def _mend_link(between: str, text: str, word: Word, index: int) -> str:
    """Supply the hyphen that digits made needless, and write a neutral zero as `--`."""
    start = word.parts[index].start
    if index:
        return between + "-" if word.parts[index - 1].end == start else between
    if word.neutral and text[start - 1] == "0":
        return between[:-1].rstrip(tables.HYPHENS) + "--"
    return between
