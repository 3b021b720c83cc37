"""The page that shows what reviews say, topic by topic."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from typing import TYPE_CHECKING, Any, NamedTuple

from poj._utils.privacy import without_private
from poj._utils.storage import StrPath
from poj.errors import InputError
from poj.inspect.pages import render_page, write_page

if TYPE_CHECKING:
    from poj.classifier.aspects import Aspects, GroupSummary, Mention

_QUOTES, _MOST_GROUPS = 25, 24
_CONTEXT = 16  # Characters or romanised words, on each side of a clause.
_PIECE = re.compile(r"[!-\u2dff]+\s*|.", re.DOTALL)
_FEW = 10  # With fewer mentions, a share says little.


class Quote(NamedTuple):
    before: str
    clause: str
    after: str
    place: str


class Side(NamedTuple):
    count: int  # type: ignore[assignment]
    quotes: list[Quote]


def write_aspects(
    found: Aspects,
    path: StrPath,
    *,
    by: Iterable[Any] | None = None,
    source: str = "",
    rows: Sequence[str] | None = None,
) -> None:
    """Write an HTML page with a bar for each topic, which leads to quotes.

    Args:
        found: what `poj.aspects` returned.
        path: the file to write. It quotes the reviews, without addresses, links or long numbers.
        by: a group for each text, such as its shop or its date, to compare.
        source: the name of the reviews, such as their file's.
        rows: what to call each text. Default: `row 1` and so on.
    """
    if rows is not None and len(rows) != len(found.texts):
        raise InputError(f"There are {len(found.texts):,} texts and {len(rows):,} names in `rows`.")
    counts = Counter((one.topic, one.label) for one in [*found.mentions, *found.others])

    def side(topic: str | None, label: str) -> Side:
        quoted = found.quotes(topic, label, _QUOTES)
        return Side(counts[topic, label], [_quote(one, found.texts, rows) for one in quoted])

    groups = [] if by is None else found.by(by)
    shown = _largest(groups)
    page = render_page(
        "aspects.html",
        title="What the reviews say",
        found=found,
        topics=sorted(found.summary, key=lambda one: -one.mentions),
        sides={
            topic: (side(topic, "positive"), side(topic, "negative"))
            for topic in [*found.topics, None]
        },
        reviews=sum(bool(text.strip()) for text in found.texts),
        covered=len({one.index for one in found.mentions}),
        groups=[one for one in groups if one.group in shown],
        hidden_groups=len({one.group for one in groups} - shown),
        few=_FEW,
        without_private=without_private,
        source=source,
        written=date.today().isoformat(),
    )
    write_page(path, page)


def _largest(groups: Iterable[GroupSummary]) -> set[str]:
    sizes = Counter({one.group: one.texts for one in groups})
    return {group for group, _ in sizes.most_common(_MOST_GROUPS)}


def _quote(mention: Mention, texts: Sequence[str], rows: Sequence[str] | None) -> Quote:
    """A clause such as 毋過傷鹹 needs the words round it."""
    text, clause = without_private(texts[mention.index]), without_private(mention.text).strip()
    # A clause may begin or end inside an address or a number.
    before, clause, after = text.partition(clause) if clause and clause in text else ("", text, "")
    place = rows[mention.index] if rows else f"row {mention.index + 1}"
    return Quote(_opening(before[::-1])[::-1], clause, _opening(after), place)


def _opening(text: str) -> str:
    """The start of a text, cut between its words."""
    pieces = _PIECE.findall(text[: 20 * _CONTEXT])[:_CONTEXT]
    return text if (start := "".join(pieces)) == text else start + "…"
