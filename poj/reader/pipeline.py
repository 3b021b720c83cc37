"""Run texts through the recognizer and the learned stages."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING

from poj.orthography.foreign import masked
from poj.reader import codes, learned
from poj.reader.hyphens import Hyphenator
from poj.reader.line_style import Style, StyleModel
from poj.reader.recognizer import Recognizer
from poj.reader.stages import Stages
from poj.reader.transcriptions import with_transcriptions
from poj.reader.user_words import UserWords

if TYPE_CHECKING:
    from poj.reader.analysis import Analysis
    from poj.reader.decoding import Decoder

_OPEN = codes.code_range(0)
_MARKED = codes.code_range(*codes.MARKED_TONES)
_UNMARKED = codes.code_range(1, 4) + codes.FOREIGN
_HAS_MARK = re.compile(f"[{_MARKED}]").search
_TONELESS = re.compile(f"[{_OPEN}]")
# A line with letters and no marks, or with a word that may have lost its marks.
_LINE_IN_DOUBT = re.compile(
    f"\n([^\n{_MARKED}{_UNMARKED}]*+[{_UNMARKED}][^\n{_MARKED}]*+(?=\n)|[^\n{_OPEN}]*+[{_OPEN}].*+)"
)


class Reader:
    """Reads with one folder's stages. See `Tokenizer` for the settings."""

    def __init__(
        self,
        stages: Stages,
        words: Sequence[tuple[str, str]] = (),
        restores_tones: bool = True,
        rejoin: bool = False,
    ) -> None:
        self.stages, self.restores_tones, self.rejoin = stages, restores_tones, rejoin
        self.user_words = UserWords(words, stages.inventory)
        self.hyphenator = Hyphenator(stages.inventory, cache(self._lexicon))
        self.style_model = StyleModel(stages.inventory, self.hyphenator)
        self.recognizer = Recognizer(stages.inventory, self.hyphenator, self.style_model)

    @property
    def id(self) -> str:
        return self.stages.id

    def _lexicon(self) -> learned.Lexicon:
        own = self.user_words.readings
        return learned.Lexicon(self.stages.arrays("lexicon"), own) if own else self.stages.lexicon

    @cached_property
    def _decoder(self) -> Decoder:
        from poj.reader.decoding import Decoder  # Marked text is tokenised without NumPy.

        return Decoder(self.stages, self.user_words)

    def read(self, texts: Sequence[str]) -> Analysis:
        return self._decoder.decode(texts, self._code)

    def _code(self, text: str) -> str:
        """Code each line in its likeliest style."""
        text = masked(text)

        def recode(line: re.Match[str]) -> str:
            source = text[line.start(1) : line.end(1)]
            style = self.style_model.style_of(
                source, bool(_HAS_MARK(line[1])), len(_TONELESS.findall(line[1]))
            )
            if style is Style.WRITTEN:
                return _TONELESS.sub(
                    lambda code: self.stages.inventory.as_written(code[0]), line[0]
                )
            return "\n" + self.recognizer.code(source, style)

        if self.restores_tones:
            coded = _LINE_IN_DOUBT.sub(recode, self.recognizer.code(text, Style.UNJUDGED))
        else:
            coded = self.recognizer.code(text)
        coded = with_transcriptions(text, coded, self.stages.inventory)
        return self.hyphenator.rejoin(coded) if self.rejoin else coded
