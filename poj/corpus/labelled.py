"""Texts with labels, from a table, a folder per label or two sequences."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from poj.corpus.columns import Wanted, label_index
from poj.corpus.decoding import File, file_lines
from poj.corpus.locations import Location, folder_files, locate, visible_entries
from poj.corpus.reviews import REVIEWS_NAME, reviews_table
from poj.corpus.sources import checked_texts, each_value
from poj.corpus.tables import is_missing, is_table, load_table, table_texts
from poj.errors import InputError
from poj.unicode import normalize

# How spreadsheets, R and databases write an empty cell. Not "nan": that is Hokkien's language code.
_NO_LABEL = ("", "NaN", "NA", "N/A", "n/a", "#N/A", "NULL", "null")


class Labelled(NamedTuple):
    """Texts and their labels, with the numbers of rows skipped for lack of either."""

    texts: list[str]
    labels: list[str]
    without_text: int = 0
    without_label: int = 0

    @property
    def skipped_note(self) -> str:
        """A sentence about the skipped rows, or "" if there were none."""
        counts = {"text": self.without_text, "label": self.without_label}
        parts = [
            f"{count:,} row{'s' * (count != 1)} with no {lacking}"
            for lacking, count in counts.items()
            if count
        ]
        return f"Skipped {' and '.join(parts)}." if parts else ""


def read_labelled(
    source: Location,
    *,
    text_column: str | None = None,
    label_column: str | None = None,
    encoding: str | None = None,
    known_labels: Iterable[str] = (),
) -> Labelled:
    """Read a table, a folder per label or the bundled reviews, cleaned as by `clean_labelled`."""
    found, wanted = locate(source), Wanted(text_column, label_column)
    if isinstance(found, str) and found != REVIEWS_NAME:
        raise InputError(f"The corpus {found} has no labels. Give a table or a folder per label.")
    if isinstance(found, Path) and found.is_dir():
        origin = str(found)
        pairs = list(_folder_pairs(found, encoding, text_column))
        texts, labels = [text for text, _ in pairs], [label for _, label in pairs]
    else:
        file = File(Path(found), encoding)
        origin = str(file)
        table = reviews_table(wanted) if found == REVIEWS_NAME else load_table(file, wanted)
        if not table.rows:
            raise InputError(f"{origin} has no rows. It needs a header, then texts with labels.")
        label = label_index(table.columns, wanted, table.text_index, origin)
        texts, labels = table.texts, [row[label] for row in table.rows]
    try:
        return clean_labelled(texts, labels, known_labels=known_labels)
    except InputError as error:
        raise InputError(f"{origin}: {error}") from error


def clean_labelled(
    texts: Iterable[Any], labels: Iterable[Any], *, known_labels: Iterable[str] = ()
) -> Labelled:
    """Drop and count pairs that lack a text or a label, and spell each label one way.

    Labels that differ only in case, spaces, a final stop or `.0` take their commonest spelling,
    or the one in `known_labels`: pass a model's labels there when evaluating it.
    """
    all_texts = [text.strip() for text in checked_texts(each_value(texts, "texts"))]
    all_labels = [_label_text(label) for label in each_value(labels, "labels")]
    if len(all_texts) != len(all_labels):
        raise InputError(
            f"There are {len(all_texts):,} texts and {len(all_labels):,} labels. "
            "Give one label for each text."
        )
    pairs = [pair for pair in zip(all_texts, all_labels, strict=True) if all(pair)]
    if not pairs:
        raise InputError("No row has both a text and a label. Check the columns.")
    counts = Counter(label for _, label in pairs)
    # Later spellings win, and lower case sorts after upper case.
    by_preference = [*sorted(counts, key=lambda label: (counts[label], label)), *known_labels]
    preferred = {_label_key(label): label for label in by_preference}
    spelling = {label: preferred[_label_key(label)] for label in counts}
    without_text = all_texts.count("")
    return Labelled(
        [text for text, _ in pairs],
        [spelling[label] for _, label in pairs],
        without_text,
        len(all_texts) - len(pairs) - without_text,
    )


def _label_text(label: object) -> str:
    if isinstance(label, Iterable) and not isinstance(label, str):
        raise InputError(
            f"The label {repr(label)[:60]} is not one value. Give each text one label."
        )
    text = "" if is_missing(label) else normalize("NFC", str(label))
    text = " ".join(text.replace("\u200b", "").split())
    whole_number = re.fullmatch(r"(-?\d+)(\.0+|,00?)", text)
    return whole_number[1] if whole_number else "" if text in _NO_LABEL else text


def _label_key(label: str) -> str:
    return normalize("NFKC", label).casefold().replace(" ", "").rstrip(".。")


def _folder_pairs(
    folder: Path, encoding: str | None, text_column: str | None
) -> Iterator[tuple[str, str]]:
    names = [entry.name for entry in visible_entries(folder) if entry.is_dir()]
    if not names:
        raise InputError(
            f"{folder} has no subfolders. Give a table, or a folder with one subfolder per label."
        )
    if splits := [name for name in names if name.lower() in ("train", "training")]:
        raise InputError(f"{folder} holds splits, not labels. Give {folder / splits[0]} instead.")
    files = {name: folder_files(folder / name, encoding, text_column) for name in names}
    one_file_each = all(len(paths) == 1 for paths in files.values())
    for label, paths in files.items():
        for file in (File(path, encoding) for path in paths):
            if is_table(file, None):
                texts: Iterable[str] = table_texts(file, text_column)
            elif one_file_each:
                texts = filter(str.strip, file_lines(file))
            else:
                texts = ["\n".join(file_lines(file))]
            yield from ((text, label) for text in texts)
