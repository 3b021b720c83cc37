"""Read SRT and WebVTT, and write them again with other text and the same times and tags.

The text is replaced in place, since pysubs2 loses WebVTT's identifiers, notes and positions.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from poj.corpus.cues import CueText
from poj.corpus.files import File
from poj.corpus.formats import format_suffix
from poj.corpus.lines import file_lines
from poj.corpus.writing import writing_text
from poj.errors import InputError

_TIME = r"(?:(\d{1,9}):)?(\d{1,2}):(\d{1,2})(?:[.,:](\d{1,3}))?"
_TIMING = re.compile(rf"\s*{_TIME}\s*-{{1,2}}>\s*{_TIME}(?!\S)")
_BAD_TIMING = re.compile(r"\s*-?\d[^\s>]{3,20}\s*-->")
_NOT_A_CUE = re.compile(r"(WEBVTT|NOTE|STYLE|REGION)(\s|$)")
_IN_BOTH_FORMATS = r"</?[biu]>"

Rewrite = Callable[[list[str]], Iterable[str]]


class _Cue(NamedTuple):
    """Its text is the file's lines from `first` up to `last`. Its `timing` is the line before."""

    timing: re.Match[str] | None
    first: int
    last: int


class Subtitles:
    """A file's lines, and where among them each cue's text lies."""

    def __init__(self, file: File) -> None:
        self._file, self._lines = file, list(file_lines(file))
        start = next(filter(str.strip, self._lines), "")
        self._is_vtt = start.lstrip().startswith("WEBVTT")
        self._cues = list(self._find_cues())
        if start and not self._is_vtt and not self._cues:
            raise InputError(
                f"{file} cannot be read as subtitles, as no line gives times such as "
                "00:00:01,000 --> 00:00:02,000. Save it as SRT or WebVTT, or else as .txt."
            )

    def _find_cues(self) -> Iterator[_Cue]:
        """Text runs up to the next cue, since people leave empty lines in it, or none after it."""
        lines = self._lines
        timings = [
            index
            for index, line in enumerate(lines)
            if _TIMING.match(line) or _BAD_TIMING.match(line)
        ]
        if timings and not self._is_vtt and re.search(r"[^\s\d]", "".join(lines[: timings[0]])):
            self._file.note("passed over the text above its first subtitle.")
        for timing, end in pairwise([*timings, len(lines)]):
            if end < len(lines) and end - 1 > timing and self._is_identifier(end - 1):
                end -= 1
            if self._is_vtt:
                after_gaps = (index for index in range(timing + 2, end) if not lines[index - 1])
                end = next((one for one in after_gaps if _NOT_A_CUE.match(lines[one])), end)
            while end - 1 > timing and not lines[end - 1].strip():
                end -= 1
            yield _Cue(_TIMING.match(lines[timing]), timing + 1, end)

    def _is_identifier(self, index: int) -> bool:
        if self._is_vtt:
            return not self._lines[index - 1]
        return self._lines[index].strip().isdecimal()

    def _payload(self, cue: _Cue) -> str:
        return "\n".join(self._lines[cue.first : cue.last])

    def texts(self) -> list[str]:
        """Return what each cue says, as one line."""
        shown = [self._lines[cue.first : cue.last] for cue in self._cues]
        new = _without_rolled_lines(shown)
        texts = [CueText.parse("\n".join(lines)).plain for lines in new]
        if new is shown:
            return texts
        self._file.note("its captions roll, so a line that stays on the screen is read once.")
        return list(filter(None, texts))

    def rewritten(self, rewrite: Rewrite, suffix: str) -> str:
        """Return the file in the format that `suffix` names, with each cue's text rewritten."""
        old = [CueText.parse(self._payload(cue)) for cue in self._cues]
        new = _rewritten(old, rewrite)
        if self._is_vtt != (suffix == ".vtt"):
            return self._in_the_other_format(new)
        lines, done = [], 0
        for cue, before, after in zip(self._cues, old, new, strict=True):
            if after.plain != before.plain:
                escaped = self._is_vtt or bool(re.search("&(amp|lt|gt);", self._payload(cue)))
                lines += [*self._lines[done : cue.first], after.payload(escaped)]
                done = cue.last
        return "".join(f"{line}\n" for line in [*lines, *self._lines[done:]])

    def _in_the_other_format(self, texts: list[CueText]) -> str:
        to_vtt = not self._is_vtt
        blocks = ["WEBVTT\n"] * to_vtt
        for number, (cue, text) in enumerate(zip(self._cues, texts, strict=True), 1):
            if cue.timing is None:
                raise self._file.error(cue.first, "these times cannot be read. Correct them.")
            shared = text.with_only(_IN_BOTH_FORMATS)
            if shared.markup != text.markup or cue.timing.string[cue.timing.end() :].strip():
                self._file.note("left out the tags and positions that the other format lacks.")
            parts = cue.timing.groups("0")
            times = " --> ".join(_time(one, to_vtt) for one in (parts[:4], parts[4:]))
            lines = filter(str.strip, shared.payload(escaped=to_vtt).split("\n"))
            blocks.append("\n".join([str(number), times, *lines, ""]))
        return "\n".join(blocks)


def rewrite_subtitles(file: File, target: Path, rewrite: Rewrite) -> None:
    """Write the subtitles in `file` to `target`, with what `rewrite` makes of their texts."""
    text = Subtitles(file).rewritten(rewrite, format_suffix(target))
    with writing_text(target) as stream:
        stream.write(text)


def _time(parts: tuple[str, ...], is_vtt: bool) -> str:
    return "{:0>2}:{:0>2}:{:0>2}{mark}{:0<3}".format(*parts, mark="." if is_vtt else ",")


def _rewritten(texts: list[CueText], rewrite: Rewrite) -> list[CueText]:
    def is_cut(text: CueText) -> bool:
        return sum(map(bool, text.runs)) > 1

    if not texts:
        return []
    # The runs go apart, or they would count twice in what is judged over the whole text.
    wholes, cut = [*rewrite([text.plain for text in texts])], [*filter(is_cut, texts)]
    answers, results = iter(rewrite([run for text in cut for run in text.runs]) if cut else ()), []
    for text, whole in zip(texts, wholes, strict=True):
        runs = list(islice(answers, len(text.runs))) if is_cut(text) else text.runs
        results.append(text.with_text(whole, runs))
    return results


def _without_rolled_lines(cues: list[list[str]]) -> list[list[str]]:
    """Automatic captions start each cue with the last one's end. Others are returned as given."""
    cues_lines = [
        [(line, plain) for line in lines if (plain := CueText.parse(line).plain)] for lines in cues
    ]
    plains = [[plain for _, plain in lines] for lines in cues_lines]
    repeats = [0, *(_overlap(above, below) for above, below in pairwise(plains))]
    # A cue that is wholly said again, as in a refrain, is no sign of rolling.
    signs = [
        0 < count < len(lines)
        for count, lines in zip(repeats[1:], plains[1:], strict=True)
        if len(lines) > 1
    ]
    is_timed_by_word = any(re.search(r"<\d\d:[\d:.]+>", line) for lines in cues for line in lines)
    if 2 * sum(signs) <= len(signs) or (sum(signs) < 2 and not is_timed_by_word):
        return cues
    return [
        [line for line, _ in one[count:]] for one, count in zip(cues_lines, repeats, strict=True)
    ]


def _overlap(above: list[str], below: list[str]) -> int:
    most = min(len(above), len(below), 4)  # A screen shows no more.
    return next((count for count in range(most, 0, -1) if above[-count:] == below[:count]), 0)
