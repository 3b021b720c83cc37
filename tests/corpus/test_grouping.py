from datetime import date

import pandas as pd
import pytest

from poj import InputError
from poj.corpus import read_groups, write_table


def test_a_column_makes_groups_in_order(tmp_path, caplog):
    rows = [["a", 10], ["b", "9"], ["c", "10.0"], ["d", None], ["e", "Prose"], ["f", "prose "]]
    write_table(["text", "Kind"], rows, tmp_path / "a.xlsx")
    groups = read_groups(tmp_path / "a.xlsx", "kind")
    assert list(groups.items()) == [("9", ["b"]), ("10", ["a", "c"]), ("prose", ["e", "f"])]
    assert "Left out 1 of 6 texts" in caplog.text
    for by in (None, "year"):
        with pytest.raises(InputError, match="Choose from 'text', 'Kind', 'folder'"):
            read_groups(tmp_path / "a.xlsx", by)


@pytest.mark.parametrize(
    "when", [1931, 1931.0, "１９３１", "1931-07-12", "12/7/1931", "19310712", date(1931, 7, 12),
             pd.Timestamp("1931-07-12"), "昭和6年", "民國 20 年 7 月"]
)  # fmt: skip
def test_years_as_archives_write_them(when):
    assert read_groups(["a"], [when], bin=1) == {"1931": ["a"]}
    assert read_groups(["a"], [when], bin=25) == {"1925-1949": ["a"]}


def test_texts_without_a_year_are_counted(caplog):
    assert read_groups(["a", "b"], [1931, "n.d."], bin=10) == {"1930-1939": ["a"]}
    assert "1 of 2 texts that have no year, as in 'n.d.'" in caplog.text
    with pytest.raises(InputError, match="year"):
        read_groups(["a"], ["85"], bin=10)
    with pytest.raises(InputError, match="1 texts and 2 groups"):
        read_groups(["a"], [1, 2])


def test_subfolders_and_files(tmp_path):
    for name in ("old/1885/a.txt", "old/b.txt", "new/c.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name[-5], encoding="utf-8")
    by_folder = {"new": ["c"], "old": ["a", "b"]}
    assert read_groups(tmp_path) == read_groups([tmp_path / "old", tmp_path / "new"]) == by_folder
    assert read_groups(tmp_path / "new") == {"c.txt": ["c"]}
    assert read_groups(tmp_path, "file", bin=1) == {"1885": ["a"]}


@pytest.mark.parametrize("years", [0, 2.5, "10"])
def test_a_bin_is_a_whole_number_of_years(years):
    with pytest.raises(InputError, match="`bin` must be"):
        read_groups(["a"], [1931], bin=years)
