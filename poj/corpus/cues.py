"""Take the markup out of one subtitle, and put it back round a rewritten text."""

from __future__ import annotations

import html
import re
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from poj.corpus.wrapping import is_wrapped

if TYPE_CHECKING:
    from rapidfuzz.distance import MatchingBlock

# Only what players take for markup: 我 <3 你 and the title <海角七號> are text.
_MARKUP = re.compile(
    r"(<rt\b[^<>\n]*>[^<]*(?:</rt>)?"
    r"|</?(?:[bcisu]|ruby|rt)(?:\.[^<>\s]*)?>|</?(?:v|lang)(?:[. \t][^<>\n]*)?>"
    r"|</?(?:font|span)(?:\s[^<>=\n]*=[^<>\n]*)?>|<(?:\d+:)?\d\d:\d\d[.,]\d+>"
    r"|\{\\[^{}\n]*\}|<br ?/?>|\n)",
    re.IGNORECASE,
)
_BREAK = re.compile(r"<br ?/?>|\n", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,32};")
_IN_A_SYLLABLE = re.compile(r"[0-9A-Za-z\xc0-\u036f\u1e00-\u1eff\u207f]{2}")


class CueText(NamedTuple):
    """`runs` of plain text, with one piece of `markup`, or a line break, between each two."""

    runs: list[str]
    markup: list[str]

    @classmethod
    def parse(cls, payload: str) -> CueText:
        pieces = _MARKUP.split(payload)
        runs = [_ENTITY.sub(lambda match: html.unescape(match[0]), run) for run in pieces[::2]]
        return cls(
            [re.sub(r"[ \t\r\n]+", " ", run) for run in runs], pieces[1::2]
        )._with_lines_joined()

    def _with_lines_joined(self) -> CueText:
        """Make each line break one space, or nothing inside a word."""
        lines: list[list[str]] = [[]]
        for run, markup in zip(self.runs, [*self.markup, ""], strict=True):
            lines[-1].append(run)
            if _BREAK.fullmatch(markup):
                lines.append([])
        above = ""
        for line in lines:
            if filled := [index for index, run in enumerate(line) if run.strip()]:
                first, last = filled[0], filled[-1]
                line[:first], line[last + 1 :] = [""] * first, [""] * (len(line) - last - 1)
                line[first] = line[first].lstrip()
                line[last] = line[last].rstrip()
                text = "".join(line)
                line[first] = " " * bool(above and not is_wrapped(above, text)) + line[first]
                above = text
            else:
                line[:] = [""] * len(line)
        return self._replace(runs=[run for line in lines for run in line])

    @property
    def plain(self) -> str:
        return "".join(self.runs)

    def with_text(self, text: str, runs: list[str]) -> CueText:
        """Cut `text`, which is `plain` rewritten, where the markup belongs.

        `runs` are this cue's, each rewritten alone. They lack context, so they only show where.
        """
        from rapidfuzz.distance import Indel

        rough, cuts = "".join(runs), [0]
        blocks = Indel.opcodes(rough, text).as_matching_blocks()
        places = zip(accumulate(map(len, self.runs)), accumulate(map(len, runs)), strict=True)
        plain = self.plain
        for markup, (old, new) in zip(self.markup, places, strict=False):
            if old in (0, len(plain)):
                cut = old and len(text)
            else:
                cut = _tidied(text, _aligned(new, blocks), markup, plain[old - 1 : old + 1])
            cuts.append(max(cut, cuts[-1]))
        ends = [*cuts[1:], len(text)]
        return self._replace(runs=[text[start:end] for start, end in zip(cuts, ends, strict=True)])

    def with_only(self, kept: str) -> CueText:
        """Drop the markup that does not match the pattern `kept`, but for line breaks."""
        breaks = ("\n" if _BREAK.fullmatch(one) else one for one in self.markup)
        return self._replace(
            markup=[one if re.fullmatch(f"\n|{kept}", one) else "" for one in breaks]
        )

    def payload(self, escaped: bool) -> str:
        """Write the cue's lines. WebVTT needs &, < and > `escaped`."""
        runs = [html.escape(run, quote=False) for run in self.runs] if escaped else self.runs
        text = "".join(run + markup for run, markup in zip(runs, [*self.markup, ""], strict=True))
        # The space that stood for a line break goes. An empty line would end the cue.
        lines = (re.sub(r"^((?:<[^<>]*>|{[^{}]*})*) ", r"\1", line) for line in text.split("\n"))
        return "\n".join(line.strip() or " " for line in lines)


def _aligned(place: int, blocks: list[MatchingBlock]) -> int:
    """Carry a place across to the other text. The last block is an empty one at the ends."""
    before = [block for block in blocks if block.a < place and block.size]
    a, b, size = before[-1] if before else (0, 0, 0)
    after = next(block for block in blocks if block.a >= place)
    is_one_for_one = after.a - a == after.b - b  # as from 母湯 to 毋通
    return b + (place - a if is_one_for_one else min(size, place - a))


def _tidied(text: str, cut: int, markup: str, around: str) -> int:
    """Move a cut to a fit place for `markup`, which stood between the two characters `around`."""
    if not _IN_A_SYLLABLE.match(around):
        while cut and _IN_A_SYLLABLE.match(text, cut - 1):
            cut += 1
    if around[1] in " -":
        return cut
    if _BREAK.fullmatch(markup):  # A wrapped word leaves its hyphen above.
        return len(text) - len(text[cut:].lstrip("-"))
    return cut + (text.startswith(" ", cut) and not markup.startswith(("</", "<rt")))
