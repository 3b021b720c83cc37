"""`poj aspects`."""

import csv
import io
import json

import openpyxl
import pytest

pytestmark = pytest.mark.slow

TABLE = """shop,date,text
北店,2024-01-05,菜真好食，毋過傷貴
南店,2024-02-09,
南店,2024-02-11,=頭家真親切
"""
TOPICS = "--topic", "food", "--topic", "價格", "--topic", "人=頭家，店員"


@pytest.fixture
def run(run_poj, tmp_path):
    (tmp_path / "a.csv").write_text(TABLE, encoding="utf-8")
    return lambda *arguments: run_poj("aspects", "a.csv", *arguments)


def test_summary_shows_quotes_words_and_groups(run):
    shown = run(*TOPICS, "--by", "date").stdout
    for part in "毋過傷貴", "價格: 貴", "人: 頭家", "2024-02", "fit no topic: 0":
        assert part in shown


def test_table_keeps_every_row_and_adds_a_column_for_each_topic(run, tmp_path):
    assert "praise" in run(*TOPICS, "-o", "b.xlsx").stdout
    header, *rows = openpyxl.load_workbook(tmp_path / "b.xlsx").active.values
    assert header == ("shop", "date", "text", "food", "價格", "人")
    assert [row[3:] for row in rows] == [
        ("positive", "negative", None),
        (None, None, None),
        (None, None, "positive"),
    ]


def test_mentions_name_their_rows(run):
    shown = run(*TOPICS, "--mentions", "--by", "shop", "--format", "csv").stdout
    rows = [(row["row"], row["topic"], row["group"]) for row in csv.DictReader(io.StringIO(shown))]
    assert rows == [("1", "food", "北店"), ("1", "價格", "北店"), ("3", "人", "南店")]


def test_topics_are_found_in_standard_input(run_poj):
    summary = json.loads(run_poj("aspects", "--json", stdin="服務真好\n態度足䆀\n").stdout)
    assert [(one["topic"], one["positive"]) for one in summary] == [("服務", 0.5)]


def test_page_compares_files_and_says_where_a_quote_is(run_poj, tmp_path):
    for name, text in ("north", "好\n菜真好食"), ("south", "菜真歹食"):
        (tmp_path / name).mkdir()
        (tmp_path / name / f"{name[0]}.txt").write_text(text, encoding="utf-8")
    assert run_poj("aspects", "north", "south", "--by", "folder", "-o", "r.html").returncode == 0
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    for part in "n.txt, row 2", "s.txt, row 1", "Side by side", "<span>south":
        assert part in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--by", "town"], "Choose from"),
        (["--topic", "food,price"], "Repeat --topic"),
        (["-o", "a.csv"], "overwrite the input"),
        (["-o", "r.html", "--json"], "is a page"),
        (["-o", "r.pdf"], "Cannot write"),
    ],
)
def test_mistakes_are_explained(run, tmp_path, arguments, message):
    result = run(*arguments)
    assert (result.returncode, message in result.stderr) == (2, True)
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == [TABLE]


def test_mentions_of_several_files_name_the_file_and_its_own_row(run, tmp_path):
    (tmp_path / "b.csv").write_text("text\n菜真歹食\n", encoding="utf-8")
    shown = run("b.csv", "--topic", "food", "--mentions", "--format", "csv").stdout
    rows = [(row["file"], row["row"]) for row in csv.DictReader(io.StringIO(shown))]
    assert rows == [("a.csv", "1"), ("b.csv", "1")]


def test_folders_group_as_in_other_commands_and_tell_like_names_apart(run_poj, tmp_path):
    for shop, text in ("north", "菜真好食"), ("south", "菜真歹食"):
        (tmp_path / "shops" / shop / "2024").mkdir(parents=True)
        (tmp_path / "shops" / shop / "2024" / "a.txt").write_text(text, encoding="utf-8")
    run_poj("aspects", "shops", "--topic", "food", "--by", "folder", "-o", "r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    for part in "<span>north", "<span>south", "<small>south/2024/a.txt, row 1":
        assert part in page
