"""What keeps evaluation rows and the bundled checks out of the training data."""

from scripts.overlap import Copy, find_copies, own_texts
from scripts.reviews.patterns import pattern_rows
from scripts.reviews.row import bundled, without_checks

ROW = "這齣電影真好看，我欲閣看一擺"


def test_a_near_copy_is_found_in_another_script():
    copy = "Tsit tshut tiān-iánn tsin hó-khuànn, guá beh koh khuànn tsi̍t pái--lah!"
    sources = dict.fromkeys([copy, "明仔載會落雨", "明仔載會落雨。", "好看"], "ours")
    assert find_copies({ROW: "test", "好看": "test"}, sources) == [Copy("ours", copy, "test", ROW)]


def test_our_own_texts_include_tables_lines_and_patterns():
    lines = [f"scripts/reader/{name}_lines.txt" for name in ("folk", "hakka", "mandarin")]
    assert {"corpora/sentiment/remarks.csv", "patterns.toml", *lines} <= set(own_texts().values())


def test_patterns_are_filled_and_no_check_is_left_among_them():
    rows = list(pattern_rows())
    assert rows == list(pattern_rows())
    assert not any("{" in row.text for row in rows)
    kept = without_checks(rows)
    assert 0.98 * len(rows) < len(kept) < len(rows)
    assert {row.text for row in kept}.isdisjoint(one["text"] for one in bundled("checks"))
