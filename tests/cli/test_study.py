"""A whole study of a dated archive, by the commands that the manual gives."""

import random
import re
import shlex
from pathlib import Path

import openpyxl
import pytest

from poj.corpus import write_table

MANUAL = Path(__file__).parents[2] / "docs" / "comparing.md"
EARLY = ["Goá khì kàu-hōe thak8 seng3-keng.", "Bo̍k-su tī kàu-hōe kóng-ōe.", "I chē hóe-chhia."]
LATE = ["我去看電影。", "電影真好看。", "伊坐火車去看電影。"]


def rows_of(path):
    header, *rows = openpyxl.load_workbook(path).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.fixture
def archive(tmp_path):
    choose = random.Random(0).choice
    rows = [
        [f"no. {year}-{n}", year, choose(EARLY if year < 1950 else LATE)]
        for year in range(1900, 2000, 5)
        for n in range(10)
    ]
    write_table(["title", "year", "text"], rows, tmp_path / "archive.xlsx")
    return rows


@pytest.mark.slow
def test_the_walk_through(archive, run_poj, tmp_path):
    commands = re.findall(r"^poj (.*)", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
    for command in commands:
        result = run_poj(*shlex.split(command, comments=True))
        assert result.returncode == 0, (command, result.stderr)

    keywords = rows_of(tmp_path / "keywords.xlsx")
    first = {row["group"]: row["han"] for row in reversed(keywords)}
    assert first == {"1900-1949": "教會", "1950-1999": "電影"}
    hits = rows_of(tmp_path / "film.xlsx")
    expected = [(title, year) for title, year, text in archive if "電影" in text]
    assert [(hit["title"], hit["year"]) for hit in hits] == expected
    assert len({row["group"] for row in rows_of(tmp_path / "words.xlsx")}) == 10
    assert (tmp_path / "trend.pdf").read_bytes().startswith(b"%PDF")
    assert sorted(path.name for path in (tmp_path / "models").iterdir()) == list(first)[::-1]
