"""`check` and `check --fix` judge a file alike."""

import poj
from poj.tokenizer.proofreading import Proofreader
from tests.cli.invariants import check_fixed_file


def test_the_lines_of_a_subtitle_do_not_count_twice():
    check_fixed_file("\u030d\nKoa1chiong 5o7oa-o7tshu", 455)


def test_a_cell_is_judged_line_by_line_and_numbered_as_one():
    cell = "我們\n你母湯來"
    expected = [one.text for one in poj.check(f"好\n{cell}")]
    problems = list(Proofreader().problems(["好", cell]))
    assert [one.text for one in problems] == expected
    assert "母湯" in expected
    assert all(one.line == 2 and cell[one.column - 1 :].startswith(one.text) for one in problems)
