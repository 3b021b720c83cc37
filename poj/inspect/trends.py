"""How often words are used from year to year, or from group to group."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from poj._utils.display import Records
from poj._utils.storage import StrPath
from poj.corpus import read_groups
from poj.corpus.groups import year_of
from poj.errors import InputError
from poj.inspect.counts import By, require_words
from poj.inspect.figures import PICTURE_FORMATS, save_figure
from poj.inspect.fonts import FONT_ADVICE, choose_fonts
from poj.inspect.matching import Matcher, locate
from poj.inspect.projection import COLOURS
from poj.orthography import System
from poj.tokenizer import LEMMATIZER, Tokenizer
from poj.vectors.syllables import reading_of

_MOST_BARS = 200
_MARKERS = "osD^vP*X"

Series = list[tuple[str, list[float]]]

logger = logging.getLogger("poj")


class Use(NamedTuple):
    """A word's `count` among a group's `total` words."""

    group: str
    word: str
    han: str
    count: int  # type: ignore[assignment]
    total: int
    per_10000: float


class Trend(Records[Use]):
    """Each word's use in each group."""

    def save(self, path: StrPath, to: System = "tailo") -> None:
        """Draw lines over the years, or else bars.

        Args:
            path: a PNG, SVG or PDF file.
            to: the system that the legend is written in.
        """
        if Path(path).suffix.lower() not in PICTURE_FORMATS:
            raise InputError(f"Cannot draw in {path}. Name a .png, .svg or .pdf file.")
        save_figure(lambda: self._draw(to), path)

    def _draw(self, to: System = "tailo") -> Any:
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        groups = list(dict.fromkeys(use.group for use in self))
        names = {use.word: (reading_of(use.word, to), use.han) for use in self}
        families, missing = choose_fonts([*groups, *map("".join, names.values())])
        if missing:
            logger.warning("No installed font has %s. %s", "".join(sorted(missing)), FONT_ADVICE)
        series = [
            (
                f"{reading} {'' if missing & set(han) else han}".strip(),
                [use.per_10000 for use in self if use.word == word],
            )
            for word, (reading, han) in names.items()
        ]
        with rc_context({"font.family": families}):
            axes = Figure(figsize=(7.5, 4.2), layout="constrained").subplots()
            (_draw_lines if all(map(_is_period, groups)) else _draw_bars)(axes, groups, series)
            axes.set_ylabel("Uses per 10,000 words")
            axes.set_ylim(bottom=0)
            axes.spines[["top", "right"]].set_visible(False)
            axes.tick_params(labelfontfamily=families)
            axes.grid(axis="y", alpha=0.25)
            axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
        return axes.figure


def _is_period(group: str) -> bool:
    return all(year == str(year_of(year)) for year in group.split("-"))


def _draw_lines(axes: Any, periods: list[str], series: Series) -> None:
    from matplotlib.ticker import MaxNLocator

    years = [year_of(period) for period in periods]
    for index, (name, rates) in enumerate(series):
        colour, marker = COLOURS[index % len(COLOURS)], _MARKERS[index % len(_MARKERS)]
        axes.plot(years, rates, label=name, color=colour, marker=marker, ms=4, clip_on=False)
    axes.ticklabel_format(axis="x", useOffset=False)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.set_xlabel("First year of the period" if "-" in periods[0] else "Year")


def _draw_bars(axes: Any, groups: list[str], series: Series) -> None:
    if len(groups) > _MOST_BARS:
        raise InputError(f"{len(groups):,} groups are too many to draw. Put dates in --bin years.")
    width = 0.8 / len(series)
    for index, (name, rates) in enumerate(series):
        places = [place - 0.4 + (index + 0.5) * width for place in range(len(groups))]
        axes.bar(places, rates, width, label=name, color=COLOURS[index % len(COLOURS)])
    axes.set_xticks(range(len(groups)), groups, rotation=30, ha="right")


def trend(
    words: str | Iterable[str],
    source: Any,
    by: By = None,
    *,
    bin: int | None = None,
    tokenizer: Tokenizer = LEMMATIZER,
    **reading: Any,
) -> Trend:
    """Count words or phrases in each group. The result's `save` draws them.

    >>> [use.count for use in trend("電影", ["看戲", "khoaN3 tian7-iaN2"], [1925, 1965])]
    [0, 1]

    Args:
        words: one word or phrase in any spelling, or several.
        source: files, a folder or a corpus, or a list of texts.
        by: a column, "folder", "file" or "sheet", or a group for each text.
        bin: read each group as a year, and put this many years together.
        tokenizer: what makes the words. The default gives lemmas.
        reading: `text_column`, `sheet` and `encoding`.
    """
    listed = [words] if isinstance(words, str) else list(words)
    matchers = {}
    for word in listed:
        matcher = Matcher(word, tokenizer)
        matchers[" ".join(matcher.query.words)] = matcher
    if not matchers:
        raise InputError("Give at least one word to count.")
    totals, counts = _count(read_groups(source, by, bin=bin, **reading), matchers, tokenizer)
    require_words(totals)
    for word, matcher in matchers.items():
        if note := matcher.homophone_note():
            logger.warning("%s", note)
        if not counts[word]:
            logger.warning("%s was not found in any group.", matcher.sought)
    return Trend(
        Use(group, word, matchers[word].han, uses[group], total, 10_000 * uses[group] / total)
        for group, total in totals.items()
        for word, uses in counts.items()
    )


def _count(
    groups: dict[str, list[str]], matchers: dict[str, Matcher], tokenizer: Tokenizer
) -> tuple[Counter[str], dict[str, Counter[str]]]:
    """Count each group's words, and each word's matches in it, as a concordance finds them."""
    totals, counts = Counter[str](), {word: Counter[str]() for word in matchers}
    names = (name for name, texts in groups.items() for _ in texts)
    for analysis in tokenizer.analyze_all(chain.from_iterable(groups.values())):
        owners = list(islice(names, len(analysis.texts)))
        for name, size in zip(owners, np.diff(tokenizer.words_of(analysis).bounds), strict=True):
            totals[name] += int(size)
        for word, matcher in matchers.items():
            counts[word].update(
                owners[locate(span, analysis)[0]] for span in matcher.spans(analysis)
            )
    return +totals, counts
