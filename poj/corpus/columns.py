"""Find a table's header, and its text and label columns, by the names people give them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from poj._utils.unicode import normalize
from poj.errors import InputError

Row = list[Any]
Numbered = tuple[int, Row]

HEAD_ROWS = 50
_LONGEST_NAME = 500
_SYLLABLES_A_WORD = 2.5
_SYLLABLE = r"[\u2e80-\U0003ffff]|[^\s\-\u2e80-\U0003ffff]+"


class Names(NamedTuple):
    """What a column with some role is called.

    `given` is the user's choice, by name or by number from 1. Failing that, a `plain` name beats
    all others. `scripts` hold one text in several ways, the preferred one first.
    """

    role: str
    plain: str
    usual: str = ""
    scripts: str = ""
    given: str | None = None

    def asking(self, given: object) -> Names:
        return self._replace(given=None if given is None else str(given))

    @property
    def known(self) -> str:
        """Every name that the role goes by."""
        return f"{self.plain} {self.usual} {self.scripts}"

    @property
    def by_number(self) -> bool:
        return self.given is not None and self.given.isdecimal()

    def find_plain(self, columns: Row) -> list[int]:
        """Return the columns whose name leaves no doubt."""
        if self.given is None or self.by_number:
            return _matching(columns, self.plain)
        exact = [index for index, name in enumerate(columns) if name == self.given]
        return exact or _matching(columns, _key(self.given))

    def find(self, columns: Row) -> list[int]:
        """Return the columns that are named for this role."""
        if (plain := self.find_plain(columns)) or not (self.given is None or self.by_number):
            return plain
        return _matching(columns, self.usual) + _matching(columns, self.scripts)[:1]

    def choose(self, columns: Row) -> list[int]:
        """As `find`, but a number picks the column of that name or position."""
        if self.given is None or not self.by_number:
            return self.find(columns)
        position = [int(self.given) - 1] if 1 <= int(self.given) <= len(columns) else []
        return _matching(columns, self.given) or position


TEXT = Names(
    "text",
    plain="text texts 文本",
    usual="review reviews reviewtext sentence sentences content contents comment comments body "
    "message document tweet utterance 文字 內容 内容 內文 内文 正文 本文 句子 語句 语句 例句 文句 "
    "評論 评论 評論內容 评论内容 影評 影评 評語 留言 心得 文章",
    scripts="tailo tâilô 台羅 臺羅 台罗 poj 白話字 roman lomaji 羅馬字 hanlo hànlô 漢羅 "
    "taigi tâigí taibun taiwanese hokkien 台語 臺語 台语 台文 臺文 han hanji 漢字 汉字",
)
LABEL = Names(
    "label",
    plain="label labels 標籤 標簽 标签",
    usual="class category sentiment polarity target tag genre topic intent emotion rating stars "
    "score 類別 类别 分類 分类 類型 类型 標記 标记 標註 情感 情緒 情绪 極性 評價 评价 評分 评分 "
    "分數 星等 主題 主题 文類",
)
_LANGUAGES = "mandarin chinese english hakka japanese 華語 华语 國語 中文 英語 英文 客語 日語"
_NEITHER = (
    "id no no. # index unnamed:0 date time timestamp year url email author user username name "
    "phone 編號 编号 序號 日期 時間 時間戳記 时间戳记 年 年份 年代 作者 姓名 電子郵件地址"
)
_ANY_NAME = " ".join([_NEITHER, TEXT.known, LABEL.known])
# Times, dates, links and addresses are neither texts nor labels.
_STAMP = r".{0,20}(\d:\d\d|\d[-/.年]\d\d?[-/.月]\d).{0,20}|\S+@\S+\.\w+|https?://\S+"


class Header(NamedTuple):
    """The row at `index`. It is `sure` unless it might just as well be a row of values."""

    index: int  # type: ignore[assignment]
    names: list[str]
    sure: bool
    merit: tuple[int, int]


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def filled(row: Row) -> int:
    return len(row) - sum(map(is_blank, row))


def find_header(rows: Sequence[Numbered], roles: Sequence[Names]) -> Header | None:
    """Return the likeliest header among the first rows, which must not be blank."""
    found = []
    known = " ".join([_ANY_NAME, _LANGUAGES, *(role.known for role in roles)])
    head, widest_above = rows[:HEAD_ROWS], 0
    for index, (line, row) in enumerate(head):
        names = ["" if cell is None else str(cell).strip() for cell in row]
        named = [columns for role in roles if (columns := role.find(names))]
        plain = any(role.find_plain(names) for role in roles)
        width, sure = filled(row), plain or len(_matching(names, known)) > 1
        # Below a row as wide as itself, a name is likelier a value, unless a gap parts them.
        after_gap = index > 0 and line > head[index - 1][0] + 1 and (plain or len(named) > 1)
        if named and (width > widest_above or after_gap or (plain and len(named) > 1)):
            below = [other for _, other in head[index + 1 :] if other != row]
            if sure or not _holds_values(names, named[0][0], below, known):
                sure = sure or "".join(names).isascii()
                found.append(Header(index, names, sure, (len(named), width)))
        widest_above = max(widest_above, width)
    return max(found, key=lambda header: header.merit, default=None)


def _holds_values(names: Row, column: int, below: list[Row], known: str) -> bool:
    """Say whether a row's one known name is a value, as 台語 is among words or languages."""
    cells = [row[column] for row in below if column < len(row)]
    if filled(names) > 1:
        return any(map(str.isdecimal, names)) or bool(_matching(cells, known))
    syllables = sum(len(re.findall(_SYLLABLE, str(cell)[:100])) for cell in cells)
    return not names[column].isascii() and 0 < syllables <= _SYLLABLES_A_WORD * len(cells)


def text_indexes(columns: Row, sample: list[Row], text: Names, label: Names) -> list[int]:
    """Return the text's column, then any other scripts to read where that one is empty."""
    found = text.choose(columns)
    if not found and text.given is None:
        others = _unnamed(columns, sample, label.choose(columns))
        found = [index for index in others if _has_letters([row[index] for row in sample])]
    scripts = _matching(columns, text.scripts) if text.given is None else []
    chosen = _only(found, columns, text)
    return scripts if chosen in scripts else [chosen]


def label_index(columns: Row, sample: list[Row], label: Names, text: int) -> int:
    found = [index for index in label.choose(columns) if index != text]
    if not found and label.given is None:
        found = _unnamed(columns, sample, [text])
    return _only(found, columns, label)


@lru_cache(256)
def _ranks(names: str) -> dict[str, int]:
    return {name: rank for rank, name in enumerate(names.split())}


@lru_cache(1024)
def _key(name: str) -> str:
    return re.sub(r"[\s_\-\u200b]", "", normalize("NFKC", name).casefold())


def _matching(cells: Row, names: str) -> list[int]:
    """Return where the cells hold one of the names, in the order of the names."""
    ranks = _ranks(names)
    keys = [_key(one) if isinstance(one, str) and len(one) < _LONGEST_NAME else "" for one in cells]
    found = [index for index, key in enumerate(keys) if key in ranks]
    return sorted(found, key=lambda index: ranks[keys[index]])


def _unnamed(columns: Row, sample: list[Row], taken: Sequence[int]) -> list[int]:
    """Return the columns that neither their names nor their values rule out."""

    def holds_stamps(index: int) -> bool:
        cells = [str(row[index]) for row in sample if not is_blank(row[index])]
        return 2 * sum(bool(re.fullmatch(_STAMP, cell[:300])) for cell in cells) > len(cells)

    excluded = {*taken, *_matching(columns, _ANY_NAME)}
    return [
        index
        for index, name in enumerate(columns)
        if name and index not in excluded and not holds_stamps(index)
    ]


def _has_letters(cells: Row) -> bool:
    return any(isinstance(cell, str) and re.search(r"[^\W\d]", cell) for cell in cells)


def _only(found: list[int], columns: Row, names: Names) -> int:
    if len(found) == 1:
        return found[0]
    if names.given is not None and not found:
        cause = f"there is no column {names.given!r} to take the {names.role} from"
    else:
        cause = f"it is not clear which column holds the {names.role}"
    remedy = f"Choose one with --{names.role}-column."
    raise UnclearColumnsError(f"{cause}. The columns are {listed(columns)}. {remedy}")


def listed(columns: Row) -> str:
    return ", ".join(repr(str(name)[:40]) for name in columns[:50])


class UnclearColumnsError(InputError):
    """A table does not say which column is the one that is needed."""
