"""Find a table's header, and its text and label columns, by the names people give them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from poj.errors import InputError
from poj.unicode import normalize

Row = list[Any]


class _Role(NamedTuple):
    """A `plain` name beats all others. `scripts` hold one text, so the first found is enough."""

    name: str
    plain: str
    usual: str
    scripts: str = ""


_TEXT = _Role(
    "text",
    plain="text texts 文本",
    usual="review reviews reviewtext sentence sentences content contents comment comments body "
    "message document tweet utterance 文字 內容 内容 內文 内文 正文 本文 句子 語句 语句 例句 文句 "
    "評論 评论 評論內容 评论内容 影評 影评 評語 留言 心得 文章",
    scripts="tailo tâilô 台羅 臺羅 台罗 poj 白話字 roman lomaji 羅馬字 hanlo hànlô 漢羅 "
    "taigi tâigí taibun taiwanese hokkien 台語 臺語 台语 台文 臺文 han hanji 漢字 汉字",
)
_LABEL = _Role(
    "label",
    plain="label labels 標籤 標簽 标签",
    usual="class category sentiment polarity target tag genre topic intent emotion rating stars "
    "score 類別 类别 分類 分类 類型 类型 標記 标记 標註 情感 情緒 情绪 極性 評價 评价 評分 评分 "
    "星等 主題 主题 文類",
)
_NEITHER = "id no no. # index unnamed:0 date time url author user 編號 编号 序號 日期 時間 作者"
_TITLE_ROWS_OVER_ONE_COLUMN = 4


class Wanted(NamedTuple):
    """The columns that the user asked for, each by name or by number from 1."""

    text: str | None = None
    label: str | None = None


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def filled(row: Row) -> int:
    return sum(not is_blank(cell) for cell in row)


def find_header(rows: Sequence[Row], wanted: Wanted) -> tuple[tuple[int, int], int] | None:
    """Return how much the likeliest header looks like one, and its index, if any row does."""
    found = []
    widest_above = 0
    for index, row in enumerate(rows):
        roles = bool(_named(row, _TEXT, wanted.text)) + bool(_named(row, _LABEL, wanted.label))
        width = filled(row)
        # One known name could be a value, unless the rows above are narrow enough to be titles.
        below_titles = width > widest_above or (
            width == widest_above == 1 and index <= _TITLE_ROWS_OVER_ONE_COLUMN
        )
        if roles == 2 or (roles and below_titles):
            found.append(((roles, width), index))
        widest_above = max(widest_above, width)
    return max(found, key=lambda candidate: candidate[0], default=None)


def names_text(columns: Row, wanted: Wanted) -> bool:
    return bool(_named(columns, _TEXT, wanted.text))


def text_index(columns: Row, wanted: Wanted, origin: str) -> int:
    found = _chosen(columns, _TEXT, wanted.text)
    if not found and wanted.text is None:
        found = _remaining(columns, _chosen(columns, _LABEL, wanted.label))
    return _only(found, columns, _TEXT, wanted.text, origin)


def label_index(columns: Row, wanted: Wanted, text: int, origin: str) -> int:
    found = [index for index in _chosen(columns, _LABEL, wanted.label) if index != text]
    if not found and wanted.label is None:
        found = _remaining(columns, [text])
    return _only(found, columns, _LABEL, wanted.label, origin)


def _key(name: object) -> str:
    return re.sub(r"[\s_\-\u200b]", "", normalize("NFKC", str(name)).casefold())


def _matching(columns: Row, keys: Sequence[str]) -> list[int]:
    """Return the columns with one of the names, in the order of the names."""
    own = [_key(name) if isinstance(name, str) and len(name) < 500 else None for name in columns]
    found = [index for index, key in enumerate(own) if key in keys]
    return sorted(found, key=lambda index: keys.index(own[index]))


def _named(columns: Row, role: _Role, given: str | None) -> list[int]:
    if given is not None and not str(given).isdecimal():
        exact = [index for index, name in enumerate(columns) if name == given]
        return exact or _matching(columns, [_key(given)])
    return _matching(columns, role.plain.split()) or (
        _matching(columns, role.usual.split()) + _matching(columns, role.scripts.split())[:1]
    )


def _chosen(columns: Row, role: _Role, given: str | None) -> list[int]:
    if given is not None and str(given).isdecimal():
        by_number = [int(given) - 1] if 1 <= int(given) <= len(columns) else []
        return _matching(columns, [str(given)]) or by_number
    return _named(columns, role, given)


def _remaining(columns: Row, taken: Sequence[int]) -> list[int]:
    """Return the columns whose names say nothing about what they hold."""
    known = " ".join([_NEITHER, *_TEXT[1:], *_LABEL[1:]]).split()
    excluded = {*taken, *_matching(columns, ["", *known])}
    return [index for index in range(len(columns)) if index not in excluded]


def _only(found: list[int], columns: Row, role: _Role, given: str | None, origin: str) -> int:
    if len(found) == 1:
        return found[0]
    if given is not None and not found:
        cause = f"there is no column {given!r} to take the {role.name} from"
    else:
        cause = f"it is not clear which column holds the {role.name}"
    raise unclear_columns(origin, cause, columns, f"Choose one with --{role.name}-column.")


def unclear_columns(origin: str, cause: str, columns: Row, remedy: str) -> InputError:
    listing = ", ".join(repr(str(name)[:40]) for name in columns[:50])
    return InputError(f"{origin}: {cause}. The columns are {listing}. {remedy}")
