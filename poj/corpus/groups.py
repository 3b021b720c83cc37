"""Sort texts into groups: by a column, a subfolder, a file or a sheet, with years in bins."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import repeat
from pathlib import Path
from typing import Any

from poj._utils.arguments import require_count
from poj._utils.texts import each_value, is_missing
from poj._utils.unicode import normalize
from poj.corpus.columns import Names, listed
from poj.corpus.files import warn
from poj.corpus.inputs import as_source
from poj.corpus.labelled import label_text, one_spelling
from poj.corpus.origins import relative_paths, subfolder
from poj.corpus.sources import Source
from poj.errors import InputError

# Taiwan's archives count years from these, each given with the year before its first.
_ERAS = {"光緒": 1874, "明治": 1867, "大正": 1911, "昭和": 1925, "民國": 1911}
_YEAR = rf"({'|'.join(_ERAS)}) ?(\d{{1,3}}|元)(?!\d)|(?<!\d)([12]\d{{3}})(?:[01]\d[0-3]\d)?(?!\d)"


def read_groups(
    source: Any, by: str | Iterable[Any] | None = None, *, bin: int | None = None, **reading: Any
) -> dict[str, list[str]]:
    """Return each group's texts, with the groups in order. A note counts the texts with none.

    Args:
        source: Files, a folder or a corpus, or a list of texts.
        by: A column's name or number, "folder", "file" or "sheet", or a group for each text.
            Running text defaults to its subfolders, or else its files.
        bin: Read the year in each group's name, and put this many years together.
        reading: `text_column`, `sheet` and `encoding`, as for `poj.corpus.Source`.
    """
    require_count("bin", bin, optional=True)
    opened = as_source(source, **{"unwrap": True, **reading})
    pairs = _pairs(opened, by)
    names = {value: label_text(value) for value in {value for value, _ in pairs}}
    if bin is not None:
        names = {value: _period(name, bin) for value, name in names.items()}
    spelling = one_spelling(Counter(names[value] for value, _ in pairs))
    groups: dict[str, list[str]] = defaultdict(list)
    for value, text in pairs:
        groups[spelling[names[value]]].append(text)
    if lost := len(groups.pop("", ())):
        example = next(label_text(value) for value, _ in pairs if not names[value])
        lacking = "group" if bin is None else f"year, as in {example[:40]!r}"
        if not groups:
            raise InputError(f"Every text has no {lacking}. Check --by.")
        warn(f"Left out {lost:,} of {len(pairs):,} texts that have no {lacking}.")
    return {name: groups[name] for name in sorted(groups, key=_natural_order)}


def _pairs(source: Source | Iterator[str], by: str | Iterable[Any] | None) -> list[tuple[Any, str]]:
    """Return each text that is not blank, after the value that says its group."""
    if by is not None and not isinstance(by, str | int):
        texts, values = list(source), list(each_value(by, "groups"))
        if len(texts) != len(values):
            raise InputError(f"There are {len(texts):,} texts and {len(values):,} groups in `by`.")
        pairs: Iterable[tuple[Any, str]] = zip(values, texts, strict=True)
    elif isinstance(source, Source):
        pairs = _source_pairs(source, None if by is None else str(by))
    else:
        raise InputError("Texts in memory have no columns. Give `by` a group for each text.")
    return [(None if is_missing(one) else str(one), text) for one, text in pairs if text.strip()]


def _source_pairs(source: Source, by: str | None) -> Iterator[tuple[Any, str]]:
    paths = relative_paths(source.paths)
    usual = "folder" if any(map(subfolder, paths.values())) else "file"
    for part in source.parts():
        path = paths.get(part.name, Path(part.name))
        folder = subfolder(path)
        own = {"folder": folder, "subfolder": folder, "file": path.as_posix(), "sheet": part.sheet}
        found = Names("group", "", given=by).choose(part.columns)
        asked = by or ("" if part.columns else usual)
        if found:
            for texts, rows in part.batches:
                yield from zip((row[found[0]] for row in rows), texts, strict=True)
        elif asked in own:
            yield from zip(repeat(own[asked]), part.texts())
        else:
            cause = f"has no column {by!r}" if by else "needs --by, to say what makes a group"
            choices = listed([*filter(None, part.columns), "folder", "file", "sheet"])
            raise InputError(f"{part.name} {cause}. Choose from {choices}.")


def year_of(name: str) -> int | None:
    """Find the year in a date, or in a name such as `1925-07.txt` or `昭和5年`."""
    if not (found := re.search(_YEAR, normalize("NFKC", name))):
        return None
    return int(found[3]) if found[3] else _ERAS[found[1]] + int(found[2].replace("元", "1"))


def _period(name: str, years: int) -> str:
    if (year := year_of(name)) is None:
        return ""
    start = year - year % years
    return str(year) if years == 1 else f"{start}-{start + years - 1}"


def _natural_order(name: str) -> list[Any]:
    """Put `9` before `10`."""
    pieces = re.split(r"([0-9]{1,18})", name)
    return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)]
